/**
 * What a file answers to the questions of `source-file.ts`. An answer is a digest of a header or of a name's bindings,
 * with the expressions in them spelt out and every position replaced, so it survives edits that only move things.
 */

import { cached } from "../../base/cached.ts";
import { hashText } from "../../base/digest.ts";
import type { OpenFile } from "../../languages/api/lookups.ts";
import {
  type Binding,
  type Expression,
  expressionFrom,
  type Facts,
  type Opening,
  type Recipe,
  type Ref,
  type ScopeFacts,
} from "../facts.ts";
import { addsBases, IMPORTS, isLocal, isShared, SCOPE, SHARED } from "../keys.ts";
import { TableReader } from "../packed.ts";
import { reaching } from "./bindings.ts";

type Fact = Expression | Binding | Opening | ScopeFacts;
type FieldOf<Union> = Union extends unknown ? keyof Union : never;
/** `offset`: only whether it is there. `apart`: it has a question of its own. */
type Meaning = "plain" | "ref" | "scope" | "symbol" | "offset" | "fact" | "apart";

/** What each field of a fact holds, alone or in a list. */
const MEANINGS: Record<FieldOf<Fact>, Meaning> = {
  address: "plain",
  args: "ref",
  argument: "plain",
  arity: "plain",
  at: "offset",
  bases: "ref",
  bindings: "apart",
  bound: "ref",
  callee: "ref",
  companions: "ref",
  delegates: "ref",
  exportsImports: "plain",
  from: "offset",
  key: "plain",
  kind: "plain",
  name: "plain",
  of: "ref",
  opens: "fact",
  options: "ref",
  parameters: "ref",
  parent: "scope",
  position: "plain",
  private: "plain",
  receiver: "ref",
  returns: "apart",
  role: "plain",
  rule: "plain",
  scope: "scope",
  specifier: "plain",
  symbol: "symbol",
  target: "ref",
  temporary: "plain",
  type: "ref",
  typeArguments: "ref",
  typeParameters: "plain",
  until: "offset",
  value: "ref",
  want: "plain",
  weak: "plain",
};

/** A longer chain of expressions is digested from its far end, so that it does not overflow the stack. */
const MAX_DEPTH = 200;

const mix = (hash: number, part: number) => Math.imul(((hash << 13) | (hash >>> 19)) ^ part, 0x9e3779b1) + 1;

export function answersOf(file: OpenFile<Facts>): Map<string, string> {
  const { facts } = file;
  const [digests, answers] = [new Digests(file), new Map<string, string>()];
  const append = (key: string, part: number | undefined) => answers.set(key, `${answers.get(key) ?? ""}${part} `);

  digests.scope(0);
  for (const { scopes } of new TableReader(facts.shared, facts.strings).all())
    for (const id of scopes) digests.scope(id);
  for (const { value } of new TableReader(facts.imports, facts.strings).all()) append(IMPORTS, digests.ref(value));

  // Digesting one scope reaches more. What is never reached, such as most bodies, no other file can ask about.
  for (const scope of digests.reached.values()) {
    const { key, address = 0 } = scope;
    append(SCOPE.header(address), digests.fact(scope));
    if (scope.returns !== undefined) append(SCOPE.returns(address), digests.ref(scope.returns));
    if (key !== undefined) append(SHARED.scopes(key), address);
    if (key !== undefined && addsBases(scope)) append(SHARED.scopesWithBases(key), address);
    let all = 0;
    for (const binding of scope.bindings) {
      const digest = digests.fact(binding);
      all = mix(all, digest);
      if (!isLocal(scope)) append(SCOPE.named(address, binding.name), digest);
      if (key !== undefined && isShared(scope, binding)) append(SHARED.member(key, binding.name), mix(address, digest));
    }
    append(SCOPE.bindings(address), all);
  }
  return answers;
}

class Digests {
  readonly reached = new Map<number, ScopeFacts>();
  readonly #file: OpenFile<Facts>;
  readonly #scopes: TableReader<ScopeFacts>;
  readonly #expressions: TableReader<Recipe>;
  readonly #ofRef = new Map<Ref, number>();
  readonly #named = new Map<ScopeFacts, Map<string, { binding: Binding; order: number }[]>>();
  #depth = 0;

  constructor(file: OpenFile<Facts>) {
    this.#file = file;
    this.#scopes = new TableReader(file.facts.scopes, file.facts.strings);
    this.#expressions = new TableReader(file.facts.expressions, file.facts.strings);
  }

  scope(id: number): ScopeFacts {
    return cached(this.reached, id, () => this.#scopes.at(id) as ScopeFacts);
  }

  ref(ref: Ref): number {
    const known = ref < 0 ? ref : this.#ofRef.get(ref);
    if (known !== undefined) return known;
    this.#ofRef.set(ref, 0);
    if (++this.#depth === MAX_DEPTH) for (let earlier = 0; earlier < ref; earlier++) this.ref(earlier);
    const expression = expressionFrom(this.#expressions.at(ref) as Recipe);
    const digest = mix(this.fact(expression), expression.kind === "name" ? this.#view(expression) : 0);
    this.#depth--;
    this.#ofRef.set(ref, digest);
    return digest;
  }

  fact(fact: Fact): number {
    let hash = 0;
    for (const field in fact) {
      const [value, meaning] = [fact[field as keyof Fact], MEANINGS[field as FieldOf<Fact>]];
      if (value !== undefined && meaning !== "apart") hash = mix(hashText(field, hash), this.#field(value, meaning));
    }
    return hash;
  }

  #field(value: unknown, meaning: Meaning): number {
    if (Array.isArray(value)) return value.reduce((hash, item) => mix(hash, this.#field(item, meaning)), value.length);
    if (meaning === "ref") return this.ref(value as Ref);
    if (meaning === "scope") return this.scope(value as number).address ?? 0;
    if (meaning === "fact") return this.fact(value as Fact);
    if (meaning === "offset") return 0;
    if (meaning === "plain") return hashText(typeof value === "string" ? value : JSON.stringify(value));
    const symbol = this.#file.symbols[value as number];
    return hashText(`${symbol?.id} ${symbol?.name} ${symbol?.kind} ${symbol?.parent} ${symbol?.exported}`);
  }

  /** All that a name's offset decides: which bindings and openings it sees. */
  #view({ name, scope: innermost, at }: Extract<Expression, { kind: "name" }>): number {
    let hash = (this.scope(innermost).opens ?? []).reduce((sum, { from }) => mix(sum, Number(from > at)), 0);
    for (let id: number | undefined = innermost; id !== undefined; id = this.scope(id).parent) {
      const scope = this.scope(id);
      const named = cached(this.#named, scope, () => byName(scope.bindings)).get(name);
      for (const { order } of named ? reaching(named, at) : []) hash = mix(mix(hash, scope.address ?? 0), order);
    }
    return hash;
  }
}

function byName(bindings: Binding[]): Map<string, { binding: Binding; order: number }[]> {
  const groups = Map.groupBy(bindings, ({ name }) => name);
  return new Map(Array.from(groups, ([name, all]) => [name, all.map((binding, order) => ({ binding, order }))]));
}
