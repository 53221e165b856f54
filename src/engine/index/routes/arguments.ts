/** The arguments of a call or decorator, as rules ask for them. */

import type { Argument, Arguments, Handler, Value } from "../../frameworks/api/routing.ts";
import type { Code } from "../../languages/api/routing/code.ts";
import { type CodeSymbol, isCallable } from "../../model/graph.ts";
import type { Evaluator } from "./evaluator.ts";
import { force, itemsOf, type Scope, textOf, written } from "./scope.ts";

export class GivenArguments {
  readonly positional: Value[] = [];
  readonly named = new Map<string, Value>();
  readonly #codes = new Map<Value, Code>();
  readonly #evaluator: Evaluator;
  readonly #scope: Scope;

  constructor(evaluator: Evaluator, args: Code[], scope: Scope) {
    this.#evaluator = evaluator;
    this.#scope = scope;
    for (const code of args) {
      const value = evaluator.evaluate(code, scope);
      this.#codes.set(value, code.kind === "pair" ? code.value : code);
      if (code.kind === "pair") this.named.set(code.key, value);
      else this.positional.push(value);
    }
  }

  forRules(): Arguments {
    const read =
      <Result>(convert: (value: Value) => Result) =>
      (...choices: Argument[]) => {
        const value = this.#find(choices);
        return value && convert(value);
      };
    const texts = read((value) => itemsOf(value).map(textOf));
    return { count: this.positional.length, value: read(force), text: read(textOf), texts };
  }

  handler(choices: Argument[]): Handler | undefined {
    const value = this.#find(choices);
    return value && this.#handlerOf(value, this.#codes.get(value), this.#scope);
  }

  #find(choices: Argument[]): Value | undefined {
    for (const choice of choices) {
      const found =
        typeof choice === "number" ? this.positional.at(choice) : (this.named.get(choice) ?? this.#option(choice));
      if (found) return found;
    }
    return undefined;
  }

  #option(name: string): Value | undefined {
    const records = this.positional.map(force).filter((value) => value.kind === "record" && !value.type);
    return records.map((record) => this.#evaluator.modules.member(record, name)).find(Boolean);
  }

  /** `guarded(views.read)`, `View.as_view()` and `[check, read]` all lead to the code that answers. */
  #handlerOf(given: Value, code: Code | undefined, scope: Scope, isInner = false): Handler {
    const { modules, calls } = this.#evaluator;
    // Inactive, so that looking at an argument again declares nothing twice.
    const within = (inner: Code | undefined) =>
      inner && this.#handlerOf(this.#evaluator.evaluate(inner, { ...scope, isActive: false }), inner, scope, true);
    if (code?.kind === "list") return within(code.items.at(-1)) ?? { name: written(scope, code) };
    if (code?.kind === "call") {
      const { callee, args } = code;
      const made = callee.kind === "member" ? within(callee.owner) : undefined;
      if (made?.symbol?.kind === "class" && !modules.boundTo(callee, scope)) return made;
      const wrapped = args.filter(({ kind }) => kind !== "pair").map(within);
      const inner = wrapped.findLast((one) => one && (!one.name || isCode(one.symbol)));
      return inner ?? { symbol: modules.boundTo(callee, scope), name: written(scope, code) };
    }
    const bound = code && modules.boundTo(code, scope);
    if (bound && bound.kind !== "variable") return { symbol: bound, name: bound.name };
    const value = force(given);
    if (value.kind === "text") return { name: value.value };
    // A local that holds the function which a call made is as good as that call.
    const isFunction = value.kind === "function" || (value.kind === "unknown" && !isInner);
    const call = !bound && isFunction ? calls.get(given) : undefined;
    const symbol = bound ?? modules.symbolOf(value) ?? (call && this.#handlerOf(given, call.code, call.scope).symbol);
    if (!symbol && value.kind === "function" && (code ?? value.code).kind === "function") return {};
    return { symbol, name: code ? written(scope, code) : (symbol?.name ?? textOf(value)) };
  }
}

const isCode = (symbol: CodeSymbol | undefined) => isCallable(symbol) || symbol?.kind === "class";
