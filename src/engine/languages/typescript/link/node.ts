import type { CodeSymbol } from "../../../model/graph.ts";
import type { Lazy } from "../../../resolve/memo/lazy.ts";
import type { Recorder } from "../../../resolve/memo/memo.ts";
import type { Question } from "../../api/trace.ts";
import type { Kind, Named, Ref, Table, Term, TermOf } from "../terms.ts";
import { PARTS } from "./answers.ts";
import type { Call } from "./calls.ts";
import type { Unit } from "./program.ts";
import type { ClassLike, Type } from "./types.ts";

/** A term in its file, with what has been worked out about it. There is one per term, so they compare by identity. */
export class Node<Of extends Term = Term> {
  readonly unit: Unit;
  readonly ref: Ref;
  readonly term: Of;
  readonly kind: Of["kind"];
  readonly symbol: CodeSymbol | undefined;
  /** What to record whenever a node with a symbol is read. */
  question: Question | undefined;
  type: Lazy<Type> | undefined;
  meaning: Lazy<Meaning> | undefined;
  call: Lazy<Call | undefined> | undefined;
  /** For a shape or a namespace. */
  members: Map<string, MemberEntry> | undefined;

  constructor(unit: Unit, ref: Ref, term: Of, symbol: CodeSymbol | undefined) {
    this.unit = unit;
    this.ref = ref;
    this.term = term;
    this.kind = term.kind;
    this.symbol = symbol;
  }

  get recorder(): Recorder {
    return this.unit.program.lookups;
  }

  /** Another term of the same file. */
  at(ref: Ref): Node {
    return this.unit.at(ref);
  }

  all(refs: readonly Ref[]): Node[] {
    return refs.map((ref) => this.unit.at(ref));
  }

  is<Wanted extends Kind>(kind: Wanted): this is NodeOf<Wanted> {
    return this.kind === kind;
  }
}

export type NodeOf<Wanted extends Kind> = Node<TermOf<Wanted>>;

/** What a name stands for. */
export interface Meaning {
  declarations: readonly Node[];
  /**
   * `one of`: the receiver is one of several types. `open`: it may be any type that has such a member. `guessed`: the
   * way leads through a module or a global that nothing in the project ties to this file.
   */
  doubt?: "one of" | "open" | "guessed";
}

/** Whether a declaration exists only for the type checker. */
export const isTypeOnly = ({ kind }: Node): boolean =>
  kind === "interface" || kind === "alias" || kind === "typeParameter";

export const isClassLike = (node: Node): node is ClassLike => node.is("class") || node.is("interface");

export interface MemberEntry {
  nodes: Node[];
  question: Question | undefined;
}

/** The members that a namespace or a shape itself declares under `name`. */
export function ownMembers(table: Node<Table>, name: string): readonly Node[] {
  const { unit, term } = table;
  table.members ??= unit.index(term);
  let entry = table.members.get(name);
  if (unit.isBuiltin) return entry?.nodes ?? [];
  if (!entry) {
    entry = { nodes: [], question: undefined };
    table.members.set(name, entry);
  }
  const { lookups } = unit.program;
  entry.question ??= lookups.question(unit.path, PARTS.member(term, name));
  lookups.trace.add(entry.question);
  for (const { ref } of entry.nodes) unit.at(ref);
  return entry.nodes;
}

export function allMembers(table: Node<Table>): Node<Named>[] {
  table.unit.ask(PARTS.allMembers(table.term));
  return table.all(table.term.members) as Node<Named>[];
}
