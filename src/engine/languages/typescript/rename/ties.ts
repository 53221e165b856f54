/**
 *     export { warm } from "./oven";   class Gas extends Oven { warm() {} }
 *
 * The terms that must keep one name between them: merged declarations, the imports, exports and uses that spell it, and
 * the members that override each other. Each such set counts as one scope.
 */
import { cached } from "../../../base/cached.ts";
import type { ScopeKey } from "../../api/naming.ts";
import { typeOf } from "../link/evaluate.ts";
import { basesOf } from "../link/heritage.ts";
import { membersNamed } from "../link/members.ts";
import { augmentationsNamed, exportsNamed } from "../link/modules.ts";
import { isGuess, stepsFrom } from "../link/names.ts";
import type { Node } from "../link/node.ts";
import type { Program } from "../link/program.ts";
import { alternatives, apparent } from "../link/resolve.ts";
import { substitute, type Type, UNKNOWN_TYPE } from "../link/types.ts";
import type { Site } from "./snapshot.ts";

/** How many mapped types may lie around one that declares a member. */
const MAX_MAPPINGS = 4;

export function declaredIn(type: Type, name: string, depth = 0): Node[] {
  const declared = membersNamed(type, name).flatMap(({ declarations }) => declarations);
  if (declared.length > 0 || depth === MAX_MAPPINGS) return declared;
  return alternatives(type, apparent).flatMap((each) =>
    typesKeying(each).flatMap((source) => declaredIn(source, name, depth + 1)),
  );
}

/** The members of `Record<keyof T, string>` are not those of `T`, but they must be named as those are. */
function typesKeying(type: Type): Type[] {
  if (type.kind !== "object" || !type.node.is("mapped") || type.node.term.renamed !== null) return [];
  const key = type.node.at(type.node.term.key);
  const constraint = key.is("typeParameter")
    ? substitute(typeOf(key.at(key.term.constraint)), type.bindings)
    : UNKNOWN_TYPE;
  return alternatives(constraint, apparent).flatMap((each) => (each.kind === "keyof" ? each.operand : []));
}

/** For the key of a member: the type that has it, then those that this extends or is expected to be. */
export const ownersOf = ({ node, relatives = [] }: Site): Node[] =>
  node.all(relatives).flatMap((member) => (member.is("member") ? member.at(member.term.receiver) : []));

export class Ties {
  readonly #name: string;
  readonly #neighbours = new Map<Node, Node[]>();
  readonly #sets = new Map<Node, Node[]>();

  /** `pairs` are further terms that belong together. */
  constructor(program: Program, name: string, sites: readonly Site[], pairs: readonly [Node, Node][]) {
    this.#name = name;
    for (const site of sites) {
      const { node, relatives = [] } = site;
      this.#around(node);
      for (const other of [...node.all(relatives), ...this.#inherited(site)]) this.#join(node, other);
    }
    for (const [one, other] of pairs) this.#join(one, other);
    for (const { module, added } of augmentationsNamed(name, program)) {
      for (const original of exportsNamed(module, name)) for (const each of added) this.#join(original, each);
    }
    for (const node of this.#neighbours.keys()) for (const next of this.#namedAfter(node)) this.#join(node, next);
  }

  /** All the terms that share a scope with `node`. Equal sets are the same array. */
  setOf(node: Node): readonly Node[] {
    const known = this.#sets.get(node);
    if (known) return known;
    const found = new Set([node]);
    for (const each of found) for (const next of this.#around(each)) found.add(next);
    const set = [...found];
    for (const each of set) this.#sets.set(each, set);
    return set;
  }

  scopeKeyOf(node: Node): ScopeKey {
    const [{ unit, ref }] = this.setOf(node) as [Node];
    return `${this.#name} ${ref} ${unit.path}`;
  }

  #around(node: Node): Node[] {
    return cached(this.#neighbours, node, () => []);
  }

  #join(one: Node, other: Node): void {
    this.#around(one).push(other);
    this.#around(other).push(one);
  }

  /** A constructor's parameter that is a property does not say what it implements. */
  #inherited(site: Site): Node[] {
    const [owner] = site.node.is("binding") ? ownersOf(site) : [];
    const type = owner && apparent(typeOf(owner));
    return type?.kind === "instance" ? basesOf(type, type, true).flatMap((base) => declaredIn(base, this.#name)) : [];
  }

  /** What `node` takes its name from. */
  #namedAfter(node: Node): readonly Node[] {
    const spellsName = ({ term }: Node) => "name" in term && term.name === this.#name;
    if (node.is("copy")) {
      // Only the inner name of `const f = function f() {}` follows its original.
      const original = node.at(node.term.target);
      return original.is("value") && spellsName(original) ? [original] : [];
    }
    if (isGuess(node)) return [];
    const next = node.is("member") ? declaredIn(typeOf(node.at(node.term.receiver)), this.#name) : stepsFrom(node);
    return next.filter(spellsName);
  }
}
