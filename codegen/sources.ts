import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readJson, readSchemasFile } from "../src/catalog/file.ts";
import { harvestTools, listTools, readVersion } from "../src/catalog/harvest.ts";
import { knownEntries, readKnownTools, withKnownFacts } from "../src/catalog/known.ts";
import type { Catalog, CatalogEntry, CatalogSource } from "../src/catalog/types.ts";
import { type Skipped, type UsableEntries, usableEntries } from "../src/catalog/usable.ts";
import { validatorFor } from "../src/catalog/validate.ts";
import { compareText } from "../src/engine/base/order.ts";
import { findProgram } from "../src/process/find.ts";
import type { Program } from "../src/process/run.ts";
import { isRecord } from "../src/workspace/json.ts";

export interface Reading {
  /** Its tools are sorted by name. */
  catalog: Catalog;
  skipped: Skipped[];
}

export async function fromEngine(launcher: string): Promise<Reading> {
  const engine = { file: process.execPath, args: [launcher] };
  const { version, names } = await listTools(engine);
  const { tools, skipped } = await harvestAll(engine, names);
  // What follows the plus sign names one checkout's build, and would make `--check` depend on the machine.
  return usableReading({ kind: "help", program: "pi-tracedecay", version: version?.split("+")[0] }, tools, skipped);
}

export const fromKnownTools = (): Reading =>
  usableReading({ kind: "known-tools", program: "tracedecay", note: readKnownTools().note }, knownEntries());

/** Help has no effects or policies, so a catalog that was read from it follows later edits of known-tools.json. */
export function fromEarlierHelp({ source, tools }: Catalog): Reading {
  const entries = tools.map(({ name, description, parameters }) => ({
    ...withKnownFacts({ name, description, parameters, read_only: false }),
    parameters,
  }));
  return usableReading(source, entries);
}

/** With both sources, the binary says which tools exist, and the schemas describe those they cover. */
export async function fromTraceDecay({ bin, schemas }: { bin?: string; schemas?: string }): Promise<Reading> {
  const given = schemas ? readSchemasFile(schemas) : { tools: [], skipped: [] };
  const source: CatalogSource = { kind: schemas ? "schemas" : "help", program: "tracedecay" };
  if (!bin) return usableReading({ ...source, version: schemas && versionBeside(schemas) }, given.tools, given.skipped);
  const program = programAt(bin);
  const { names, version = await readVersion(program) } = await listTools(program);
  const described = given.tools.filter(({ name }) => names.includes(name));
  const harvested = await harvestAll(
    program,
    names.filter((name) => !described.some((tool) => tool.name === name)),
  );
  const unlisted = given.tools
    .filter((tool) => !described.includes(tool))
    .map(({ name }) => ({ name, reason: "the binary does not list it" }));
  const skipped = [...given.skipped, ...unlisted, ...harvested.skipped];
  return usableReading({ ...source, version }, [...described, ...harvested.tools], skipped);
}

export function usableReading(source: CatalogSource, entries: CatalogEntry[], earlier: Skipped[] = []): Reading {
  const usable = usableEntries(entries);
  const faulty = usable.tools.flatMap(compileProblem);
  const skipped = [...earlier, ...usable.skipped, ...faulty];
  const tools = usable.tools
    .filter((tool) => !faulty.some(({ name }) => name === tool.name))
    .sort((a, b) => compareText(a.name, b.name));
  if (tools.length === 0) {
    const example = skipped[0] ? ` (${skipped[0].name}: ${skipped[0].reason})` : "";
    throw new Error(`No usable tool was found for ${source.program}${example}. Nothing was written.`);
  }
  return { catalog: { format: 1, source, tools }, skipped };
}

function compileProblem({ name, parameters }: CatalogEntry): Skipped[] {
  try {
    validatorFor(parameters);
    return [];
  } catch (error) {
    return [{ name, reason: `its schema is faulty: ${(error as Error).message}` }];
  }
}

/** A help that cannot be read stops the run, since the diff would show that tool as removed. */
async function harvestAll(program: Program, names: string[]): Promise<UsableEntries> {
  const harvest = await harvestTools(program, names);
  const [first, ...others] = harvest.skipped.filter((entry) => entry.unread);
  if (!first) return harvest;
  const more = others.length > 0 ? ` The help of ${others.length} more tools failed too.` : "";
  throw new Error(`Cannot read the help of ${first.name}. ${first.reason}${more} Nothing was written.`);
}

function programAt(bin: string): Program {
  const file = existsSync(bin) ? resolve(bin) : findProgram(bin);
  if (!file) throw new Error(`There is no program at ${bin}. Give --bin the path of a tracedecay binary.`);
  return { file };
}

/** schemas.json holds no version, but the package.json that is installed with it does. */
function versionBeside(schemas: string): string | undefined {
  const path = join(dirname(schemas), "package.json");
  const manifest = existsSync(path) ? readJson(path) : undefined;
  return isRecord(manifest) && typeof manifest.version === "string" ? manifest.version : undefined;
}
