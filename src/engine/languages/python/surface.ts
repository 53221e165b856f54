import { posix } from "node:path";
import { digest } from "../../base/digest.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { SurfacePart } from "../language.ts";
import type { Collector } from "../tree-sitter/extract/collector.ts";
import { type Binding, type Expression, type Facts, type Ref, type ScopeFacts, UNKNOWN } from "../tree-sitter/facts.ts";
import { cached } from "../tree-sitter/link/program.ts";
import { DOCUMENTED } from "./docstrings.ts";
import { MAKES_NAMES, PACKAGE_FILE, PROJECT_FILE } from "./rules.ts";

/** Parts repeat the expressions that they share. Past this many steps for each, the file gets one part for all. */
const MAX_STEPS_PER_EXPRESSION = 20;
/** Python calls these without naming them, so a change to one counts as a change to its class. */
const SPECIAL_METHOD = /^__\w+__$/;

/** The mark keeps a module's name apart from a member's. */
const asModule = (name: string): string => `${name}/`;
const modulesIn = (specifier: string): string[] => specifier.split(".").filter(Boolean).map(asModule);

/**
 * Python reaches another file's code only by name, so each name of the module and of its classes is a part of its own.
 * Nothing if describing them would cost too much.
 */
export function pythonSurface({ path, facts, list: { symbols } }: Collector, text: string): SurfacePart[] | undefined {
  const file = new DescribedFile(facts, symbols);
  const stem = posix.parse(path).name;

  const parts: SurfacePart[] = [
    // Counts only when the file comes or goes. A package offers it as a member.
    { defines: [stem, asModule(stem)], mentions: [], hash: "" },
    ...unlistedNames(path, facts, text),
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
      parts.push({ ...new Part(file).ofName(defines, owner, bindings), needsImport: true });
    }
    if (file.stepsLeft < 0) return undefined;
  }
  return parts;
}

/** A plain module has none. An `__init__` or `setup.py` also decides where the imports of other files start. */
function unlistedNames(path: string, { scopes, expressions }: Facts, text: string): SurfacePart[] {
  const wildcards = scopes.flatMap(({ opens = [] }) => opens.map(([module]) => String(expressions[module]?.[1])));
  const [setsRoots, makesNames] = [PACKAGE_FILE.test(path) || PROJECT_FILE.test(path), MAKES_NAMES.test(text)];
  if (wildcards.length === 0 && !setsRoots && !makesNames) return [];
  const mentions = wildcards.flatMap(modulesIn);
  return [{ defines: ["*"], mentions, hash: JSON.stringify([wildcards, makesNames]), needsImport: !setsRoots }];
}

class DescribedFile {
  readonly facts: Facts;
  stepsLeft: number;
  readonly #symbols: readonly CodeSymbol[];
  readonly #bindings = new Map<number, Map<string, Binding[]>>();

  constructor(facts: Facts, symbols: readonly CodeSymbol[]) {
    this.facts = facts;
    this.#symbols = symbols;
    this.stepsLeft = MAX_STEPS_PER_EXPRESSION * (facts.expressions.length + symbols.length);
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
      case "module":
        for (const module of modulesIn(expression[1])) this.#mentions.add(module);
        return expression[1];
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
    // One more parameter without a type changes nothing for a caller.
    const typed = parameters.slice(0, parameters.findLastIndex((type) => type !== UNKNOWN) + 1);
    return [kind, own?.id, typeParameters, this.#refs(typed), this.#refs(returns === undefined ? [] : [returns])];
  }

  /** What `name` can mean at the offset `at`, scope by scope. */
  #candidates(name: string, innermost: number, at: number): unknown[] {
    const file = this.#file;
    const found: unknown[] = [name];
    for (let id: number | undefined = innermost; id !== undefined; id = file.scopeAt(id).parent) {
      const { kind, opens } = file.scopeAt(id);
      const bindings = file.bindingsIn(id).get(name) ?? [];
      // A method does not see the names of its class.
      if ((bindings.length === 0 && !opens) || (kind === "type" && id !== innermost)) continue;
      file.stepsLeft -= bindings.length;
      // An import is followed, so that what is mentioned is the name that the other file defines.
      const isOwnPart = (binding: Binding) => kind === "module" && binding.role !== "import";
      if (opens || bindings.some(isOwnPart)) this.#mentions.add(name);
      const described = bindings.map((one) => (isOwnPart(one) ? reachOf(one, at) : this.#binding(one, at)));
      found.push([kind, id === innermost, described, opens?.map(([, from]) => from <= at)]);
      if (kind === "function" && bindings.length > 0) break;
    }
    return found;
  }

  #binding(binding: Binding, at: number): unknown[] {
    const { name, role, weak, temporary, value, symbol } = binding;
    const { id, kind } = this.#file.symbolAt(symbol) ?? {};
    return [name, role, weak, temporary, this.#refs([value]), id, kind, reachOf(binding, at)];
  }
}

/** Whether a binding holds at the offset, and at the end of its scope, from where an inner function sees it. */
const reachOf = ({ from, until }: Binding, at: number): string =>
  (from === undefined ? "-" : from <= at ? "<" : ">") + (until === undefined ? "-" : until < at ? "<" : ">");
