/** Which file `./oven` or `./oven.js` means: `oven.ts`, `oven.js`, `oven/index.ts` and so on. */
import { posix } from "node:path";

const ENDINGS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".json", ".vue"];
const SOURCES_OF_OUTPUT: Record<string, string[]> = {
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};

export const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

/** `specifier` as seen from `folder`. It ends in `/` when it can only be a folder. */
export const pathFrom = (folder: string, specifier: string): string =>
  posix.join(folder, /(^|\/)\.\.?$/.test(specifier) ? `${specifier}/` : specifier);

/** The files that an imported path may mean, best first. */
export function* filesFor(path: string): Generator<string> {
  if (!path.endsWith("/")) {
    const ending = posix.extname(path);
    for (const source of SOURCES_OF_OUTPUT[ending] ?? []) yield path.slice(0, -ending.length) + source;
    if (ending !== "") yield path;
    for (const added of ENDINGS) yield path + added;
  }
  const index = posix.join(path, "index");
  for (const added of ENDINGS) yield index + added;
}

export const isInside = (folder: string, path: string): boolean => folder === "." || path.startsWith(`${folder}/`);
