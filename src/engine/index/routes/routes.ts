/** The HTTP routes of a project. They are read when first asked for, so indexing pays nothing for them. */
import { LRUCache } from "lru-cache";
import { compareText } from "../../base/order.ts";
import type { Project } from "../../model/project.ts";
import type { RouteTable } from "./route.ts";
import { loadReading, type Reading, saveReading } from "./stored.ts";

const known = new LRUCache<string, { reading: Reading; table: RouteTable }>({ max: 16 });

/**
 * It also works inside `asIf`. While no route has to be read again, it gives the same object, which must not be changed.
 */
export async function routesOf(project: Project): Promise<RouteTable> {
  const isOnDisk = project.replaced.length === 0;
  const key = isOnDisk ? project.root : `${project.root}\0as if`;
  const last = known.get(key);
  if (last?.reading.generation === project.generation) return last.table;

  const base = known.get(project.root) ?? last;
  const before = base?.reading ?? loadReading(project);
  const isCurrent = before?.generation === project.generation;
  const reading = isCurrent ? before : await (await import("./update.ts")).readRoutes(project, before);
  const table = base && hasSameParts(base.reading, reading) ? base.table : tableOf(reading);
  // A file that could not be searched is tried again.
  if (reading.notes.length > 0) return table;
  // An older reading of the same routes is as good a start for the next process.
  if (isOnDisk && !isCurrent && table !== base?.table) saveReading(project, reading);
  known.set(key, { reading, table });
  return table;
}

const hasSameParts = (before: Reading, after: Reading): boolean =>
  after.notes.length === 0 &&
  Object.keys({ ...before.parts, ...after.parts }).every((key) => before.parts[key] === after.parts[key]);

function tableOf(reading: Reading): RouteTable {
  const parts = Object.values(reading.parts);
  const routes = parts
    .flatMap((part) => part.routes)
    .sort((a, b) => compareText(a.path, b.path) || compareText(a.method, b.method) || compareText(a.file, b.file));
  return { routes, notes: [...new Set([...reading.notes, ...parts.flatMap((part) => part.notes)])] };
}
