/**
 * Joins the stored uses of names to their definitions. Like an open call, a use is stored once and matched when a query
 * runs, so no change has to relink it. A new version of the project takes over each kind's work that still holds.
 */
import { cached } from "../../base/cached.ts";
import type { Site } from "../../model/graph.ts";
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
  implied: Map<NameKind, Remembered<NameFact[]>>;
  /** For the kinds that have been needed. */
  matchers: Map<NameKind, Remembered<Match>>;
  earlierMatchers?: Joined["matchers"];
  kinds: Map<NameKind, JoinedKind>;
}

/** The id for a name that nothing in the project defines, such as `environment:PORT`. Edges lead to it, and no walk does. */
export const outsideId = ({ kind, name }: Pick<NameFact, "kind" | "name">): string => `${kind}:${name}`;

const latest = new WeakMap<FileTable, Joined>();
/** A tentative version has a file table of its own, and starts from the join of the files on disk. */
const latestOnDisk = new WeakMap<ExtractionTable, Joined>();

/** The join, if it needs no work. */
export function knownJoin({ files }: Store): Joined | undefined {
  const known = latest.get(files);
  return known?.generation === files.generation ? known : undefined;
}

/** The names, with no use matched yet. */
export async function collectNames(project: Project, { files, extractions }: Store, code: Graph): Promise<Joined> {
  const before = latestOnDisk.get(extractions);
  const joined: Joined = {
    generation: files.generation,
    uses: new Map(),
    definitions: new Map(),
    implied: new Map(),
    matchers: new Map(),
    earlierMatchers: before?.matchers,
    kinds: new Map(),
  };
  const add = (facts: readonly NameFact[], byKind: Map<NameKind, NameFact[]>) => {
    for (const fact of facts) (byKind.get(fact.kind) ?? cached(byKind, fact.kind, () => [])).push(fact);
  };
  for (const path of files.indexed.keys()) {
    const { summary, extraction } = files.records.get(path) ?? {};
    if (!summary?.hasNames) continue;
    const { uses, definitions } = extractions.names(extraction as number);
    add(uses, joined.uses);
    add(definitions, joined.definitions);
  }
  const joining = joiningOf(joined, project, code);
  for (const kind of joined.definitions.keys()) {
    const { implied } = KINDS[kind];
    if (implied) joined.implied.set(kind, await remembered(before?.implied.get(kind), joining, implied));
  }
  for (const { value } of joined.implied.values()) add(value, joined.uses);
  return joined;
}

export async function joinNames(project: Project, store: Store, code: Graph): Promise<Joined> {
  const known = knownJoin(store);
  if (known) return known;
  const { files, extractions } = store;
  const before = latestOnDisk.get(extractions);
  const joined = await collectNames(project, store, code);
  for (const [kind, uses] of joined.uses) {
    const match = await matcherOf(kind, joined, project, code);
    joined.kinds.set(kind, joinKind(match, uses, before?.kinds.get(kind)));
  }
  latest.set(files, joined);
  if (project.replaced.length === 0) latestOnDisk.set(extractions, joined);
  return joined;
}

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

export async function matcherOf(kind: NameKind, joined: Joined, project: Project, code: Graph): Promise<Match> {
  const make = (joining: Joining) => KINDS[kind].matcher(joining.definitionsOf(kind), joining);
  const matcher =
    joined.matchers.get(kind) ??
    (await remembered(joined.earlierMatchers?.get(kind), joiningOf(joined, project, code), make));
  joined.matchers.set(kind, matcher);
  return matcher.value;
}

const joiningOf = ({ definitions, uses }: Joined, project: Project, code: Graph): Joining => ({
  project,
  code,
  definitionsOf: (kind) => definitions.get(kind) ?? [],
  usesOf: (kind) => uses.get(kind) ?? [],
  usersOf: (id) => [
    ...new Set(code.boundTo(id).flatMap(({ certain, source }) => (certain && project.symbol(source)?.file) || [])),
  ],
});
