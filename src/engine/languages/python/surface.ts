import { digest } from "../../digest.ts";
import type { CodeSymbol } from "../../model.ts";
import type { SurfacePart } from "../language.ts";
import type { Binding, Expression, Facts, Ref, ScopeFacts } from "../tree-sitter/facts.ts";
import { cached } from "../tree-sitter/link/program.ts";
import { DOCUMENTED } from "./docstrings.ts";
import { MAKES_NAMES } from "./rules.ts";

/** Parts repeat the expressions that they share. Past this many steps for each, the file gets one part for all. */
const MAX_STEPS_PER_EXPRESSION = 20;
/** Python calls these without naming them, so a change to one counts as a change to its class. */
const SPECIAL_METHOD = /^__\w+__$/;

/**
 * Python reaches another file's code only by name, so each name of the module and of its classes is a part of its own.
 * Nothing if describing them would cost too much.
 */
export function pythonSurface(facts: Facts, symbols: readonly CodeSymbol[], text: string): SurfacePart[] | undefined {
  const file = new DescribedFile(facts, symbols);
  const wildcards = facts.scopes.flatMap(({ opens = [] }) => opens.map(([module]) => facts.expressions[module]));
  const parts: SurfacePart[] = [
    { defines: ["*"], mentions: [], hash: digest(JSON.stringify([wildcards, MAKES_NAMES.test(text)])) },
    ...symbols
      .filter(({ kind }) => kind === "method")
      .map(({ name, id }) => ({ defines: [name], mentions: [], hash: id })),
  ];
  for (const [id, scope] of facts.scopes.entries()) {
    if (scope.kind !== "module" && scope.kind !== "type") continue;
    const owner = file.symbolAt(scope.symbol);
    if (owner) parts.push(new Part(file).ofClass(owner, scope));
    for (const [name, bindings] of file.bindingsIn(id)) {
      const defines = owner && SPECIAL_METHOD.test(name) ? owner.name : name;
      parts.push(new Part(file).ofName(defines, owner, bindings));
    }
    if (file.stepsLeft < 0) return undefined;
  }
  return parts;
}

class DescribedFile {
  readonly facts: Facts;
  stepsLeft: number;
  readonly #symbols: readonly CodeSymbol[];
  readonly #bindings = new Map<number, Map<string, Binding[]>>();

  constructor(facts: Facts, symbols: readonly CodeSymbol[]) {
    this.facts = facts;
    this.#symbols = symbols;
    this.stepsLeft = MAX_STEPS_PER_EXPRESSION * facts.expressions.length;
  }

  scopeAt(id: number): ScopeFacts {
    return this.facts.scopes[id] as ScopeFacts;
  }

  symbolAt(position: number | undefined): CodeSymbol | undefined {
    return this.#symbols[position ?? -1];
  }

  bindingsIn(scope: number): Map<string, Binding[]> {
    return cached(this.#bindings, scope, () => Map.groupBy(this.scopeAt(scope).bindings, ({ name }) => name));
  }
}

/** Hashes the expressions that can be reached from one name, without positions. Another part's name ends the way. */
class Part {
  readonly #file: DescribedFile;
  readonly #mentions = new Set<string>();
  /** Numbered in the order in which they are reached, which edits elsewhere do not change. */
  readonly #numbers = new Map<Ref, number>();

  constructor(file: DescribedFile) {
    this.#file = file;
  }

  ofName(name: string, owner: CodeSymbol | undefined, bindings: Binding[]): SurfacePart {
    return this.#finish(name, [owner?.id, bindings.map((binding) => this.#binding(binding, Infinity))]);
  }

  ofClass({ name, id, parent }: CodeSymbol, { bases = [], typeParameters, bindings }: ScopeFacts): SurfacePart {
    // A class with one method types the parameters of a lambda that stands in for it.
    const [method, another] = bindings.filter(({ role }) => role === "function");
    const only = method && !another ? this.#binding(method, Infinity) : undefined;
    return this.#finish(name, [id, parent, typeParameters, this.#refs(bases), only]);
  }

  #finish(name: string, root: unknown): SurfacePart {
    const described = [root];
    for (const ref of this.#numbers.keys()) {
      if (this.#file.stepsLeft-- < 0) break;
      const expression = this.#file.facts.expressions[ref] as Expression;
      described.push(expression[0], this.#describe(expression));
    }
    return { defines: [name], mentions: [...this.#mentions], hash: digest(JSON.stringify(described)) };
  }

  #refs(refs: Ref[]): number[] {
    this.#file.stepsLeft -= refs.length;
    return refs.map((ref) => (ref < 0 ? ref : cached(this.#numbers, ref, () => this.#numbers.size)));
  }

  #describe(expression: Expression): unknown {
    switch (expression[0]) {
      case "name":
        return [expression[2], this.#candidates(expression[1], expression[3], expression[4])];
      case "member": {
        const [, of, name, want, scope] = expression;
        const last = name.slice(name.lastIndexOf(".") + 1);
        this.#mentions.add(last);
        const isDocumented = this.#file.facts.expressions[of]?.[1] === DOCUMENTED;
        return [this.#refs([of]), name, want, isDocumented && this.#candidates(last, scope, Infinity)];
      }
      case "definition":
        return this.#definition(this.#file.scopeAt(expression[1]));
      case "part":
      case "parameter":
        return [this.#refs([expression[1]]), expression.slice(2)];
      default:
        return expression.slice(1).map((item) => (typeof item === "string" ? item : this.#refs([item ?? []].flat())));
    }
  }

  #definition({ kind, symbol, typeParameters, parameters = [], returns }: ScopeFacts): unknown {
    const own = this.#file.symbolAt(symbol);
    if (kind === "type" && own) this.#mentions.add(own.name);
    return [kind, own?.id, typeParameters, this.#refs(parameters), this.#refs(returns === undefined ? [] : [returns])];
  }

  /** What `name` can mean at the offset `at`, scope by scope. */
  #candidates(name: string, innermost: number, at: number): unknown[] {
    const file = this.#file;
    const found: unknown[] = [name];
    this.#mentions.add(name);
    for (let id: number | undefined = innermost; id !== undefined; id = file.scopeAt(id).parent) {
      const { kind, opens } = file.scopeAt(id);
      const bindings = file.bindingsIn(id).get(name) ?? [];
      file.stepsLeft -= bindings.length;
      const described = bindings.map((one) => (kind === "module" ? reachOf(one, at) : this.#binding(one, at)));
      found.push([kind, described, opens?.map(([, from]) => from <= at)]);
    }
    return found;
  }

  #binding(binding: Binding, at: number): unknown[] {
    const { value, symbol, from: _from, until: _until, ...rest } = binding;
    const { id, kind } = this.#file.symbolAt(symbol) ?? {};
    return [rest, this.#refs([value]), id, kind, reachOf(binding, at)];
  }
}

/** An inner function sees a binding as from the end of the scope, so that counts beside the offset itself. */
const reachOf = ({ from, until }: Binding, at: number): boolean[] => [
  from === undefined,
  until === undefined,
  (from ?? 0) <= at,
  at <= (until ?? Infinity),
];
