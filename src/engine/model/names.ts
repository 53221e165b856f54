/**
 * The names that join an application's parts. A definition and a use are each a fact of one file:
 *
 *     templates/berth.html        render("berth.html")
 */
import type { CodeSymbol, Relation } from "./graph.ts";

/** index/names/kinds.ts says how each is matched. */
export type NameKind =
  | "url"
  | "route"
  | "template"
  | "setting"
  | "environment"
  | "translation"
  | "helper"
  | "member"
  | "procedure"
  | "rpc"
  | "generated"
  | "graphql"
  | "resolver"
  | "job"
  | "sent"
  | "table"
  | "column"
  | "model"
  | "field"
  | "event";

/** Stands in a name for a part that is computed. */
export const HOLE = "«»";

/** What a framework's rule says of a name, beside the name itself. */
export interface NameTraits {
  /** The rule is a guess, so no edge from it is certain. */
  isPossible?: boolean;
  /** Of a use: it works without a definition, as one with a default does. So it never breaks. */
  isOptional?: boolean;
  /** Of a use: it only names what it leads to, as a test that expects a redirect does, so it is no call. */
  isMention?: boolean;
  /** Of a URL that is not requested: a router in the browser goes there, or it is only a string that looks like one. */
  form?: "navigation" | "string";
  /** Of a use: the names that are tried in turn if nothing has this one. Of a definition: its further names. */
  otherNames?: string[];
  /** For the kind's matcher: the method of a URL, the table of a column. */
  qualifier?: string;
}

export interface NameFact extends NameTraits {
  kind: NameKind;
  name: string;
  /** The id of a definition's node, or of the innermost symbol around a use. */
  symbol: string;
  file: string;
  line: number;
  column: number;
}

/** A symbol that a matcher finds by itself. */
export const factOf = (kind: NameKind, { id, name, file, line, column }: CodeSymbol): NameFact => ({
  kind,
  name,
  symbol: id,
  file,
  line,
  column,
});

/** A URL as someone types it, with or without its method. */
export function typedUrl(text: string): Pick<NameFact, "name" | "qualifier"> | undefined {
  const [, method, name] = /^(?:([A-Za-z]+) +)?((?:\/|https?:\/\/)\S*)$/.exec(text) ?? [];
  return name === undefined ? undefined : { name, qualifier: method?.toUpperCase() };
}

export interface FileNames {
  definitions: NameFact[];
  uses: NameFact[];
}

export interface NameTarget {
  definition: NameFact;
  certain: boolean;
  /** In place of the kind's. */
  relation?: Relation;
}

/** In place of no targets, where the definition may lie out of sight. Such a use is never broken. */
export const UNSEEN: NameTarget[] = [];

/** All the names of one version of a project. Each use with a target is also an edge of the graph. */
export interface Names {
  readonly uses: readonly NameFact[];
  readonly definitions: readonly NameFact[];
  /** What the use leads to in this version. It may be a use of another version. */
  targetsOf(use: NameFact): Promise<readonly NameTarget[]>;
  /** The nodes that a name stands for, as someone would type it. One that is used and defined nowhere has a node too. */
  nodesCalled(text: string): Promise<CodeSymbol[]>;
}
