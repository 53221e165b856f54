/** What a change left behind, and the contract of the finders that look for it. */
import type { FileLine } from "../../base/line-map.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { Change } from "./change.ts";

export type BreakKind =
  | "syntax"
  | "removed"
  | "renamed"
  | "moved"
  | "hidden"
  | "import"
  | "signature"
  | "member"
  | "contract"
  | "migration"
  | "string";

export interface Finding {
  kind: BreakKind;
  /** False where only a compiler or the tests can tell. */
  certain: boolean;
  /** What it is about, under the name that the sites know. A file's own node, if it is about no symbol. */
  symbol: CodeSymbol;
  /** The rest of a sentence that begins with the symbol's name and is followed by the sites: "is removed and still used". */
  message: string;
  /** In the new version. */
  sites: FileLine[];
}

export interface Break extends Finding {
  /** The same for the same break in a later comparison, wherever its sites have moved. */
  key: string;
}

/** One finder's work on one change. Only one version can be open at a time, so each is good only during its step. */
export interface Inquiry {
  /** Learns what it needs of the old version, which is opened once for all finders, and only if one has this. */
  inBase?(base: Project): void | Promise<void>;
  /** The breaks that the old version did not have. */
  findings(head: Project): Finding[] | Promise<Finding[]>;
}

/** Gives nothing for a change that cannot cause its kind of break. */
export type Finder = (change: Change, head: Project) => Inquiry | undefined | Promise<Inquiry | undefined>;
