/** A class as rules see it: with the decorators and methods that it inherits. */
import type { Controller, Decorated, Decorator, FileContext } from "../../frameworks/api/routing.ts";
import type { Code, CodeOf } from "../../languages/api/routing/code.ts";
import { GivenArguments } from "./arguments.ts";
import type { ClassValue, Evaluator, FunctionValue } from "./evaluator.ts";
import { force, type Scope, written } from "./scope.ts";

type Declared = FunctionValue | ClassValue;

/** The class and its ancestors, nearest first. */
export function familyOf(value: ClassValue): ClassValue[] {
  const family = new Set([value]);
  for (const { bases } of family) for (const base of bases.map(force)) if (base.kind === "class") family.add(base);
  return [...family];
}

export class Classes {
  /** The classes that another inherits from. */
  readonly extended = new Set<Code>();
  readonly #evaluator: Evaluator;
  readonly #hasOverloads: boolean;

  constructor(evaluator: Evaluator, hasOverloads = false) {
    this.#evaluator = evaluator;
    this.#hasOverloads = hasOverloads;
  }

  controller(value: ClassValue, fileOf: (declared: Declared) => FileContext): Controller {
    const family = familyOf(value);
    const decorated = (declarations: Declared[]): Decorated => {
      const own = declarations[0] as Declared;
      const { name = "" } = own.code;
      return {
        name,
        handler: { symbol: this.#evaluator.modules.symbolOf(own), name },
        decorators: declarations.flatMap((declared, distance) => this.#decoratorsOf(declared, distance)),
        file: fileOf(own),
      };
    };
    const bases = family.flatMap((one) => one.bases.map(force));
    return {
      ...decorated(family),
      isAbstract: Boolean(value.code.isAbstract),
      isExtended: this.extended.has(value.code),
      libraryBases: bases.flatMap((base) => (base.kind === "unknown" && base.name) || []),
      methods: this.#methodsOf(family).map(decorated),
    };
  }

  /** Each method, followed by those that it overrides. */
  #methodsOf(family: ClassValue[]): FunctionValue[][] {
    const byName = new Map<string | undefined, FunctionValue[][]>();
    for (const { code, origin } of family) {
      for (const method of code.body) {
        if (method.kind !== "function") continue;
        const namesakes = byName.get(method.name) ?? [];
        byName.set(method.name, namesakes);
        const nearer = namesakes.filter((chain) => chain.at(-1)?.origin !== origin);
        const value: FunctionValue = { kind: "function", code: method, origin };
        const chain = this.#hasOverloads ? overriderOf(method, nearer) : nearer[0];
        if (chain) chain.push(value);
        else namesakes.push([value]);
      }
    }
    return [...byName.values()].flat();
  }

  #decoratorsOf({ code, origin }: Declared, distance: number): Decorator[] {
    const scope = { ...(origin as Scope), isActive: false };
    return (code.decorators ?? []).map((decorator) => {
      const callee = decorator.kind === "call" ? decorator.callee : decorator;
      const args = new GivenArguments(this.#evaluator, decorator.kind === "call" ? decorator.args : [], scope);
      const name = callee.kind === "name" || callee.kind === "member" ? callee.name.replace(/.*\./, "") : "";
      return { ...args.forRules(), name, written: written(scope, callee), distance };
    });
  }
}

/** Types decide between overloads, but cannot be required to agree: a base may have a type parameter in their place. */
function overriderOf({ parameters }: CodeOf<"function">, chains: FunctionValue[][]): FunctionValue[] | undefined {
  const fitting = chains.filter(([first]) => first?.code.parameters.length === parameters.length);
  const hasSameTypes = ([first]: FunctionValue[]) =>
    parameters.every(({ text }, index) => text === first?.code.parameters[index]?.text);
  return fitting.find(hasSameTypes) ?? (fitting.length === 1 ? fitting[0] : undefined);
}
