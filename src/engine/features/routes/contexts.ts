/** What a framework's rule is handed: the place, its arguments, and the means to add routes. */
import type { Span } from "../../base/spans.ts";
import type { CodeOf } from "../../languages/api/routing/code.ts";
import type { Call, Decorated, FileContext, Framework, Router, Value } from "../../languages/api/routing/framework.ts";
import { ANY, unreadable } from "../../languages/api/routing/rules.ts";
import type { Project } from "../../model/project.ts";
import { GivenArguments } from "./arguments.ts";
import { type ClassValue, type Evaluator, type FunctionValue, NO_NAMES } from "./evaluator.ts";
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
  decorated?: Value;
}

export class Contexts {
  readonly #project: Project;
  readonly #evaluator: Evaluator;
  readonly #table: Table;
  readonly #sharedRouters = new Map<string, Router>();

  constructor(project: Project, evaluator: Evaluator, table: Table) {
    this.#project = project;
    this.#evaluator = evaluator;
    this.#table = table;
  }

  #shared(framework: Framework, key: string, isRoot: boolean): Router {
    const id = `${framework.name} ${key}`;
    const router = this.#sharedRouters.get(id) ?? { kind: "router", framework, prefix: "", isRoot };
    this.#sharedRouters.set(id, router);
    return router;
  }

  ofFile(framework: Framework, scope: Scope, span: Span, receiver?: Router): FileContext {
    const [{ modules }, { declared, mounts, notes }] = [this.#evaluator, this.#table];
    const { path, trial, source } = scope;
    const place = {
      file: path,
      line: source.lines.lineAt(span.start),
      endLine: source.lines.lineAt(span.end - 1),
      trial,
    };
    const context: FileContext = {
      project: this.#project,
      path,
      self: { kind: "module", path },
      router: receiver ?? scope.router ?? this.#shared(framework, path, false),
      application: this.#shared(framework, "", true),
      routerOf: (other) => this.#shared(framework, other, false),
      newRouter: (options) => ({ kind: "router", framework, prefix: "", ...options }),
      group(prefix, options) {
        const child = context.newRouter({ ...options, settings: { ...context.router.settings, ...options?.settings } });
        context.mount(context.router, prefix, child);
        return child;
      },
      route(router, methods, routePath, handler) {
        for (const method of methods) declared.push({ ...place, router, method, path: routePath, handler });
      },
      mount(parent, prefix, children, replacesPrefix) {
        for (const child of children ? itemsOf(children) : []) {
          if (child.kind === "router") mounts.push({ parent, child, prefix, replacesPrefix, trial });
          else {
            const [group, name] = [context.newRouter(), textOf(child)];
            mounts.push({ parent, child: group, prefix, trial });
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
      note: (message) => void notes.add(message),
    };
    return context;
  }

  ofCall(framework: Framework, { code, scope, name, owner, args, decorated }: CallSite, router?: Router): Call {
    const evaluator = this.#evaluator;
    const run: Call["run"] = (body, inner) => {
      if (body?.kind === "function")
        evaluator.invoke(body, [inner, ...args.positional.slice(1)], NO_NAMES, { ...scope, router: inner });
      return body?.kind === "function";
    };
    return {
      ...this.ofFile(framework, scope, { start: code.callee.end - 1, end: code.end }, router),
      ...args.forRules(),
      name,
      receiver: owner && force(owner),
      names: [...args.named.keys()],
      values: () => args.positional.map(force),
      handler: (...choices) =>
        decorated ? this.ofDeclaration(decorated as FunctionValue).handler : args.handler(choices),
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

  ofDeclaration(value: FunctionValue | ClassValue): Decorated {
    const { name = "", decorators = [] } = value.code;
    const scope = { ...(value.origin as Scope), isActive: false };
    return {
      name,
      handler: { symbol: this.#evaluator.modules.symbolOf(value), name },
      decorators: decorators.map((decorator) => {
        const [callee, args] = decorator.kind === "call" ? [decorator.callee, decorator.args] : [decorator, []];
        const last = callee.kind === "name" || callee.kind === "member" ? callee.name.replace(/.*\./, "") : "";
        return { ...new GivenArguments(this.#evaluator, args, scope).forRules(), name: last };
      }),
    };
  }

  ofClass(value: ClassValue): Decorated {
    const family = new Set([value]);
    for (const { bases } of family) for (const base of bases.map(force)) if (base.kind === "class") family.add(base);
    return {
      ...this.ofDeclaration(value),
      decorators: [...family].flatMap((one) => this.ofDeclaration(one).decorators),
    };
  }
}
