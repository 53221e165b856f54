/** How a framework declares routes. index/routes/ applies these rules, and docs/routes.md explains them. */
import type { CodeOf } from "../../languages/api/routing/code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { WebFramework } from "./framework.ts";

export interface RouteRules {
  /**
   * What shows it to be in use: a file that holds one of these identifiers and matches `text`, or, where routes follow
   * from where files lie, a `path`.
   */
  evidence: { words: string[]; text: RegExp } | { path: RegExp };
  /** Which other files are read once it is in use, by their text. */
  declares?: RegExp;
  /** Rules for calls of what the project does not define, by dotted name, such as `express.Router`. */
  functions?: { name: RegExp; rule: Rule }[];
  /** Rules for the methods of its routers. */
  methods?: Record<string, Rule>;
  /** A parameter or field of unknown origin that is written like this is a router whose prefix is unknown, unless the group `root` matches. */
  routerNames?: RegExp;
  /** Fields of a router that stand for the router, such as `router.urls`. */
  routerFields?: string[];
  /** Runs on each class of the files that are read, after all code. */
  controller?(controller: Controller): void;
  /** Runs on each file with evidence, after all code. */
  file?(file: FileContext): void;
  /** `trimmed` drops a final slash, `kept` keeps it, and `verbatim` adds no slash between the parts either. */
  slashes: "trimmed" | "kept" | "verbatim";
  parameters: ParameterStyle;
  ignoresCase?: boolean;
}

/**
 * How paths spell their parameters: `:id`, `{id}`, `[id]`, or `<id>` and regular expressions. `rails` is `colon` with
 * optional parts in parentheses, and `subtrees` is `braces` where a final slash takes all that follows.
 */
export type ParameterStyle = "colon" | "rails" | "braces" | "subtrees" | "brackets" | "angles";

/** A route as its router knows it. A later call, such as `.name("home")`, may change it. */
export interface Declaration {
  methods: string[];
  path: string;
  handler: Handler;
  name?: string;
}

/** What rules may ask of the project. Each answer is recorded, so that the table is read again when one changes. */
export interface Files extends Pick<Project, "read" | "symbol" | "symbolsIn" | "symbolsNamed"> {
  has(path: string): boolean;
  /** Its own, or one that it inherits. */
  methodOf(type: CodeSymbol | undefined, name: string): CodeSymbol | undefined;
}

export interface Router {
  kind: "router";
  framework: WebFramework;
  prefix: string;
  /** Goes before the names of its routes, with its separator. */
  namePrefix?: string;
  /** The route that a chained call is about. */
  last?: Declaration;
  /** Requests arrive here, unless it is mounted. */
  isRoot?: boolean;
  /** It stands for one path, so its routes name none. */
  isPath?: boolean;
  /** A later call took its routes away. */
  isRemoved?: boolean;
  /** What a framework's rules hand down to inner routers, such as a namespace of controllers. */
  settings?: Record<string, string | undefined>;
}

/** `origin` is the place's module and variables, which only the evaluator understands. */
export type Value =
  | Router
  | { kind: "text"; value: string }
  | { kind: "list"; items: Value[] }
  | { kind: "record"; fields: Map<string, Value>; type?: Value }
  | { kind: "function"; code: CodeOf<"function">; origin: unknown; self?: Value }
  | { kind: "class"; code: CodeOf<"class">; origin: unknown; bases: Value[] }
  | { kind: "module"; path: string }
  | { kind: "lazy"; compute(): Value; known?: Value }
  /** `name` is dotted, with imports spelt out. `text` is as written. */
  | { kind: "unknown"; name: string; text: string; symbol?: CodeSymbol };

/** A position, counted from the end if negative, or the name of a named argument or of a field in an options object. */
export type Argument = number | string;

export interface Arguments {
  count: number;
  /** The first of these that is given. */
  value(...choices: Argument[]): Value | undefined;
  /** What cannot be read is put in «». */
  text(...choices: Argument[]): string | undefined;
  /** For an argument that may be a list. */
  texts(...choices: Argument[]): string[] | undefined;
}

export interface Handler {
  symbol?: CodeSymbol;
  /** As written. An inline function has none. */
  name?: string;
  /** What a test calls it in place of a URL, as `posts#show`. */
  action?: string;
}

export interface FileContext {
  project: Files;
  path: string;
  /** The file as a module. */
  self: Value;
  /** The router that calls without a receiver add to. For a method call, its receiver. */
  router: Router;
  /** One for the whole application. */
  application: Router;
  newRouter(options?: Partial<Router>): Router;
  /** A new router inside `router`. */
  group(prefix: string, options?: Partial<Router>): Router;
  route(router: Router, methods: string[], path: string, handler: Handler, name?: string): Declaration;
  /** `child` may be a list. One that is no router is listed as unreadable. */
  mount(parent: Router, prefix: string, child: Value | undefined, replacesPrefix?: boolean): void;
  /** The router of another file's top level. */
  routerOf(path: string): Router;
  module(name: string): Value | undefined;
  member(owner: Value | undefined, name: string): Value | undefined;
  /** The items of a list, at any depth, or else the value itself. */
  items(value: Value | undefined): Value[];
  symbolOf(value: Value | undefined): CodeSymbol | undefined;
  /** The class, with what it inherits. */
  controller(value: Value | undefined): Controller | undefined;
  /** What the file exports under this name. */
  exported(name: string): Handler | undefined;
  /** Says what the table may lack. */
  note(message: string): void;
}

export interface Call extends Arguments, FileContext {
  /** The last part of what is called. */
  name: string;
  /** What the method is called on. */
  receiver?: Value;
  /** The names of the named arguments. */
  names: string[];
  /** Runs another file as if it stood here. */
  runFile(path: string, router: Router): void;
  /** Every positional argument. */
  values(): Value[];
  /** The decorated function if there is one, else the first of these arguments, without its wrappers. */
  handler(...choices: Argument[]): Handler | undefined;
  /** Runs a function with `router` as its argument and as the router of its calls. False if it is no function. */
  run(body: Value | undefined, router: Router): boolean;
}

export type Rule = (call: Call) => Value | undefined;

export interface Decorator extends Arguments {
  /** The last part of what is called. */
  name: string;
  /** All of it. */
  written: string;
  /** 0 on the declaration itself, and more on those that it inherits from or overrides. */
  distance: number;
}

export interface Decorated {
  name: string;
  handler: Handler;
  /** Nearest first. */
  decorators: Decorator[];
  /** Where it is declared. */
  file: FileContext;
}

export interface Controller extends Decorated {
  /** An interface is abstract too. */
  isAbstract: boolean;
  /** Whether another class that was read inherits from it. */
  isExtended: boolean;
  /** The dotted names of its ancestors that the project does not define. */
  libraryBases: string[];
  /** Its own and the inherited ones. */
  methods: Decorated[];
}
