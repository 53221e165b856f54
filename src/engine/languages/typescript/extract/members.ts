import type { Node, Span } from "oxc-parser";
import type { CodeSymbol, SymbolKind } from "../../../model/graph.ts";
import { type Ref, type TermOf, UNKNOWN } from "../terms.ts";
import { NO_TAGS, type Tag } from "./doc-comments.ts";
import { documentedOr, readDocType, tagOf } from "./doc-types.ts";
import { readSignature } from "./functions.ts";
import type { NodePlace } from "./place.ts";
import { bodyStartOf, isComputedName, keyName } from "./syntax.ts";

export interface MemberNode extends Span {
  key: Node;
  computed: boolean;
  optional?: boolean;
  value?: Node | null;
}

export interface Member {
  ref: Ref;
  term: TermOf<"value">;
  /** The place inside the member. */
  at: NodePlace;
  signatures?: Ref[];
  /** Of the doc comment before the part that was added last. */
  tags?: readonly Tag[];
}

/** Builds the shape of a class, an interface, a type literal or an object literal. */
export class ShapeBuilder {
  readonly members: Ref[] = [];
  readonly spreads: Ref[] = [];
  readonly calls: Ref[] = [];
  readonly constructs: Ref[] = [];
  readonly ref: Ref;
  readonly #term: TermOf<"shape">;
  readonly #bases: Ref[];
  readonly #whole: Ref;
  readonly #byName = new Map<string, Member>();

  /** `bases` are the types whose members this shape's members override. `whole` is the type that it is merged into. */
  constructor({ file, owner }: NodePlace, bases: Ref[], whole?: Ref) {
    this.#term = {
      kind: "shape",
      name: owner?.name ?? "",
      members: this.members,
      spreads: this.spreads,
      calls: this.calls,
      constructs: this.constructs,
      index: null,
    };
    this.ref = file.add(this.#term);
    this.#bases = bases;
    this.#whole = whole ?? this.ref;
  }

  setIndex(type: Ref): void {
    this.#term.index = type;
  }

  /** Adds a member, with a symbol if `kind` is given. Overloads, and a getter and its setter, share one. */
  add(node: MemberNode, at: NodePlace, kind?: SymbolKind, exported = at.owner?.exported ?? false): Member {
    const { file } = at;
    const written = keyName(node.key, node.computed);
    const name = written ?? "[computed]";
    if (isComputedName(name)) at.file.read.expression(node.key, at);

    const member = (written && this.#byName.get(name)) || this.#create(name, node, at);
    member.tags = file.docs.before(node);
    if (file.occurrences && !isComputedName(name))
      file.occurs(node.key, member.ref, { relatives: this.relatives(name, at) });
    if (!kind || written === undefined) return { ...member, at };

    let owner = file.symbolOf(member.ref);
    if (owner) this.#extend(owner, node, at);
    else {
      const { start, end } = node;
      const head = { name, kind, start, end, nameStart: node.key.start, bodyStart: bodyStartOf(node.value) };
      owner = file.symbol(member.ref, { ...head, parent: at.owner, exported });
      for (const base of this.overridden(name, at)) file.use("overrides", base, owner, node.key);
    }
    member.at = { ...at, owner };
    return member;
  }

  /** A symbol covers its later parts only while nothing else stands between them. */
  #extend(symbol: CodeSymbol, node: Span, { file }: NodePlace): void {
    if (file.symbolOf(this.members.at(-1) ?? UNKNOWN) === symbol) file.list.extend(symbol, node.end);
  }

  overridden(name: string, { file }: NodePlace): Ref[] {
    if (name === "constructor" || name.startsWith("#")) return [];
    return this.#bases.map((base) => file.share({ kind: "member", name, receiver: base }));
  }

  relatives(name: string, at: NodePlace): Ref[] {
    return [at.file.share({ kind: "member", name, receiver: this.#whole }), ...this.overridden(name, at)];
  }

  #create(name: string, { optional }: MemberNode, at: NodePlace): Member {
    const term: TermOf<"value"> = optional
      ? { kind: "value", name, type: UNKNOWN, isOptional: true }
      : { kind: "value", name, type: UNKNOWN };
    const member = { ref: at.file.add(term), term, at, signatures: [], tags: NO_TAGS };
    this.members.push(member.ref);
    this.#byName.set(name, member);
    return member;
  }
}

/** Reads a method, getter or setter into its member. An implementation adds no signature to its overloads. */
export function readMethod(
  member: Member,
  kind: string,
  node: Parameters<typeof readSignature>[0],
  expected = UNKNOWN,
): void {
  const { at, term, signatures = [], tags = [] } = member;
  const signature = readSignature(node, at, kind === "get" || kind === "set" ? UNKNOWN : expected, tags);
  const { required = [], returns = UNKNOWN } = at.file.get(signature, "signature") ?? {};
  if (kind === "get") term.type = documentedOr(readDocType(tagOf(tags, "type"), at), returns, at);
  else if (kind === "set") term.type ||= required[0] ?? UNKNOWN;
  else if (signatures.length === 0 || !node.body) {
    signatures.push(signature);
    term.type ||= at.file.add({ kind: "function", signatures });
  }
}
