import { readdir, readFile } from "node:fs/promises";
import { extname } from "node:path";

const FOLDER = new URL("page/", import.meta.url);
const MEDIA_TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".svg", "image/svg+xml"],
]);

export interface Asset {
  readonly type: string;
  readonly bytes: Buffer;
}

/** The page's files by their paths. They are read once, so that no request ever names a file. */
export async function readAssets(): Promise<Map<string, Asset>> {
  const assets = new Map<string, Asset>();
  for (const name of await readdir(FOLDER)) {
    const type = MEDIA_TYPES.get(extname(name));
    const path = name === "index.html" ? "/" : `/${name}`;
    if (type) assets.set(path, { type, bytes: await readFile(new URL(name, FOLDER)) });
  }
  return assets;
}
