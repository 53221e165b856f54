/**
 * Follows routers and strings through a program without running it:
 *
 *     const api = Router();  app.use(PREFIX + "/v1", api);  addUsers(api);
 *
 * Every branch is taken, and a value is worked out only when a route needs it.
 */
import { cached } from "../../base/cached.ts";
import type { Value } from "../../frameworks/api/routing.ts";
import type { Code, CodeOf } from "../../languages/api/routing/code.ts";
import { type Gaps, TOO_DEEP } from "./gaps.ts";
import { Modules, type Setting } from "./modules.ts";
import {
  budgetFor,
  eitherOf,
  force,
  holderOf,
  holdsRouter,
  inside,
  lazy,
  peek,
  placeOf,
  type Scope,
  sumOf,
  unknown,
  written,
} from "./scope.ts";

const MAX_CALL_DEPTH = 24;

export const NO_NAMES: ReadonlyMap<string, Value> = new Map();

export type ClassValue = Extract<Value, { kind: "class" }>;
export type FunctionValue = Extract<Value, { kind: "function" }>;

/** Where frameworks come in. */
export interface Hooks {
  call(code: CodeOf<"call">, scope: Scope, decorated?: FunctionValue): Value;
  defined(value: ClassValue): void;
}

export class Evaluator {
  readonly modules: Modules;
  /** The functions of active code, in the order met. */
  readonly functions = new Map<Code, FunctionValue>();
  /** The functions of which a call was followed. */
  readonly called = new Set<Code>();
  /** The call that gave a value. */
  readonly calls = new WeakMap<Value, { code: Code; scope: Scope }>();
  readonly #hooks: Hooks;
  readonly #constructors: string[];
  readonly #gaps: Gaps;
  readonly #budgets = new Map<Code, Scope["budget"]>();

  constructor(setting: Setting, hooks: Hooks) {
    this.#hooks = hooks;
    this.#gaps = setting.gaps;
    this.#constructors = setting.constructorNames;
    this.modules = new Modules(setting, (code, scope) => this.run(code, scope));
  }

  /** Functions first, since most languages let a call precede the declaration. */
  run(body: Code[], scope: Scope): void {
    const isHoisted = (code: Code) => code.kind === "function" && !code.decorators?.length;
    for (const code of [...body.filter(isHoisted), ...body.filter((code) => !isHoisted(code))])
      this.#gaps.attempt(scope.path, () => this.evaluate(code, scope));
  }

  evaluate(code: Code, scope: Scope): Value {
    const opaque = () => unknown(written(scope, code));
    if (scope.budget.steps-- === 0) this.#gaps.add(placeOf(scope, code), TOO_DEEP);
    if (scope.budget.steps < 0) return opaque();
    switch (code.kind) {
      case "text":
        return code;
      case "sum": {
        const parts = code.parts.map((part) => this.evaluate(part, scope));
        return lazy(() => sumOf(parts));
      }
      case "name":
        return holderOf(scope, code.name)?.variables.get(code.name) ?? lazy(() => this.#unbound(code, scope));
      case "member":
        return this.member(this.evaluate(code.owner, scope), code, scope);
      case "call": {
        const result = this.#hooks.call(code, scope);
        this.calls.set(result, { code, scope });
        return result;
      }
      case "pair":
      case "spread":
        return this.evaluate(code.value, scope);
      case "list":
        return { kind: "list", items: code.items.map((item) => this.evaluate(item, scope)) };
      case "record":
        return this.#record(code, scope);
      case "function":
        return this.#function(code, scope);
      case "class": {
        const origin = inside(scope);
        const bases = (code.bases ?? []).map((base) => this.evaluate(base, scope));
        const value = { kind: "class" as const, code, origin, bases };
        this.#bind(code.name, value, code, scope);
        this.run(code.body, origin);
        if (!scope.isActive) return value;
        this.#hooks.defined(value);
        for (const decorator of code.decorators ?? []) if (decorator.kind === "call") this.run(decorator.args, scope);
        return value;
      }
      case "assign":
        return this.#assign(code.target, this.evaluate(code.value, scope), code, scope);
      case "import":
        return lazy(() => this.modules.imported(code, scope));
      case "return":
        scope.returned?.push(this.evaluate(code.value, scope));
        return opaque();
      case "loop":
        this.#loop(code, scope);
        return opaque();
      case "other": {
        const here = code.hasScope ? inside(scope) : scope;
        this.run(code.parts, code.isConditional ? { ...here, isConditional: true } : here);
        return opaque();
      }
    }
  }

  #loop(code: CodeOf<"loop">, scope: Scope): void {
    const given = this.evaluate(code.list, scope);
    const record = code.key && scope.isActive ? force(given) : undefined;
    const fields = record?.kind === "record" && record.fields.size > 0 ? record.fields : undefined;
    const keys = [...(fields?.keys() ?? [])];
    for (const [index, item] of (fields ? [...fields.values()] : this.elements(given, scope)).entries()) {
      if (scope.budget.steps < 0) break;
      const turn = inside(scope, { isConditional: true });
      const declare = (target: Code, value: Value | undefined) =>
        this.#assign(target, value ?? unknown(written(scope, target)), { ...code, declares: true }, turn);
      if (code.key) declare(code.key, fields && { kind: "text", value: keys[index] as string });
      declare(code.target, item);
      this.run(code.body, turn);
    }
  }

  /** What a loop runs over: the items if they are known, else one turn with nothing. */
  elements(given: Value, scope: Scope): (Value | undefined)[] {
    const list = scope.isActive ? force(given) : peek(given);
    return list.kind === "list" && list.items.length > 0 ? [...list.items] : [undefined];
  }

  member(given: Value, code: CodeOf<"member">, scope: Scope): Value {
    const known = peek(given);
    const field = known.kind === "record" ? known.fields.get(code.name) : undefined;
    if (field && field.kind !== "function") return field;
    return lazy(() => {
      const owner = force(given);
      const found = this.modules.member(owner, code.name);
      if (found) return found;
      const value = force(this.#bound(code, scope, `${owner.kind === "unknown" ? owner.name : ""}.${code.name}`));
      return value.kind === "function" ? { ...value, self: owner } : value;
    });
  }

  /** Calls a function or makes an instance. `caller` decides what counts as the present router. */
  invoke(callee: Value, args: Value[], named: ReadonlyMap<string, Value>, caller: Scope): Value | undefined {
    if (callee.kind === "class") {
      const self: Value = { kind: "record", fields: new Map(), type: callee };
      const [create] = this.#constructors.flatMap((name) => this.modules.member(self, name) ?? []);
      if (create) this.invoke(force(create), args, named, caller);
      return self;
    }
    if (callee.kind !== "function") return undefined;
    const { code, origin, self } = callee;
    const isRecursive = caller.callers.includes(code);
    if (isRecursive || caller.callers.length >= MAX_CALL_DEPTH) {
      // Any other call only gives a value, which shows as unreadable where a route needs it.
      if ([self, ...args, ...named.values()].some((value) => value && holdsRouter(value)))
        this.#gaps.add(
          placeOf(origin as Scope, code),
          isRecursive ? "a function that calls itself is followed once" : TOO_DEEP,
        );
      return undefined;
    }
    if (caller.trial !== code) this.called.add(code);
    const returned: Value[] = [];
    const scope = inside(origin as Scope, {
      isActive: true,
      isConditional: false,
      trial: caller.trial,
      router: caller.router,
      returned,
      callers: [...caller.callers, code],
      budget: cached(this.#budgets, code, () => budgetFor(code.end - code.start)),
    });
    if (code.self) scope.variables.set(code.self, self ?? { kind: "record", fields: new Map() });
    for (const [index, { name, text }] of code.parameters.entries())
      scope.variables.set(name, named.get(name) ?? args[index] ?? { kind: "unknown", name: `(${text})`, text: name });
    this.run(code.body, scope);
    return returned.length > 0
      ? lazy(() => returned.reduce((a, b) => eitherOf(a, b, `${code.name ?? "function"}()`)))
      : undefined;
  }

  #unbound(code: CodeOf<"name">, scope: Scope): Value {
    const top = this.modules.load(scope.path);
    const later = holderOf(scope, code.name)?.variables.get(code.name);
    const starred = top.variables.keys().filter((key) => key.startsWith("*"));
    const found =
      later ?? starred.map((key) => this.modules.member(top.variables.get(key) as Value, code.name)).find(Boolean);
    return found ?? this.#bound(code, scope, code.name);
  }

  #bound(code: Code, scope: Scope, name: string): Value {
    const symbol = this.modules.boundTo(code, scope);
    return (symbol && this.modules.valueOf(symbol)) ?? { kind: "unknown", name, text: written(scope, code), symbol };
  }

  #record({ items }: CodeOf<"record">, scope: Scope): Value {
    const fields = new Map<string, Value>();
    for (const item of items) {
      const value = this.evaluate(item, scope);
      const spread = item.kind === "spread" && scope.isActive ? force(value) : undefined;
      if (item.kind === "pair") fields.set(item.key, value);
      else if (spread?.kind === "record") for (const [key, field] of spread.fields) fields.set(key, field);
    }
    return { kind: "record", fields };
  }

  #function(code: CodeOf<"function">, scope: Scope): Value {
    const value: FunctionValue = { kind: "function", code, origin: scope };
    if (code.name && code.isMember) this.modules.remember(scope, code.name, code, value);
    else if (code.name) this.#bind(code.name, value, code, scope);
    if (!scope.isActive) return value;
    this.functions.set(code, value);
    for (const decorator of code.decorators ?? [])
      if (decorator.kind === "call") this.#hooks.call(decorator, scope, value);
    return value;
  }

  #bind(name: string, value: Value, code: Code, scope: Scope): void {
    scope.variables.set(name, value);
    if (!scope.returned) this.modules.remember(scope, name, code, value);
  }

  #assign(target: Code, value: Value, code: Code & { declares?: boolean }, scope: Scope): Value {
    if (target.kind === "name") {
      const holder = (!code.declares && holderOf(scope, target.name)) || scope;
      const before = holder.variables.get(target.name);
      const isDoubtful = before && (scope.isConditional || holder.returned !== scope.returned);
      this.#bind(target.name, isDoubtful ? lazy(() => eitherOf(before, value, target.name)) : value, code, holder);
    } else if (target.kind === "member") {
      const owner = peek(this.evaluate(target.owner, scope));
      if (owner.kind === "record") owner.fields.set(target.name, value);
      else if (owner.kind === "class") {
        const { variables } = owner.origin as Scope;
        const before = variables.get(target.name);
        variables.set(target.name, before ? lazy(() => eitherOf(before, value, target.name)) : value);
      }
    } else if (target.kind === "record" || target.kind === "list") {
      for (const [index, item] of target.items.entries()) {
        const part = lazy(() => {
          const whole = force(value);
          if (item.kind === "pair")
            return this.member(whole, { ...item, kind: "member", owner: target, name: item.key }, scope);
          return (whole.kind === "list" && whole.items[index]) || unknown(written(scope, item));
        });
        this.#assign(item.kind === "pair" ? item.value : item, part, code, scope);
      }
    }
    return value;
  }
}
