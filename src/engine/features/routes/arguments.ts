/** The arguments of a call or decorator, as rules ask for them. */

import type { Argument, Arguments, Handler, Value } from "../../frameworks/api/routing.ts";
import type { Code } from "../../languages/api/routing/code.ts";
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
    return value && this.#handlerOf(value, this.#codes.get(value));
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
  #handlerOf(given: Value, code: Code | undefined): Handler {
    const [{ modules }, scope] = [this.#evaluator, this.#scope];
    if (code?.kind === "list") return this.#within(code.items.at(-1)) ?? { name: written(scope, code) };
    if (code?.kind === "call") {
      const { callee, args } = code;
      const made = callee.kind === "member" ? this.#within(callee.owner) : undefined;
      if (made?.symbol?.kind === "class" && !modules.boundTo(callee, scope)) return made;
      const wrapped = args.filter(({ kind }) => kind !== "pair").map((arg) => this.#within(arg));
      const inner = wrapped.findLast(
        (one) => one && (!one.name || /^(function|method|class)$/.test(one.symbol?.kind ?? "")),
      );
      return inner ?? { symbol: modules.boundTo(callee, scope), name: written(scope, code) };
    }
    const bound = code && modules.boundTo(code, scope);
    if (bound && bound.kind !== "variable") return { symbol: bound, name: bound.name };
    const value = force(given);
    if (value.kind === "text") return { name: value.value };
    const symbol = bound ?? modules.symbolOf(value);
    if (!symbol && value.kind === "function" && (code ?? value.code).kind === "function") return {};
    return { symbol, name: code ? written(scope, code) : (symbol?.name ?? textOf(value)) };
  }

  #within(code: Code | undefined): Handler | undefined {
    // Inactive, so that looking at an argument again declares nothing twice.
    return code && this.#handlerOf(this.#evaluator.evaluate(code, { ...this.#scope, isActive: false }), code);
  }
}
