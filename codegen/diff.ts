import { isDeepStrictEqual } from "node:util";
import type { Catalog, CatalogEntry } from "../src/catalog/types.ts";
import { listParameters, type Parameter } from "./parameters.ts";

interface Pair {
  before: CatalogEntry;
  after: CatalogEntry;
}

/** What a maintainer should know of a new catalog, as indented lines. A change of effect comes first. */
export function describeChanges(previous: Catalog | undefined, current: Catalog): string[] {
  if (!previous) return ["  There is no earlier catalog to compare with."];
  const earlier = new Map(previous.tools.map((tool) => [tool.name, tool]));
  const names = new Set(current.tools.map((tool) => tool.name));
  const pairs = current.tools.flatMap((after) => {
    const before = earlier.get(after.name);
    return before ? [{ before, after }] : [];
  });
  const namesWhere = (test: (pair: Pair) => boolean) => pairs.filter(test).map(({ after }) => after.name);
  // Help hides limits, so a catalog read from it would seem to have lost them all.
  const alike = previous.source.kind === current.source.kind;
  const recorded = pairs.filter(({ before }) => !isUnrecorded(before));
  const learnt = namesWhere(({ before, after }) => isUnrecorded(before) && !isUnrecorded(after));
  const reworded = namesWhere(({ before, after }) => before.description !== after.description);
  const lines = [
    ...section(
      "!! NOW MUTATING, was read-only",
      namesWhere(({ before, after }) => before.read_only && !after.read_only),
    ),
    ...section(
      "!! Now read-only, so no longer asked for approval",
      namesWhere(({ before, after }) => !before.read_only && after.read_only),
    ),
    ...section(
      "!! Changed what a call without dry_run does",
      namesWhere(({ before, after }) => !isDeepStrictEqual(before.policy?.preview, after.policy?.preview)),
    ),
    ...section("Added", current.tools.filter(({ name }) => !earlier.has(name)).map(withEffect)),
    ...section(
      "Removed",
      [...earlier.keys()].filter((name) => !names.has(name)),
    ),
    ...section(
      "Parameters changed",
      recorded.flatMap((pair) => parameterChanges(pair, alike)),
    ),
    ...tally("Parameters recorded for the first time", learnt),
    ...tally("Descriptions changed", reworded),
  ];
  return lines.length > 0 ? lines : ["  No tool changed."];
}

const isUnrecorded = ({ parameters }: CatalogEntry): boolean => Object.keys(parameters).join() === "type";
const withEffect = ({ name, read_only }: CatalogEntry): string => `${name} (${read_only ? "read-only" : "mutating"})`;

const section = (title: string, items: string[]): string[] =>
  items.length > 0 ? [`  ${title} (${items.length}):`, ...items.map((item) => `    ${item}`)] : [];

const tally = (title: string, names: string[]): string[] =>
  names.length > 0
    ? [`  ${title} (${names.length}): ${names.slice(0, 5).join(", ")}${names.length > 5 ? ", ..." : ""}`]
    : [];

function parameterChanges({ before, after }: Pair, alike: boolean): string[] {
  const signatures = ({ parameters }: CatalogEntry) =>
    new Map(listParameters(parameters).map((parameter) => [parameter.path, signature(parameter, alike)]));
  const [old, now] = [signatures(before), signatures(after)];
  // The keys inside a parameter that came or went are no news.
  const paths = [...new Set([...old.keys(), ...now.keys()])].filter((path) => {
    const parent = /^(.+?)(?:\[\])?\.[^.]+$/.exec(path)?.[1];
    return parent === undefined || old.has(parent) === now.has(parent);
  });
  const changes = paths.flatMap((path) => {
    if (!old.has(path)) return `added ${path} (${now.get(path)})`;
    if (!now.has(path)) return `removed ${path}`;
    return old.get(path) === now.get(path) ? [] : `${path} was (${old.get(path)}) and is (${now.get(path)})`;
  });
  return changes.map((change) => `${after.name}: ${change}`);
}

function signature({ path, type, required, limits }: Parameter, inFull: boolean): string {
  const need = inFull || !path.includes(".") ? [required ? "required" : "optional"] : [];
  return [type, ...need, ...(inFull ? limits : [])].join(", ");
}
