import { isRecord } from "../workspace/json.ts";
import { parameterSchema } from "./help-notes.ts";
import { shortName } from "./names.ts";
import type { CatalogEntry, SchemaObject } from "./types.ts";

const TITLE = /^\S+ tool (\S+)\s*$/;
const ROW = /^ {2}--(\S+) +(string|integer|number|boolean|array|object|null) +(required|optional)(?: +(.*))?$/s;
const END_OF_ROWS = /^(Example \(whole |Reserved flags: --)/;

interface Row {
  key: string;
  type: string;
  required: boolean;
  lines: string[];
}

/** Reads the output of `tool <name> --help`. Help never says whether a tool mutates, so the entry says that it does. */
export function parseToolHelp(name: string, output: string): CatalogEntry {
  const all = output.split(/\r?\n/);
  const title = all.findIndex((line) => [name, shortName(name)].includes(TITLE.exec(line)?.[1] ?? ""));
  if (title < 0) throw new Error(`it has no "tool ${shortName(name)}" title`);
  const lines = all.slice(title + 1);
  const table = lines.findIndex((line, index) => line === "Parameters:" && ROW.test(lines[index + 1] ?? ""));
  const end = table < 0 ? lines.lastIndexOf("(no parameters)") : table;
  if (end < 0) throw new Error('it has neither "Parameters:" with rows nor "(no parameters)"');
  const description = lines
    .slice(0, end)
    .join("\n")
    .replace(/\nUsage: \S+ tool .*\n*$/, "")
    .trim();
  return {
    name,
    description,
    parameters: parametersOf(table < 0 ? undefined : lines.slice(table + 1)),
    read_only: false,
  };
}

function parametersOf(table: string[] | undefined): SchemaObject {
  const rows = table ? rowsOf(table) : [];
  const example = new Map(Object.entries(exampleOf(table ?? [])));
  const required = rows.filter((row) => row.required).map((row) => row.key);
  const properties = rows.map(({ key, type, lines }) => [
    key,
    parameterSchema(type, lines.join("\n").trim(), example.get(key)),
  ]);
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
}

/** A description keeps its line breaks, so a row runs on until the next one. */
function rowsOf(table: string[]): Row[] {
  const rows: Row[] = [];
  for (const line of table) {
    if (END_OF_ROWS.test(line)) return rows;
    const [, flag, type, need, text = ""] = ROW.exec(line) ?? [];
    if (flag && type) rows.push({ key: flag.replaceAll("-", "_"), type, required: need === "required", lines: [text] });
    else if (/^ {2}--\S+ +\S+ +(required|optional)( {2}|$)/.test(line))
      throw new Error(`this row has an unknown type: ${line.trim()}`);
    else rows.at(-1)?.lines.push(line);
  }
  throw new Error('it ends before the "Reserved flags:" footer');
}

function exampleOf(table: string[]): Record<string, unknown> {
  const opening = table.findLastIndex((line) => line.endsWith("<<'JSON'"));
  if (opening < 0) return {};
  try {
    const example: unknown = JSON.parse(table[opening + 1] ?? "");
    return isRecord(example) ? example : {};
  } catch {
    // The example only adds hints, and the rows are complete without it.
    return {};
  }
}
