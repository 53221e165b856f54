/** Loads files on demand, and finds the value behind an import, a member or a symbol of the graph. */

import { basename } from "node:path";
import { LineMap } from "../../base/line-map.ts";
import type { Span } from "../../base/spans.ts";
import type { Code, CodeOf } from "../../languages/api/routing/code.ts";
import type { ReadCode, Routing, Value } from "../../languages/api/routing/framework.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { Bindings } from "./bindings.ts";
import type { Gaps } from "./gaps.ts";
import { budgetFor, force, type Scope, unknown } from "./scope.ts";
import { sourceOf } from "./sources.ts";

const EMPTY = { text: "", lines: new LineMap(""), code: [] };

/** The files of one language that routes are read from. */
export interface Setting {
  project: Project;
  bindings: Bindings;
  gaps: Gaps;
  routing: Routing;
  read: ReadCode;
  constructorNames: string[];
  /** The files that may declare routes. Others are read only for their values. */
  seeds: ReadonlySet<string>;
  isReadable(path: string): boolean;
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
    const { project, read, seeds, gaps } = this.#setting;
    const source = gaps.attempt(path, () => sourceOf(project, path, read)) ?? EMPTY;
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
    const path = this.#setting.routing.findModule?.(module, from, this.#setting.project);
    return path === undefined ? undefined : { kind: "module", path };
  }

  imported({ module, asValue, start }: CodeOf<"import">, scope: Scope): Value {
    const { bindings, routing, isReadable } = this.#setting;
    const files = routing.findModule ? [] : bindings.importedFiles(scope.path, scope.source.lines.lineAt(start));
    const meant =
      files.length > 1 ? files.filter((file) => file.includes(basename(module).replace(/\.\w+$/, ""))) : files;
    const found: Value | undefined =
      meant.length === 1 && isReadable(meant[0] as string)
        ? { kind: "module", path: meant[0] as string }
        : this.find(module, scope.path);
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
    if (owner.kind === "router") return owner.framework.routerFields?.includes(name) ? owner : undefined;
    if (owner.kind === "class") {
      const inherited = () => owner.bases.flatMap((base) => this.member(base, name, depth + 1) ?? [])[0];
      return (owner.origin as Scope).variables.get(name) ?? inherited();
    }
    if (owner.kind !== "module") return undefined;
    const { routing, isReadable } = this.#setting;
    const variables = isReadable(owner.path) ? this.load(owner.path).variables : new Map<string, Value>();
    const own = variables.get(name);
    const submodule = routing.hasSubmodules ? this.find(`${owner.path}:${name}`, owner.path) : undefined;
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
    if (!this.#setting.isReadable(symbol.file)) return undefined;
    this.load(symbol.file);
    const candidates = this.#declared.get(`${symbol.file}#${symbol.name}`);
    return candidates?.find(({ start, end }) => start < symbol.end && symbol.start < end)?.value;
  }

  /** The symbol that the graph binds a name or a member to. */
  boundTo(code: Code, scope: Scope): CodeSymbol | undefined {
    if (code.kind !== "name" && code.kind !== "member") return undefined;
    return this.#setting.bindings.symbolAt(scope, code.name, code.end);
  }

  /** The symbol of a function or class. One written as an argument has none. */
  symbolOf(value: Value): CodeSymbol | undefined {
    if (value.kind !== "function" && value.kind !== "class") return value.kind === "unknown" ? value.symbol : undefined;
    const { name, start, end } = value.code;
    const symbols = this.#setting.project.symbolsIn((value.origin as Scope).path);
    return symbols.find((symbol) => symbol.name === name && start < symbol.end && symbol.start < end);
  }
}
