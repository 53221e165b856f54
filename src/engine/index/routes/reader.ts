/** Applies the rules of a language's frameworks to the calls and classes that the evaluator meets. */

import type { WebFramework } from "../../frameworks/api/framework.ts";
import type { Router, Rule, Value } from "../../frameworks/api/routing.ts";
import type { CodeOf } from "../../languages/api/routing/code.ts";
import { GivenArguments } from "./arguments.ts";
import { familyOf } from "./classes.ts";
import { type CallSite, Contexts } from "./contexts.ts";
import { type ClassValue, Evaluator, type FunctionValue, NO_NAMES } from "./evaluator.ts";
import type { Setting } from "./modules.ts";
import type { RouteTable } from "./route.ts";
import { force, holdsRouter, lazy, peek, placeOf, type Scope, unknown, written } from "./scope.ts";
import { type Mount, Table } from "./table.ts";

const ADDS_TO_LIST = /^(append|extend|insert|push|unshift)$/;

interface Match {
  framework: WebFramework;
  rule: Rule;
  router?: Router;
}

const methodRule = ({ routes: { methods } }: WebFramework, name: string) =>
  methods && Object.hasOwn(methods, name) ? methods[name] : undefined;

export class RouteReader {
  readonly #setting: Setting;
  readonly #frameworks: WebFramework[];
  readonly #evaluator: Evaluator;
  readonly #evidence: ReadonlyMap<WebFramework, string[]>;
  readonly #classes: ClassValue[] = [];
  readonly #table = new Table();
  readonly #contexts: Contexts;
  /** The functions that have added routes. With other arguments they may add others. */
  readonly #declaring = new Set<CodeOf<"function">>();

  /** Those that have mounted one of their arguments. */
  readonly #mounting = new Set<FunctionValue>();

  /** `evidence` holds the files that show each framework to be in use. */
  constructor(setting: Setting, evidence: ReadonlyMap<WebFramework, string[]>) {
    this.#setting = setting;
    this.#evidence = evidence;
    this.#frameworks = [...evidence.keys()];
    this.#evaluator = new Evaluator(setting, {
      call: (code, scope, decorated) => this.#call(code, scope, decorated),
      defined: (value) => this.#classes.push(value),
    });
    this.#contexts = new Contexts(setting, this.#evaluator, this.#table);
  }

  read(): RouteTable {
    const evaluator = this.#evaluator;
    const { gaps, seeds } = this.#setting;
    for (const path of seeds) evaluator.modules.load(path);
    // Factories, `main` and callbacks are called from outside the project.
    for (const [code, value] of evaluator.functions) {
      const origin = value.origin as Scope;
      if (!evaluator.called.has(code))
        gaps.attempt(placeOf(origin, code), () =>
          this.#watching(value, [], () =>
            evaluator.invoke(value, [], NO_NAMES, { ...origin, trial: code, callers: [] }),
          ),
        );
    }
    for (const [framework, paths] of this.#evidence) {
      for (const path of paths)
        gaps.attempt(path, () => framework.routes.file?.(this.#contexts.ofFile(framework, path)));
    }
    this.#readControllers();
    return { routes: this.#table.routes(evaluator.called, gaps), notes: [...this.#table.notes, ...gaps.notes()] };
  }

  /** After `read`: the files that call a function of the project to mount a router. */
  get mountingFiles(): string[] {
    const { modules } = this.#evaluator;
    const ids = new Set(this.#mounting.values().map((value) => modules.symbolOf(value)?.id));
    return [...ids].flatMap((id) => (id ? this.#setting.inputs.callersOf(id) : []));
  }

  /** Runs `invoke`, and notes whether the function mounts what it is given. */
  #watching<Result>(callee: Value, given: Value[], invoke: () => Result): Result {
    const before = this.#table.mounts.length;
    const result = invoke();
    const isGiven = ({ given: child, takesAny }: Mount) => takesAny || given.some((one) => peek(one) === child);
    if (
      callee.kind === "function" &&
      callee.code.parameters.length > 0 &&
      this.#table.mounts.slice(before).some(isGiven)
    )
      this.#mounting.add(callee);
    return result;
  }

  #call(code: CodeOf<"call">, scope: Scope, decorated?: FunctionValue): Value {
    const evaluator = this.#evaluator;
    const { callee } = code;
    const owner = callee.kind === "member" ? evaluator.evaluate(callee.owner, scope) : undefined;
    const target =
      owner && callee.kind === "member" ? evaluator.member(owner, callee, scope) : evaluator.evaluate(callee, scope);
    const name = callee.kind === "member" || callee.kind === "name" ? callee.name : "";
    const args = new GivenArguments(evaluator, code.args, scope);
    const site: CallSite = { code, scope, name, owner, target, args, decorated };
    const result = lazy(() => {
      const match = this.#match(site);
      const made = match ? match.rule(this.#contexts.ofCall(match.framework, site, match.router)) : this.#invoke(site);
      const receiver = owner && force(owner);
      // Configuring a router, as in `.layer(...)`, gives it back.
      if (!made && receiver?.kind === "router" && this.#setting.routing.chainsCalls) return receiver;
      const wrapped = !match && this.#setting.routing.wrapsRouters ? wrappedRouter(args, made) : undefined;
      if (wrapped) return wrapped;
      const called = force(target);
      return made ?? unknown(written(scope, code), `${called.kind === "unknown" ? called.name : ""}()`);
    });
    const list = owner && peek(owner);
    if (list?.kind === "list" && ADDS_TO_LIST.test(name))
      list.items.push(...args.positional.slice(name === "insert" ? 1 : 0));
    else if (owner && scope.isActive && name === "forEach") {
      for (const item of evaluator.elements(owner, scope))
        evaluator.invoke(force(args.positional[0] ?? owner), item ? [item] : [], NO_NAMES, scope);
    } else if (scope.isActive && this.#mayMatter(site)) force(result);
    return result;
  }

  #invoke({ target, owner, args, scope }: CallSite): Value | undefined {
    const callee = force(target);
    const sizeOf = ({ declared, mounts }: Table) => declared.length + mounts.length;
    const before = sizeOf(this.#table);
    const given = this.#withReceiver(target, owner, args);
    const made = this.#watching(callee, given, () => this.#evaluator.invoke(callee, given, args.named, scope));
    if (callee.kind === "function" && sizeOf(this.#table) > before) this.#declaring.add(callee.code);
    return made;
  }

  /** An extension method takes its receiver as the first argument. */
  #withReceiver(target: Value, owner: Value | undefined, { positional }: GivenArguments): Value[] {
    const callee = force(target);
    const extendsOwner = owner && callee.kind === "function" && callee.code.extendsReceiver;
    return extendsOwner ? [owner, ...positional] : positional;
  }

  /** Whether to look at a call now. Following every call would read the whole project. */
  #mayMatter({ code, name, owner, target, args, scope }: CallSite): boolean {
    const { modules, called } = this.#evaluator;
    if ([owner, ...args.positional, ...args.named.values()].some((value) => value && holdsRouter(value))) return true;
    if (owner && this.#frameworks.some((framework) => methodRule(framework, name))) return true;
    const symbol = modules.boundTo(code.callee, scope);
    const isLocal = peek(target).kind !== "lazy" || (symbol && this.#setting.seeds.has(symbol.file));
    const isLibrary =
      !symbol &&
      (!owner || /^[A-Z]/.test(name) || code.callee.kind !== "member" || code.callee.owner.kind === "import");
    if (!isLocal && !isLibrary)
      return this.#functionRule(written(scope, code.callee).replace(/::|->/g, ".")) !== undefined;
    const callee = force(target);
    if (callee.kind === "unknown") return this.#functionRule(callee.name) !== undefined;
    if (!isLocal || callee.kind !== "function") return Boolean(isLocal);
    return !called.has(callee.code) || (code.args.length > 0 && this.#declaring.has(callee.code));
  }

  #functionRule(name: string): Match | undefined {
    for (const framework of this.#frameworks) {
      const rule = framework.routes.functions?.find((one) => one.name.test(name))?.rule;
      if (rule) return { framework, rule };
    }
    return undefined;
  }

  #match({ name, owner, target, args, decorated }: CallSite): Match | undefined {
    const receiver = owner && force(owner);
    if (receiver?.kind === "router") {
      const rule = methodRule(receiver.framework, name);
      return rule && { framework: receiver.framework, rule, router: receiver };
    }
    const callee = force(target);
    // The project's subclass of a framework's router is made like one.
    const library = callee.kind === "class" ? callee.bases.map(force)[0] : callee;
    const match = library?.kind === "unknown" ? this.#functionRule(library.name) : undefined;
    if (match || callee.kind !== "unknown" || !receiver) return match;
    const decoratesPath = decorated && args.forRules().text(0)?.startsWith("/");
    for (const framework of this.#frameworks) {
      const looks = receiver.kind === "unknown" ? framework.routes.routerNames?.exec(receiver.name) : undefined;
      const rule = (looks || decoratesPath) && methodRule(framework, name);
      const isRoot = Boolean(looks?.groups?.root);
      if (rule) return { framework, rule, router: { kind: "router", framework, prefix: "", isRoot } };
    }
    return undefined;
  }

  #readControllers(): void {
    const frameworks = this.#frameworks.filter(({ routes }) => routes.controller);
    if (frameworks.length === 0) return;
    const forEachClass = (work: (value: ClassValue) => void) => {
      for (const value of this.#classes)
        this.#setting.gaps.attempt(placeOf(value.origin as Scope, value.code), () => work(value));
    };
    forEachClass((value) => {
      for (const { code } of familyOf(value).slice(1)) this.#contexts.classes.extended.add(code);
    });
    for (const framework of frameworks)
      forEachClass((value) => framework.routes.controller?.(this.#contexts.ofClass(framework, value)));
  }
}

/** The one router among the arguments of a call that gives a function, or something unknown. */
function wrappedRouter({ positional }: GivenArguments, made: Value | undefined): Value | undefined {
  const [router, another] = positional.map(force).filter(({ kind }) => kind === "router");
  if (!router || another) return undefined;
  return /^(unknown|function)$/.test(made ? force(made).kind : "unknown") ? router : undefined;
}
