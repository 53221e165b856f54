import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { formatCatalog, readCatalog } from "../src/catalog/file.ts";
import type { Catalog } from "../src/catalog/types.ts";
import { compareText } from "../src/engine/base/order.ts";
import { writeAtomically } from "../src/workspace/write-atomically.ts";
import { describeChanges } from "./diff.ts";
import { emitReference } from "./emit-reference.ts";
import { emitFullTable, emitLeanTable } from "./emit-table.ts";
import { emitResultTypes, emitTypes } from "./emit-types.ts";
import { fromEarlierHelp, fromEngine, fromKnownTools, fromTraceDecay, type Reading, usableReading } from "./sources.ts";

export interface GenerateOptions {
  bin?: string;
  schemas?: string;
  out?: string;
  check?: boolean;
}

export interface Generated {
  report: string;
  /** The files, relative to the output folder, that differed from what the catalogs give. */
  stale: string[];
}

const ROOT = resolve(import.meta.dirname, "..");
const ENTRY_TYPES = "src/catalog/types.ts";

/** Works out every file before it writes the first, so that an error leaves the old ones as they were. */
export async function generate(options: GenerateOptions): Promise<Generated> {
  const out = options.out ?? ROOT;
  const names = options.bin || options.schemas ? ["tracedecay"] : catalogNames(out);
  const files = new Map<string, string>();
  const reports: string[] = [];
  for (const name of names) {
    const previous = previousCatalog(name, out);
    const { catalog, skipped } = await currentCatalog(name, previous, options);
    for (const [path, content] of await filesOf(name, catalog)) files.set(path, content);
    const warnings = skipped.map((entry) => `  Skipped ${entry.name}: ${entry.reason}`);
    reports.push([headline(name, catalog), ...describeChanges(previous, catalog), ...warnings].join("\n"));
  }
  // The full tables import their entry type, and an output folder must compile by itself.
  if (out !== ROOT && names.includes("builtin")) files.set(ENTRY_TYPES, readText(join(ROOT, ENTRY_TYPES)));
  const stale = [...files].filter(([path, content]) => !holds(join(out, path), content));
  if (!options.check) for (const [path, content] of stale) writeAtomically(join(out, path), content);
  const written = options.check ? [] : stale.map(([path]) => `Wrote ${join(options.out ?? "", path)}`);
  const ending = stale.length === 0 ? ["All generated files are up to date."] : written;
  return { report: [...reports, ...ending].join("\n"), stale: stale.map(([path]) => path) };
}

function catalogNames(out: string): string[] {
  const found = [ROOT, out]
    .map((folder) => join(folder, "catalog"))
    .flatMap((folder) => (existsSync(folder) ? readdirSync(folder) : []))
    .filter((file) => /^[a-z][\w-]*\.json$/.test(file) && file !== "known-tools.json")
    .map((file) => basename(file, ".json"));
  return [...new Set(["builtin", "tracedecay", ...found])].sort(compareText);
}

function previousCatalog(name: string, out: string): Catalog | undefined {
  const path = [out, ROOT].map((folder) => join(folder, "catalog", `${name}.json`)).find(existsSync);
  return path === undefined ? undefined : readCatalog(path);
}

async function currentCatalog(name: string, previous: Catalog | undefined, options: GenerateOptions): Promise<Reading> {
  if (options.bin || options.schemas) return fromTraceDecay(options);
  if (name === "builtin") return fromEngine(join(ROOT, "bin/pi-tracedecay.mjs"));
  if (!previous || previous.source.kind === "known-tools") return fromKnownTools();
  if (name === "tracedecay" && previous.source.kind === "help") return fromEarlierHelp(previous);
  return usableReading(previous.source, previous.tools);
}

async function filesOf(name: string, catalog: Catalog): Promise<Map<string, string>> {
  const files = new Map([
    [`src/generated/${name}-types.ts`, await emitTypes(name, catalog)],
    [`src/generated/${name}-tools.ts`, (name === "tracedecay" ? emitLeanTable : emitFullTable)(name, catalog)],
    [`docs/tools/${name}.md`, emitReference(name, catalog)],
  ]);
  if (name === "builtin") files.set("src/generated/builtin-results.ts", await emitResultTypes());
  if (catalog.source.kind !== "hand-written") files.set(`catalog/${name}.json`, formatCatalog(catalog));
  return files;
}

function headline(name: string, { source, tools }: Catalog): string {
  const mutating = tools.filter((tool) => !tool.read_only).length;
  const origin = [source.program, source.version, `(${source.kind})`].filter(Boolean).join(" ");
  return `${name}: ${tools.length} tools, ${mutating} of them mutating, from ${origin}`;
}

/** Git may check text out with CRLF line ends. */
const readText = (path: string): string => readFileSync(path, "utf8").replaceAll("\r\n", "\n");
const holds = (path: string, content: string): boolean => existsSync(path) && readText(path) === content;
