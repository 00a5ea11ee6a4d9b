import { optionChecks } from "@earshot/async-primitives";
import { MdnsError } from "@earshot/dnssd";

export const invalid = (message: string): MdnsError => new MdnsError("invalid-argument", message);

export const { checkEveryOption } = optionChecks(invalid);
