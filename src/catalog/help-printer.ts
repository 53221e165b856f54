import { compareText } from "../engine/base/order.ts";
import { shortName } from "./names.ts";
import { keywordsOf, mapValues, typesOf } from "./schema.ts";
import type { CatalogEntry, SchemaObject } from "./types.ts";

const COMMAND = "pi-tracedecay tool";
const SUMMARY_LENGTH = 90;
const FOOTER = [
  "Reserved flags: --args <json|-|@file|file> takes all arguments as one JSON object (- reads stdin),",
  "  --dry-run checks the arguments and calls nothing, --json prints the whole result,",
  "  --project <path>, -h/--help (with --json: the tool's catalog entry).",
  "Per-key values starting with @ name a file that holds the value.",
].join("\n");

/** The output of `tool`, with no final newline. */
export function printToolList(entries: CatalogEntry[], build: string): string {
  const everyday = entries.filter((entry) => entry.policy?.everyday);
  const others = entries.filter((entry) => !entry.policy?.everyday).sort((a, b) => compareText(a.name, b.name));
  const groups = [...Map.groupBy(others, (entry) => entry.group ?? "other")].sort(([a], [b]) => compareText(a, b));
  const sections = [["always-loaded", everyday] as const, ...groups]
    .filter(([, members]) => members.length > 0)
    .map(([label, members]) => [`[${label}]`, ...members.map(listRow)].join("\n"));
  const header = [
    `Available tools (${entries.length}; TraceDecay ${build}), run \`${COMMAND} <name> --help\` for parameters, then`,
    `call one with \`${COMMAND} <name> --key value\`,`,
    "or with `--args -` and a JSON object on stdin",
    "when an argument is an array or an object.",
  ].join("\n");
  return [header, ...sections, FOOTER].join("\n\n");
}

function listRow({ name, description }: CatalogEntry): string {
  const letters = [...(description.split("\n")[0] ?? "")];
  const shown = letters.length > SUMMARY_LENGTH ? [...letters.slice(0, SUMMARY_LENGTH - 1), "…"] : letters;
  return `  ${shortName(name).padEnd(32)}  ${shown.join("")}`;
}

/** The output of `tool <name> --help`, with no final newline. */
export function printToolHelp({ name, description, parameters }: CatalogEntry): string {
  const command = `${COMMAND} ${shortName(name)}`;
  const properties = Object.entries(mapValues(parameters.properties ?? {}, keywordsOf));
  if (properties.length === 0) {
    return [command, description, "(no parameters)", `Usage: ${command} [--json] [--project <path>]`].join("\n\n");
  }
  const required = parameters.required ?? [];
  const usage = ["Usage:", command, ...required.map((key) => `--${flag(key)} <value>`), "[--key value]... [--json]"];
  const rows = properties
    .sort(([a], [b]) => compareText(a, b))
    .map(([key, schema]) => parameterRow(key, schema, required.includes(key)));
  const example = [
    "Example (whole MCP arguments object via stdin):",
    `  ${command} --args - <<'JSON'`,
    `  ${JSON.stringify(exampleObject(parameters))}`,
    "  JSON",
  ];
  const examples = properties.some(([, schema]) => isNested(schema)) ? [example.join("\n")] : [];
  return [command, description, usage.join(" "), ["Parameters:", ...rows].join("\n"), ...examples, FOOTER].join("\n\n");
}

const flag = (key: string): string => key.replaceAll("_", "-");
const shownType = (schema: SchemaObject): string => typesOf(schema).find((type) => type !== "null") ?? "string";
const isNested = (schema: SchemaObject): boolean => ["array", "object"].includes(shownType(schema));

function parameterRow(key: string, schema: SchemaObject, required: boolean): string {
  const note = shapeNote(schema);
  const text = schema.description && note ? `${schema.description} (${note})` : schema.description || note;
  return `  --${flag(key).padEnd(26)} ${shownType(schema).padEnd(8)} ${required ? "required" : "optional"}  ${text}`;
}

function shapeNote(schema: SchemaObject): string {
  const choices = schema.enum?.filter((value) => typeof value === "string") ?? [];
  if (choices.length > 0) return `one of: ${choices.join(" | ")}`;
  if (typeof schema.const === "string") return `must be: ${schema.const}`;
  if (shownType(schema) === "object") {
    const keys = schema.required ?? [];
    return keys.length > 0 ? `object with required keys: ${keys.join(", ")}` : "object, pass JSON via --args";
  }
  const items = keywordsOf(schema.items);
  if (shownType(schema) !== "array" || !items.type) return "";
  return `array of ${shownType(items)}s${isNested(items) ? ", pass JSON via --args" : ""}`;
}

function exampleObject({ properties = {}, required = [] }: SchemaObject): unknown {
  const shown = Object.entries(mapValues(properties, keywordsOf)).filter(
    ([key, schema]) => required.includes(key) || isNested(schema),
  );
  return mapValues(Object.fromEntries(shown), exampleValue);
}

function exampleValue(schema: SchemaObject, key: string): unknown {
  if (schema.enum) return schema.enum[0];
  switch (shownType(schema)) {
    case "object":
      return exampleObject(schema);
    case "array":
      return [exampleValue(keywordsOf(schema.items), key)];
    case "boolean":
      return true;
    case "string":
      return schema.const ?? `<${key}>`;
    default:
      return 10;
  }
}
