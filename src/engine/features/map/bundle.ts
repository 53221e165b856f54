import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { transform } from "sucrase";

const ENGINE_FOLDER = fileURLToPath(new URL("../..", import.meta.url));
const ENTRY = "features/map/page/main.ts";
/** The page runs the engine's own queries. What they ask of these modules, which need Node, its data answers. */
const REPLACED: Record<string, string> = {
  "frameworks/registry.ts": "features/map/page/frameworks.ts",
  "languages/registry.ts": "features/map/page/languages.ts",
  "languages/test-code.ts": "features/map/page/languages.ts",
};
const REQUIRE = /\brequire\(['"]([^'"]+)['"]\)/g;
const LOADER = `const loaded = {};
const load = (name) => {
  if (!loaded[name]) modules[name]((loaded[name] = {}), {}, load);
  return loaded[name];
};`;

/** The page's entry and all that it imports, as one script. A module is named by its path in the engine, or its package. */
export function pageScript(): string {
  const files = new Map([[ENTRY, join(ENGINE_FOLDER, ENTRY)]]);
  const definitions: string[] = [];
  for (const [name, file] of files) {
    const code = (isOwn(name) ? ownModule(file) : d3Module(name, file)).replace(REQUIRE, (_, specifier: string) => {
      const needed = nameOfImport(specifier, name);
      files.set(needed, isOwn(needed) ? join(ENGINE_FOLDER, needed) : createRequire(file).resolve(needed));
      return `require("${needed}")`;
    });
    definitions.push(`"${name}"(exports, module, require) {\n${code}\n},`);
  }
  return ["const modules = {", ...definitions, "};", LOADER, `load("${ENTRY}");`].join("\n");
}

const isOwn = (name: string) => name.endsWith(".ts");

function nameOfImport(specifier: string, importer: string): string {
  if (specifier.startsWith("d3-")) return specifier;
  if (!specifier.startsWith(".")) throw new Error(`The map's page runs ${importer}, so it cannot import ${specifier}.`);
  const path = posix.join(posix.dirname(importer), specifier);
  return REPLACED[path] ?? path;
}

function ownModule(file: string): string {
  return transform(readText(file), { transforms: ["typescript", "imports"], disableESTransforms: true }).code;
}

function d3Module(name: string, entry: string): string {
  const folder = dirname(dirname(entry));
  return `/*\n${readText(join(folder, "LICENSE"))}*/\n${readText(join(folder, "dist", `${name}.min.js`))}`;
}

/** Browsers turn CRLF into LF before they check a hash, and git may have checked these files out with CRLF. */
export const readText = (path: string): string => readFileSync(path, "utf8").replaceAll("\r\n", "\n");
