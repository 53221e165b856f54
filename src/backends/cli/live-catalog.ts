import { join } from "node:path";
import { readCatalog, readSchemasFile, writeCatalog } from "../../catalog/file.ts";
import { harvestTools, listTools } from "../../catalog/harvest.ts";
import { knownTools } from "../../catalog/known.ts";
import type { Catalog, CatalogEntry } from "../../catalog/types.ts";
import type { Program } from "../../process/run.ts";
import { digestOf } from "../../runtime/json.ts";
import { storeDirectory } from "../../workspace/home.ts";
import { PACKAGE_VERSION, packagePath } from "../../workspace/package.ts";
import { type CatalogReport, familiesOf, type OnTools } from "../graph-backend.ts";

const BATCH_SIZE = 32;

export interface CatalogRequest {
  program: Program;
  cwd: string;
  signal: AbortSignal;
  /** Upstream's schemas.json, from the user's own settings. */
  schemasFile: string | undefined;
  onTools: OnTools;
  onProgress(done: number, total: number): void;
}

export const committedCatalog = (): Catalog => readCatalog(packagePath("catalog/tracedecay.json"));

/**
 * Gives every tool that the binary lists. Only those missing from the cache are harvested, a batch at a time, so a short
 * session leaves its progress to the next.
 */
export async function loadLiveCatalog(request: CatalogRequest): Promise<CatalogReport> {
  const { program, cwd, signal, schemasFile, onTools } = request;
  const { version, names } = await listTools(program, { cwd, signal });
  const facts = knownTools();
  // Cached entries hold this package's known facts, so those are part of the key.
  const cacheFile =
    version && join(storeDirectory("catalogs"), `${digestOf([version, PACKAGE_VERSION, [...facts.values()]])}.json`);
  const harvested = cacheFile ? storedTools(cacheFile, version) : [];
  const given = schemasFile ? readSchemasFile(schemasFile).tools : [];
  const known = new Map([...harvested, ...given].map((entry) => [entry.name, entry]));

  const families = familiesOf(names.map((name) => facts.get(name) ?? {}));
  const isEveryday = (name: string) => facts.get(name)?.policy?.everyday;
  const missing = names.filter((name) => !known.has(name));
  const rest = missing.filter((name) => !isEveryday(name));
  const batches = [missing.filter(isEveryday)];
  for (let start = 0; start < rest.length; start += BATCH_SIZE) batches.push(rest.slice(start, start + BATCH_SIZE));

  const skipped: CatalogReport["skipped"] = [];
  let ready = names.flatMap((name) => known.get(name) ?? []);
  let done = ready.length;
  for (const batch of batches) {
    const harvest = await harvestTools(program, batch, { cwd, signal });
    signal.throwIfAborted();
    onTools([...ready, ...harvest.tools], families);
    ready = [];
    done += batch.length;
    request.onProgress(done, names.length);
    skipped.push(...harvest.skipped);
    harvested.push(...harvest.tools);
    if (cacheFile && harvest.tools.length > 0) saveCache(cacheFile, version, harvested);
  }
  const how = missing.length > 0 ? `${missing.length} read from its help just now` : "all cached";
  const origin = `${names.length} tools of TraceDecay ${version ?? "(no version given)"}, ${how}`;
  return { origin: schemasFile ? `${origin}; schemas from ${schemasFile}` : origin, skipped };
}

function storedTools(cacheFile: string, version: string): CatalogEntry[] {
  try {
    return readCatalog(cacheFile).tools;
  } catch {
    const committed = committedCatalog();
    return committed.source.version === version ? committed.tools : [];
  }
}

function saveCache(file: string, version: string, tools: CatalogEntry[]): void {
  try {
    writeCatalog(file, { format: 1, source: { kind: "help", program: "tracedecay", version }, tools });
  } catch {
    // Without a cache the next session harvests again, which costs only time.
  }
}
