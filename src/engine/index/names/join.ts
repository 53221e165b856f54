/**
 * Joins the stored uses of names to their definitions. Like an open call, a use is stored once and matched when a query
 * runs, so no change has to relink it. A new version of the project takes over each kind's work that still holds, and a
 * kind that says what it leads to waits until a query comes to one of its ends.
 */
import { cached } from "../../base/cached.ts";
import type { Edge, Site } from "../../model/graph.ts";
import type { NameFact, NameKind } from "../../model/names.ts";
import type { Graph, Project } from "../../model/project.ts";
import type { ExtractionTable } from "../store/extraction-table.ts";
import type { FileTable } from "../store/file-table.ts";
import type { Store } from "../store/store.ts";
import { type Joining, KINDS } from "./kinds.ts";
import type { Match } from "./match.ts";
import { type Remembered, remembered } from "./remembered.ts";

/** The edges of one kind of name. */
export interface JoinedKind {
  match: Match;
  uses: readonly NameFact[];
  sitesByUse: WeakMap<NameFact, Site[]>;
  sitesTo: Map<string, Site[]>;
  sitesFrom: Map<string, Site[]>;
  /** For each file that holds a target, the files that certainly use it. Worked out on first need. */
  filesUsing?: Map<string, Set<string>>;
}

/** The names of one version of a project. */
export interface Joined {
  generation: string;
  uses: Map<NameKind, NameFact[]>;
  definitions: Map<NameKind, NameFact[]>;
  implied: Map<NameKind, Remembered<Promise<NameFact[]>>>;
  /** For the kinds that have been needed. */
  matchers: Map<NameKind, Remembered<Match | Promise<Match>>>;
  kinds: Map<NameKind, JoinedKind>;
  /** What earlier versions have worked out. */
  earlier: Pick<Joined, "matchers" | "kinds">;
  /** For the kinds that wait: the ids that their edges may lead to or from. */
  ends: Record<End, Map<NameKind, Set<string>>>;
  /** Each kind is joined, or waits. */
  isReady: boolean;
}

export type End = "sitesTo" | "sitesFrom";

/** The id for a name that nothing in the project defines, such as `environment:PORT`. Edges lead to it, and no walk does. */
export const outsideId = ({ kind, name }: Pick<NameFact, "kind" | "name">): string => `${kind}:${name}`;

const latest = new WeakMap<FileTable, Joined>();
/** A tentative version has a file table of its own, and starts from the join of the files on disk. */
const latestOnDisk = new WeakMap<ExtractionTable, Joined>();

function collected({ files }: Store): Joined | undefined {
  const known = latest.get(files);
  return known?.generation === files.generation ? known : undefined;
}

/** The join, if nothing has to be awaited for it. */
export function knownJoin(store: Store): Joined | undefined {
  const known = collected(store);
  return known?.isReady ? known : undefined;
}

/** The names, with perhaps no use matched yet. */
export async function collectNames(project: Project, store: Store, code: Graph): Promise<Joined> {
  const known = collected(store);
  if (known) return known;
  const { files, extractions } = store;
  const before = latestOnDisk.get(extractions);
  const joined: Joined = {
    generation: files.generation,
    uses: new Map(),
    definitions: new Map(),
    implied: new Map(),
    matchers: new Map(),
    kinds: new Map(),
    earlier: {
      matchers: new Map(before && [...before.earlier.matchers, ...before.matchers]),
      kinds: new Map(before && [...before.earlier.kinds, ...before.kinds]),
    },
    ends: { sitesTo: new Map(), sitesFrom: new Map() },
    isReady: false,
  };
  const add = (facts: readonly NameFact[], byKind: Map<NameKind, NameFact[]>) => {
    for (const fact of facts) (byKind.get(fact.kind) ?? cached(byKind, fact.kind, () => [])).push(fact);
  };
  for (const path of files.indexed.keys()) {
    const { summary, extraction } = files.records.get(path) ?? {};
    if (!summary?.hasNames) continue;
    const { uses, definitions } = extractions.names(extraction as number, path);
    add(uses, joined.uses);
    add(definitions, joined.definitions);
  }
  const joining = joiningOf(joined, project, code);
  for (const kind of joined.definitions.keys()) {
    const { implied } = KINDS[kind];
    if (implied) joined.implied.set(kind, remembered(before?.implied.get(kind), joining, implied));
  }
  for (const uses of await Promise.all(joined.implied.values().map(({ value }) => value))) add(uses, joined.uses);
  latest.set(files, joined);
  if (project.replaced.length === 0) latestOnDisk.set(extractions, joined);
  return joined;
}

export async function joinNames(project: Project, store: Store, code: Graph): Promise<Joined> {
  const joined = await collectNames(project, store, code);
  for (const kind of joined.isReady ? [] : joined.uses.keys()) {
    if (!KINDS[kind].leadsTo) joinWith(await matcherOf(kind, joined, project, code), kind, joined);
  }
  joined.isReady = true;
  return joined;
}

/** The kinds that may have an edge at `id`. A file's id stands for all in the file. */
export function kindsAt(end: End, id: string, joined: Joined, project: Project, code: Graph): JoinedKind[] {
  const found: JoinedKind[] = [];
  for (const kind of joined.isReady ? joined.uses.keys() : []) {
    const known = joined.kinds.get(kind);
    if (known) found.push(known);
    else if (endsOf(kind, end, joined).has(id))
      found.push(joinWith(matcherOf(kind, joined, project, code) as Match, kind, joined));
  }
  return found;
}

const endsOf = (kind: NameKind, end: End, { ends, uses, definitions }: Joined) =>
  cached(ends[end], kind, () => {
    const ids = new Set<string>();
    if (end === "sitesFrom") for (const { symbol } of uses.get(kind) ?? []) ids.add(symbol);
    else
      for (const target of KINDS[kind].leadsTo ?? [])
        for (const { symbol, file } of definitions.get(target) ?? []) ids.add(symbol).add(file);
    return ids;
  });

const joinWith = (match: Match, kind: NameKind, { kinds, uses, earlier }: Joined) =>
  cached(kinds, kind, () => joinKind(match, uses.get(kind) ?? [], earlier.kinds.get(kind)));

function joinKind(match: Match, uses: readonly NameFact[], before: JoinedKind | undefined): JoinedKind {
  const kept = before?.match === match ? before : undefined;
  if (kept?.uses.length === uses.length && kept.uses.every((use, at) => use === uses[at])) return kept;
  const sitesByUse = kept?.sitesByUse ?? new WeakMap<NameFact, Site[]>();
  const joined: JoinedKind = { match, uses, sitesByUse, sitesTo: new Map(), sitesFrom: new Map() };
  for (const use of uses) {
    const sites = sitesByUse.get(use) ?? sitesOf(use, match);
    sitesByUse.set(use, sites);
    for (const site of sites) {
      cached(joined.sitesTo, site.target, () => []).push(site);
      if (!KINDS[use.kind].isSpelledOut || site.target !== outsideId(use))
        cached(joined.sitesFrom, site.source, () => []).push(site);
    }
  }
  return joined;
}

function sitesOf(use: NameFact, match: Match): Site[] {
  const { symbol: source, file, line, column } = use;
  const { relation: usual, isSpelledOut } = KINDS[use.kind];
  const targets = match(use);
  if (targets.length === 0 && isSpelledOut)
    return [{ source, target: outsideId(use), relation: usual, certain: true, file, line, column }];
  return targets.map(({ definition: { symbol: target }, certain, relation = usual }) => ({
    source,
    target,
    relation: use.isMention ? "references" : relation,
    certain,
    file,
    line,
    column,
  }));
}

export function matcherOf(kind: NameKind, joined: Joined, project: Project, code: Graph): Match | Promise<Match> {
  const make = (joining: Joining) => KINDS[kind].matcher(joining.definitionsOf(kind), joining);
  const matcher = cached(joined.matchers, kind, () =>
    remembered(joined.earlier.matchers.get(kind), joiningOf(joined, project, code), make),
  );
  const { value } = matcher;
  // A call that was cancelled must not fail the next one.
  return value instanceof Promise ? value.catch((error) => forget(kind, joined, error)) : value;
}

function forget(kind: NameKind, { matchers }: Joined, error: unknown): never {
  matchers.delete(kind);
  throw error;
}

/** A list of edges stays the same object until one of them changes. */
const usersByEdges = new WeakMap<readonly Edge[], string[]>();

const joiningOf = ({ definitions, uses }: Joined, project: Project, code: Graph): Joining => ({
  project,
  code,
  definitionsOf: (kind) => definitions.get(kind) ?? [],
  usesOf: (kind) => uses.get(kind) ?? [],
  usersOf(id) {
    const edges = code.boundTo(id);
    return cached(usersByEdges, edges, () => [
      ...new Set(edges.flatMap(({ certain, source }) => (certain && project.symbol(source)?.file) || [])),
    ]);
  },
});
