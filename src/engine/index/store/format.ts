import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { packagePath } from "../../../workspace/package.ts";
import { digest } from "../../base/digest.ts";
import type { Connection } from "./connection.ts";

/** Raise it whenever the same files would be stored otherwise. `test/engine/index/store/format.test.ts` notices. */
export const INDEX_FORMAT = 6;

const PARSER_PACKAGE = /oxc|tree-sitter/;

let format: string | undefined;

/** The format is the name of a table, which can be asked of any SQLite file. Other parsers make another format. */
export function formatTable(): string {
  format ??= `format_${INDEX_FORMAT}_${digest(parserVersions().join())}`;
  return format;
}

export const hasOurFormat = (connection: Connection): boolean =>
  connection.sql("SELECT 1 FROM sqlite_schema WHERE name = ?").get(formatTable()) !== undefined;

const parserVersions = () =>
  Object.keys(JSON.parse(readFileSync(packagePath("package.json"), "utf8")).dependencies)
    .filter((name) => PARSER_PACKAGE.test(name))
    .map(installedVersion);

/** A package's `exports` may hide its manifest, and Bun has no `findPackageJSON`. */
function installedVersion(name: string): string {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const manifest = folders.map((folder) => join(folder, name, "package.json")).find((path) => existsSync(path));
  return manifest ? JSON.parse(readFileSync(manifest, "utf8")).version : "not installed";
}
