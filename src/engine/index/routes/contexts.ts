/** What a framework's rule is handed: the place, its arguments, and the means to add routes. */
import { cached } from "../../base/cached.ts";
import type { Span } from "../../base/spans.ts";
import type { WebFramework } from "../../frameworks/api/framework.ts";
import { ANY, unreadable } from "../../frameworks/api/route-rules.ts";
import type { Call, Controller, FileContext, Handler, Router, Value } from "../../frameworks/api/routing.ts";
import type { CodeOf } from "../../languages/api/routing/code.ts";
import type { GivenArguments } from "./arguments.ts";
import { Classes } from "./classes.ts";
import { type ClassValue, type Evaluator, type FunctionValue, NO_NAMES } from "./evaluator.ts";
import type { Setting } from "./modules.ts";
import { force, itemsOf, type Scope, textOf } from "./scope.ts";
import type { Table } from "./table.ts";

export interface CallSite {
  code: CodeOf<"call">;
  scope: Scope;
  name: string;
  owner?: Value;
  target: Value;
  args: GivenArguments;
  /** The function below it, if the call is a decorator. */
  decorated?: FunctionValue;
}

const IS_PARAMETER = /^\(.*\)$/;

/** An object that holds one router stands for it, as a Go struct does that embeds its handler. */
function routerIn(value: Value): Router | undefined {
  const held = value.kind === "record" ? [...value.fields.values()].map(force) : [value];
  const [router, another] = held.filter((one) => one.kind === "router");
  return another ? undefined : router;
}

export class Contexts {
  readonly classes: Classes;
  readonly #setting: Setting;
  readonly #evaluator: Evaluator;
  readonly #table: Table;
  readonly #sharedRouters = new Map<string, Router>();

  constructor(setting: Setting, evaluator: Evaluator, table: Table) {
    this.classes = new Classes(evaluator, setting.routing.hasOverloads);
    this.#setting = setting;
    this.#evaluator = evaluator;
    this.#table = table;
  }

  #shared(framework: WebFramework, key: string, isRoot: boolean): Router {
    return cached(this.#sharedRouters, `${framework.name} ${key}`, () => ({
      kind: "router",
      framework,
      prefix: "",
      isRoot,
    }));
  }

  /** Without `at`, it is about the whole file, which is parsed only if a rule asks what it holds. */
  ofFile(framework: WebFramework, path: string, at?: { scope: Scope; span: Span }, receiver?: Router): FileContext {
    const { modules } = this.#evaluator;
    const { declared, mounts, notes } = this.#table;
    const trial = at?.scope.trial;
    const placeOf = ({ symbol }: Handler) => {
      const lines = at?.scope.source.lines;
      if (at && lines) return { line: lines.lineAt(at.span.start), endLine: lines.lineAt(at.span.end - 1) };
      const isHere = symbol?.file === path && symbol.kind !== "file";
      return isHere ? { line: symbol.startLine, endLine: symbol.endLine } : { line: 1, endLine: 1 };
    };
    const context: FileContext = {
      project: this.#setting.inputs,
      path,
      self: { kind: "module", path },
      router: receiver ?? at?.scope.router ?? this.#shared(framework, path, false),
      application: this.#shared(framework, "", true),
      routerOf: (other) => this.#shared(framework, other, false),
      newRouter: (options) => ({ kind: "router", framework, prefix: "", ...options }),
      group(prefix, options) {
        const child = context.newRouter({ ...options, settings: { ...context.router.settings, ...options?.settings } });
        context.mount(context.router, prefix, child);
        return child;
      },
      route(router, methods, routePath, handler, name) {
        const declaration = { methods, path: routePath, handler, name };
        declared.push({ ...placeOf(handler), file: path, trial, router, declaration });
        return declaration;
      },
      mount(parent, prefix, children, replacesPrefix) {
        for (const given of children ? itemsOf(children) : []) {
          const child = routerIn(given);
          if (child) mounts.push({ parent, child, given, prefix, replacesPrefix, trial });
          else {
            const [group, name] = [context.newRouter(), textOf(given)];
            const takesAny = given.kind === "record" || (given.kind === "unknown" && IS_PARAMETER.test(given.name));
            mounts.push({ parent, child: group, given, prefix, trial, takesAny });
            context.route(group, [ANY], unreadable(`routes of ${name}`), { name });
          }
        }
      },
      module: (name) => modules.find(name, path),
      member(owner, name) {
        const value = owner && modules.member(owner, name);
        return value && force(value);
      },
      items: (value) => (value ? itemsOf(value) : []),
      symbolOf: (value) => value && modules.symbolOf(force(value)),
      controller: (value) => (value?.kind === "class" ? this.ofClass(framework, value) : undefined),
      exported(name) {
        const symbol = modules.exported(path, name);
        return symbol && { symbol };
      },
      note: (message) => void notes.add(message),
    };
    return context;
  }

  ofCall(framework: WebFramework, { code, scope, name, owner, args, decorated }: CallSite, router?: Router): Call {
    const evaluator = this.#evaluator;
    const run: Call["run"] = (body, inner) => {
      if (body?.kind === "function")
        evaluator.invoke(body, [inner, ...args.positional.slice(1)], NO_NAMES, { ...scope, router: inner });
      return body?.kind === "function";
    };
    return {
      ...this.ofFile(framework, scope.path, { scope, span: { start: code.callee.end - 1, end: code.end } }, router),
      ...args.forRules(),
      name,
      receiver: owner && force(owner),
      names: [...args.named.keys()],
      values: () => args.positional.map(force),
      handler: (...choices) =>
        decorated
          ? { symbol: evaluator.modules.symbolOf(decorated), name: decorated.code.name }
          : args.handler(choices),
      run,
      runFile(path, inner) {
        const origin = evaluator.modules.load(path);
        const code: CodeOf<"function"> = {
          kind: "function",
          parameters: [],
          body: origin.source.code,
          start: 0,
          end: 0,
        };
        run({ kind: "function", code, origin }, inner);
      },
    };
  }

  ofClass(framework: WebFramework, value: ClassValue): Controller {
    return this.classes.controller(value, ({ code, origin }) => {
      const scope = origin as Scope;
      return this.ofFile(framework, scope.path, { scope, span: code });
    });
  }
}
