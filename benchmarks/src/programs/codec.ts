import { measureCodec } from "../codec/measure.ts";

console.log(JSON.stringify(measureCodec()));
