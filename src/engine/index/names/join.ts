/**
 * Joins the stored uses of names to their definitions. Like an open call, a use is stored once and matched when a query
 * runs, so no change has to relink it, and a warm graph cannot differ from a fresh one.
 */
import { cached } from "../../base/cached.ts";
import type { Site } from "../../model/graph.ts";
import type { NameFact, NameKind } from "../../model/names.ts";
import type { Graph, Project } from "../../model/project.ts";
import type { FileTable } from "../store/file-table.ts";
import type { Store } from "../store/store.ts";
import { type Joining, KINDS } from "./kinds.ts";
import type { Match } from "./match.ts";

/** The names of one version of a project. */
export interface Joined {
  generation: string;
  uses: NameFact[];
  definitions: NameFact[];
  /** For the kinds that have been needed. */
  matchers: Map<NameKind, Match>;
  sitesTo: Map<string, Site[]>;
  sitesFrom: Map<string, Site[]>;
}

/** The id for a name that nothing in the project defines, such as `environment:PORT`. Edges lead to it, and no walk does. */
export const outsideId = ({ kind, name }: Pick<NameFact, "kind" | "name">): string => `${kind}:${name}`;

/** Only where code surely means a name of this kind. */
const hasOutsideNode = ({ kind }: NameFact) => KINDS[kind].isSpelledOut === true;

const latest = new WeakMap<FileTable, Joined>();

/** The join, if it needs no work. */
export function knownJoin({ files }: Store): Joined | undefined {
  const known = latest.get(files);
  return known?.generation === files.generation ? known : undefined;
}

export async function joinNames(project: Project, store: Store, code: Graph): Promise<Joined> {
  const known = knownJoin(store);
  if (known) return known;
  const { files, extractions } = store;
  const stored = [...files.indexed.keys()].flatMap((path) => {
    const { summary, extraction } = files.records.get(path) ?? {};
    return summary?.hasNames ? extractions.names(extraction as number) : [];
  });
  const joined: Joined = {
    generation: files.generation,
    uses: stored.flatMap(({ uses }) => uses),
    definitions: stored.flatMap(({ definitions }) => definitions),
    matchers: new Map(),
    sitesTo: new Map(),
    sitesFrom: new Map(),
  };
  for (const kind of new Set(joined.definitions.map((definition) => definition.kind)))
    joined.uses = joined.uses.concat((await KINDS[kind].implied?.(joiningOf(joined, project, code))) ?? []);
  for (const [kind, uses] of Map.groupBy(joined.uses, (use) => use.kind)) {
    const match = await matcherOf(kind, joined, project, code);
    const { relation } = KINDS[kind];
    for (const use of uses) {
      const { symbol: source, file, line, column } = use;
      const targets = match(use);
      const outside = { source, target: outsideId(use), relation, certain: true, file, line, column };
      if (targets.length === 0 && hasOutsideNode(use)) cached(joined.sitesTo, outside.target, () => []).push(outside);
      for (const { definition, certain, relation: own = relation } of targets) {
        const site: Site = { ...outside, target: definition.symbol, relation: own, certain };
        cached(joined.sitesTo, site.target, () => []).push(site);
        cached(joined.sitesFrom, source, () => []).push(site);
      }
    }
  }
  latest.set(files, joined);
  return joined;
}

export async function matcherOf(kind: NameKind, joined: Joined, project: Project, code: Graph): Promise<Match> {
  const joining = joiningOf(joined, project, code);
  const match = joined.matchers.get(kind) ?? (await KINDS[kind].matcher(joining.definitionsOf(kind), joining));
  joined.matchers.set(kind, match);
  return match;
}

function joiningOf(joined: Joined, project: Project, code: Graph): Joining {
  const ofKind = (facts: NameFact[]) => (wanted: NameKind) => facts.filter((fact) => fact.kind === wanted);
  return { project, code, definitionsOf: ofKind(joined.definitions), usesOf: ofKind(joined.uses) };
}
