import { readFileSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { packagePath } from "../../workspace/package.ts";
import { digest } from "../base/digest.ts";
import type { Connection } from "./connection.ts";

/** Raise it whenever the same files would be stored otherwise. `test/engine/store/format.test.ts` notices. */
export const INDEX_FORMAT = 2;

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

function installedVersion(name: string): string {
  try {
    return JSON.parse(readFileSync(findPackageJSON(name, import.meta.url) as string, "utf8")).version;
  } catch {
    return "not installed";
  }
}
