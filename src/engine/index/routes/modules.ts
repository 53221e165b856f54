/** Loads files on demand, and finds the value behind an import, a member or a symbol of the graph. */

import type { Span } from "../../base/spans.ts";
import type { Value } from "../../frameworks/api/routing.ts";
import type { Code, CodeOf } from "../../languages/api/routing/code.ts";
import type { ReadCode, Routing } from "../../languages/api/routing/routing.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Gaps } from "./gaps.ts";
import type { Inputs } from "./inputs.ts";
import { budgetFor, force, peek, type Scope, unknown } from "./scope.ts";
import { NO_SOURCE, sourceOf } from "./sources.ts";

/** The files of one link group that routes are read from. */
export interface Setting {
  inputs: Inputs;
  gaps: Gaps;
  routing: Omit<Routing, "loadReader">;
  /** Nothing for a file that is not there, or that this group cannot read. */
  readerOf(path: string): ReadCode | undefined;
  constructorNames: string[];
  /** The files that may declare routes. Others are read only for their values. */
  seeds: ReadonlySet<string>;
}

export class Modules {
  readonly #setting: Setting;
  readonly #run: (code: Code[], scope: Scope) => void;
  readonly #scopes = new Map<string, Scope>();
  readonly #declared = new Map<string, (Span & { value: Value })[]>();

  constructor(setting: Setting, run: (code: Code[], scope: Scope) => void) {
    this.#setting = setting;
    this.#run = run;
  }

  load(path: string): Scope {
    const known = this.#scopes.get(path);
    if (known) return known;
    const { inputs, readerOf, seeds, gaps } = this.#setting;
    const read = readerOf(path);
    const source = (read && gaps.attempt(path, () => sourceOf(path, inputs.read(path), read))) ?? NO_SOURCE;
    const scope: Scope = {
      path,
      source,
      callers: [],
      budget: budgetFor(source.text.length),
      variables: new Map(),
      isActive: seeds.has(path),
    };
    this.#scopes.set(path, scope);
    this.#run(scope.source.code, scope);
    return scope;
  }

  find(module: string, from: string): Value | undefined {
    const path = this.#setting.inputs.module(module, from);
    return path === undefined ? undefined : { kind: "module", path };
  }

  imported({ module, asValue }: CodeOf<"import">, scope: Scope): Value {
    const { routing } = this.#setting;
    const found = this.find(module, scope.path);
    if (!found) return unknown(module, module);
    return (asValue && routing.wholeExport && this.member(found, routing.wholeExport)) || found;
  }

  member(given: Value, name: string, depth = 0): Value | undefined {
    const owner = force(given);
    if (depth > 20) return undefined;
    if (owner.kind === "record") {
      const found = owner.fields.get(name) ?? (owner.type && this.member(owner.type, name, depth + 1));
      return found?.kind === "function" ? { ...found, self: owner } : found;
    }
    if (owner.kind === "router") return owner.framework.routes.routerFields?.includes(name) ? owner : undefined;
    if (owner.kind === "class") {
      const inherited = () => owner.bases.flatMap((base) => this.member(base, name, depth + 1) ?? [])[0];
      return (owner.origin as Scope).variables.get(name) ?? inherited();
    }
    if (owner.kind !== "module") return undefined;
    const { routing, inputs } = this.#setting;
    const { variables } = this.load(owner.path);
    const own = variables.get(name);
    const inner = inputs.submodule(owner.path, name);
    const submodule: Value | undefined = inner === undefined ? undefined : { kind: "module", path: inner };
    if (own && !(submodule && force(own).kind === "unknown")) return own;
    const others = [routing.wholeExport, ...variables.keys().filter((key) => key.startsWith("*"))];
    const through = (key?: string) => {
      const other = key === undefined ? undefined : variables.get(key);
      return (other && this.member(other, name, depth + 1)) ?? [];
    };
    return submodule ?? others.flatMap(through)[0];
  }

  remember(scope: Scope, name: string, { start, end }: Span, value: Value): void {
    const key = `${scope.path}#${name}`;
    const others = this.#declared.get(key)?.filter((other) => other.start !== start) ?? [];
    this.#declared.set(key, [...others, { start, end, value }]);
  }

  valueOf(symbol: CodeSymbol): Value | undefined {
    this.load(symbol.file);
    const candidates = this.#declared.get(`${symbol.file}#${symbol.name}`);
    return candidates?.find(({ start, end }) => start < symbol.end && symbol.start < end)?.value;
  }

  /** The symbol that the graph binds a name or a member to. */
  boundTo(code: Code, scope: Scope): CodeSymbol | undefined {
    if (code.kind !== "name" && code.kind !== "member") return undefined;
    return this.#setting.inputs.symbolAt(scope, code.name, code.end);
  }

  /** The symbol behind a name that the file exports, or else the file's own. */
  exported(path: string, name: string): CodeSymbol | undefined {
    const { inputs } = this.#setting;
    const value = this.member({ kind: "module", path }, name);
    const own = inputs.symbolsIn(path).find((symbol) => symbol.parent === path && symbol.name === name);
    if (!value || own?.exported === false) return undefined;
    const found = this.symbolOf(own ? peek(value) : force(value));
    // What a wrapper returns is shared by all that it wraps.
    return (found?.parent === found?.file ? found : undefined) ?? own ?? inputs.symbol(path);
  }

  /** The symbol of a function or class. One without a name has a symbol only as an inline handler. */
  symbolOf(value: Value): CodeSymbol | undefined {
    if (value.kind !== "function" && value.kind !== "class") return value.kind === "unknown" ? value.symbol : undefined;
    const { name, start, end } = value.code;
    const symbols = this.#setting.inputs.symbolsIn((value.origin as Scope).path);
    if (name === undefined) return symbols.find((symbol) => symbol.start === start && symbol.end === end);
    return symbols.find((symbol) => symbol.name === name && start < symbol.end && symbol.start < end);
  }
}
