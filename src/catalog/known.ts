import { readFileSync } from "node:fs";
import { withHiddenShapes } from "./hidden-shapes.ts";
import { keywordsOf, propertyOf } from "./schema.ts";
import type { CatalogEntry, SchemaObject, ToolPolicy } from "./types.ts";

export interface KnownTool {
  name: string;
  description: string;
  /** Null when the effect is unknown. */
  read_only: boolean | null;
  /** A parameter that only builds in which this reader also writes have. */
  mutates_with?: string;
  group: string;
  policy?: ToolPolicy;
  parameters?: SchemaObject;
}

interface KnownTools {
  format: 1;
  note: string;
  tools: KnownTool[];
  /** Tools of the 0.0.x releases that V2 no longer has. */
  earlier_tools: KnownTool[];
}

let byName: Map<string, KnownTool> | undefined;

export function readKnownTools(): KnownTools {
  return JSON.parse(readFileSync(new URL("../../catalog/known-tools.json", import.meta.url), "utf8"));
}

export function knownTools(): Map<string, KnownTool> {
  if (!byName) {
    const { tools, earlier_tools } = readKnownTools();
    byName = new Map([...tools, ...earlier_tools].map((tool) => [tool.name, tool]));
  }
  return byName;
}

/** The V2 tools as they are recorded, with no binary asked. */
export const knownEntries = (): CatalogEntry[] =>
  readKnownTools().tools.map(({ name, description, parameters = { type: "object" }, read_only }) =>
    withKnownFacts({ name, description, parameters, read_only: read_only === true }, "schemas"),
  );

/**
 * Adds what is known of a tool to what its binary declares. Help text gains the read-only flag and the hidden shapes.
 * An entry of schemas.json has both already, and keeps them.
 */
export function withKnownFacts(entry: CatalogEntry, origin: "help" | "schemas" = "help"): CatalogEntry {
  const known = knownTools().get(entry.name);
  if (!known) return entry;
  const fromHelp = origin === "help";
  const policy = { ...applicablePolicy(known.policy ?? {}, entry.parameters), ...entry.policy };
  return {
    name: entry.name,
    description: entry.description || known.description,
    parameters: fromHelp ? withHiddenShapes(entry.parameters, known.parameters ?? {}) : entry.parameters,
    read_only: fromHelp ? known.read_only === true && !showsWriting(entry, known) : entry.read_only,
    group: known.group,
    ...(Object.keys(policy).length > 0 && { policy }),
  };
}

/** The known flag comes from one revision, so a parameter that only a writer needs overrules it. */
function showsWriting({ parameters }: CatalogEntry, { mutates_with }: KnownTool): boolean {
  return ["dry_run", "apply", mutates_with].some((key) => key && propertyOf(parameters, key));
}

/** Leaves out what would make the bridge send or trust an argument that this build lacks. */
function applicablePolicy(policy: ToolPolicy, parameters: SchemaObject): ToolPolicy {
  const declared = (argument: string) => propertyOf(parameters, argument.split(".")[0] ?? argument);
  const { preview, settles, cursor_argument, ...rest } = policy;
  const dryRun = declared("dry_run");
  const stated = keywordsOf(dryRun).default;
  return {
    ...rest,
    ...(preview && dryRun && { preview: typeof stated === "boolean" ? { by_default: stated } : preview }),
    ...(settles && declared(settles) && { settles }),
    ...(cursor_argument && declared(cursor_argument) && { cursor_argument }),
  };
}
