// Most programs never leave the link, so unicast DNS takes no memory until its first use.
import { systemClock } from "@earshot/mdns";
import type { RecordSource } from "../record-source.ts";
import { checkServerOptions, type ServerOptions } from "./servers.ts";

/** As `createUnicastSource`. Bad options are still refused at once. */
export function openUnicastSource(options: ServerOptions): RecordSource {
  checkServerOptions(options);
  let source: RecordSource | undefined;
  const loading = import("./source.ts").then(({ createUnicastSource }) => {
    source = createUnicastSource(options);
  });
  // A failure to load is told by `ready`.
  const settled = loading.catch(() => {});
  return {
    clock: systemClock,
    ready: () => settled.then(() => loading).then(() => source?.ready()),
    listen(name, type, listener) {
      if (source !== undefined) return source.listen(name, type, listener);
      let start = (): void => {
        stop = source?.listen(name, type, listener);
      };
      let stop: (() => void) | undefined;
      void settled.then(() => start());
      return () => {
        start = () => {};
        stop?.();
      };
    },
    reconfirm: (record) => source?.reconfirm(record),
    askAgain: (name, type) => source?.askAgain(name, type),
    recall: (name) => source?.recall(name) ?? [],
    close: () => settled.then(() => source?.close()),
  };
}
