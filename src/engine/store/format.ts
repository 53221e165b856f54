import { readdirSync, readFileSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { join } from "node:path";
import { packagePath } from "../../workspace/package.ts";
import { digest } from "../base/digest.ts";

const ENGINE = join(import.meta.dirname, "..");
/** All code that decides what an index holds. */
const SOURCES = /^(languages|parse|link|store|index|search)[\\/].*\.ts$|^(line-map|limits)\.ts$/;
const PARSER_PACKAGE = /oxc|tree-sitter/;

let format: string | undefined;

/** The version of the index's format. It follows the code and the parsers, so no change to them can forget to raise it. */
export function indexFormat(): string {
  format ??= digest([...sourceTexts(), ...parserVersions()].join("\n"));
  return format;
}

const sourceTexts = () =>
  readdirSync(ENGINE, { recursive: true, encoding: "utf8" })
    .filter((path) => SOURCES.test(path))
    .sort()
    .map((path) => readFileSync(join(ENGINE, path), "latin1"));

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
