import { readFileSync } from "node:fs";
import { compareText } from "../engine/base/order.ts";
import { isRecord } from "../workspace/json.ts";
import { writeAtomically } from "../workspace/write-atomically.ts";
import { withKnownFacts } from "./known.ts";
import type { Catalog } from "./types.ts";
import { type UsableEntries, usableEntries } from "./usable.ts";

export function readJson(path: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (cause) {
    throw new Error(`Cannot read ${path} as JSON: ${(cause as Error).message}`, { cause });
  }
}

export function readCatalog(path: string): Catalog {
  const content = readJson(path);
  const problem = catalogProblem(content);
  if (problem)
    throw new Error(`${path} is not a usable catalog: ${problem}. Correct it, or delete it and make it anew.`);
  return content as Catalog;
}

function catalogProblem(content: unknown): string | undefined {
  if (!isRecord(content) || !Array.isArray(content.tools)) return "it has no `tools` list";
  if (content.format !== 1) return `its format is ${JSON.stringify(content.format)}, and this version reads format 1`;
  const { source } = content;
  if (!isRecord(source) || typeof source.kind !== "string" || typeof source.program !== "string") {
    return "its `source` needs a `kind` and a `program`";
  }
  const faulty = content.tools.findIndex((entry) => !isEntry(entry));
  return faulty < 0 ? undefined : `tool ${faulty + 1} needs a name, a description, parameters and read_only`;
}

const isEntry = (entry: unknown): boolean =>
  isRecord(entry) &&
  typeof entry.name === "string" &&
  typeof entry.description === "string" &&
  isRecord(entry.parameters) &&
  typeof entry.read_only === "boolean";

/** The text of a catalog file, with the tools sorted by name. */
export function formatCatalog({ format, source, tools }: Catalog): string {
  const sorted = tools.toSorted((a, b) => compareText(a.name, b.name));
  return `${JSON.stringify({ format, source, tools: sorted }, null, 2)}\n`;
}

export function writeCatalog(path: string, catalog: Catalog): void {
  writeAtomically(path, formatCatalog(catalog));
}

/** Reads the `schemas.json` that `tracedecay install --agent pi` writes, with the known facts merged in. */
export function readSchemasFile(path: string): UsableEntries {
  const content = readJson(path);
  if (!Array.isArray(content)) {
    throw new Error(`${path} is not a list of tools. Give the schemas.json of TraceDecay's own Pi extension.`);
  }
  const { tools, skipped } = usableEntries(content);
  return { tools: tools.map((entry) => withKnownFacts(entry, "schemas")), skipped };
}
