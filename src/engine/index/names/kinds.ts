/** All that differs between the kinds of names. */
import { folderOf } from "../../base/folders.ts";
import { spellingKey } from "../../base/words.ts";
import type { Relation } from "../../model/graph.ts";
import { HOLE, type NameFact, type NameKind, typedUrl } from "../../model/names.ts";
import type { Graph, Project } from "../../model/project.ts";
import { type ByName, type Match, matchByName } from "./match.ts";
import { matchFields, matchModels } from "./models.ts";
import { matchColumns, matchTables } from "./tables.ts";

/** One version of a project. */
export interface Joining {
  project: Project;
  /** What the languages' linkers have bound. */
  code: Graph;
  /** The facts of any kind. */
  definitionsOf(kind: NameKind): readonly NameFact[];
  usesOf(kind: NameKind): readonly NameFact[];
  /** The files with a certain edge to a symbol. Unlike the edges, they stay the same when lines move. */
  usersOf(id: string): string[];
}

export interface Kind {
  /** What answers call it. */
  noun: string;
  /** Of the edge from a use to its definition. */
  relation: Relation;
  /** Runs again when something that it asked of `joining` has changed. So its result must not ask any more. */
  matcher(definitions: readonly NameFact[], joining: Joining): Match | Promise<Match>;
  /** The kinds whose definitions are its only targets. Then its matcher, which must not be async, runs on first need. */
  leadsTo?: NameKind[];
  /** The uses that follow from the definitions of this kind, where no rule could tell them from one file. */
  implied?(joining: Joining): Promise<NameFact[]>;
  /** The use that a typed `node_id` stands for. By default, one of that name. */
  typed?(text: string): Pick<NameFact, "name" | "qualifier" | "otherNames"> | undefined;
  /** It may be defined outside the repository, so a use that loses its definition is not broken. */
  isOpen?: boolean;
  /** A later definition may drop an earlier one, whose symbol stays. */
  isReplayed?: boolean;
  /** Each use is surely of this kind, so its name is a node even if nothing defines it. */
  isSpelledOut?: boolean;
}

const byName = (options?: ByName) => (definitions: readonly NameFact[]) => matchByName(definitions, options);

export const KINDS: Record<NameKind, Kind> = {
  url: {
    noun: "URL",
    relation: "calls",
    matcher: async (_, { project }) => (await import("./urls.ts")).matchUrls(project),
    typed: typedUrl,
  },
  route: {
    noun: "named route",
    relation: "calls",
    matcher: async (_, { project }) => (await import("./urls.ts")).matchRouteNames(project),
  },
  procedure: {
    noun: "procedure",
    relation: "calls",
    matcher: async (definitions, joining) => (await import("./procedures.ts")).matchProcedures(definitions, joining),
  },
  rpc: {
    noun: "procedure",
    relation: "calls",
    matcher: async (definitions, joining) => (await import("./rpcs.ts")).matchRpcs(definitions, joining),
    typed: () => undefined,
  },
  generated: {
    noun: "declaration",
    relation: "references",
    matcher: async () => (await import("./rpcs.ts")).matchSources,
    implied: async (joining) => (await import("./rpcs.ts")).usesOfSources(joining),
    typed: () => undefined,
  },
  graphql: {
    noun: "GraphQL field",
    relation: "references",
    matcher: async (definitions, joining) => (await import("./graphql.ts")).matchSelections(definitions, joining),
    typed: () => undefined,
  },
  resolver: {
    noun: "GraphQL field",
    relation: "references",
    matcher: (_, { definitionsOf }) => matchByName(definitionsOf("graphql"), { keyOf: spellingKey, allHold: true }),
    // A resolver depends on its field.
    implied: async ({ definitionsOf }) => definitionsOf("resolver").map((one) => ({ ...one, isOptional: true })),
  },
  job: { noun: "job", relation: "calls", matcher: byName() },
  sent: {
    noun: "job",
    relation: "calls",
    matcher: async (_, joining) => (await import("./jobs.ts")).matchSent(joining),
    typed: () => undefined,
    // The resolver tells if the symbol is gone.
    isOpen: true,
  },
  event: {
    noun: "event",
    relation: "calls",
    matcher: async (listeners, joining) => (await import("./jobs.ts")).matchListeners(listeners, joining),
    isOpen: true,
  },
  table: {
    noun: "table",
    relation: "references",
    matcher: (_, joining) => matchTables(joining),
    leadsTo: ["table"],
    isReplayed: true,
  },
  column: {
    noun: "column",
    relation: "references",
    matcher: (_, joining) => matchColumns(joining),
    leadsTo: ["column"],
    isReplayed: true,
  },
  model: {
    noun: "model",
    relation: "references",
    matcher: (_, joining) => matchModels(joining),
    leadsTo: ["model"],
    typed: () => undefined,
  },
  field: {
    noun: "field",
    relation: "references",
    matcher: (_, joining) => matchFields(joining),
    leadsTo: ["field", "column"],
  },
  template: {
    noun: "template",
    relation: "references",
    // Namesakes in one folder are the formats of one template.
    matcher: byName({ allHold: (all) => new Set(all.map(({ file }) => folderOf(file))).size === 1 }),
    // Spring's code leaves out the ending.
    typed: (name) => ({ name, otherNames: [`${name}.html`] }),
  },
  helper: { noun: "template helper", relation: "calls", matcher: byName() },
  member: {
    noun: "member",
    relation: "references",
    matcher: async (_, joining) => (await import("./members.ts")).matchMembers(joining),
    typed: () => undefined,
  },
  setting: { noun: "setting", relation: "references", matcher: byName({ allHold: true }), isSpelledOut: true },
  environment: {
    noun: "environment variable",
    relation: "references",
    matcher: byName({ allHold: true }),
    isOpen: true,
    isSpelledOut: true,
  },
  translation: {
    noun: "translation",
    isSpelledOut: true,
    relation: "references",
    // Whole files stand in for keys only where no key is known.
    matcher(definitions) {
      const keys = definitions.filter(({ name }) => !name.includes(HOLE));
      return matchByName(keys.length > 0 ? keys : definitions);
    },
  },
};
