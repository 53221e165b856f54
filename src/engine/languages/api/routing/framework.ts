/** How a language describes its web frameworks. queries/routes/ applies the rules; docs/routes.md explains them. */
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Project } from "../../../model/project.ts";
import type { Code, CodeOf } from "./code.ts";

export type ReadCode = (path: string, text: string) => Code[];

export interface Routing {
  frameworks: Framework[];
  /** Called only once a framework is known to be in use. */
  loadReader(): Promise<ReadCode>;
  /** The file of a module, where the graph's import edges cannot tell. */
  findModule?(module: string, from: string, project: Project): string | undefined;
  /** The name under which a module keeps what it exports as a whole. */
  wholeExport?: string;
  /** A name that a package lacks may be a module inside it. */
  hasSubmodules?: boolean;
  /** A method of a router that has no rule gives the router back. */
  chainsCalls?: boolean;
}

export interface Framework {
  name: string;
  /** It is in use if a file holds one of these identifiers and matches `evidence`. The text index finds such files. */
  words: string[];
  evidence: RegExp;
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
  /** The rule for each method of a class. The class has the decorators of its bases after its own. */
  controller?(controller: Decorated, method: Decorated, file: FileContext): void;
  /** Runs on each file with evidence, after all code. */
  file?(file: FileContext): void;
  /** Routes that follow from where a file lies. With it, `evidence` is matched against paths. */
  fileRoutes?(path: string, project: Project): { method: string; path: string; handler?: CodeSymbol }[];
  /** `trimmed` drops a final slash, `kept` keeps it, and `verbatim` adds no slash between the parts either. */
  slashes: "trimmed" | "kept" | "verbatim";
}

export interface Router {
  kind: "router";
  framework: Framework;
  prefix: string;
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
}

export interface FileContext {
  project: Project;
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
  route(router: Router, methods: string[], path: string, handler: Handler): void;
  /** `child` may be a list. One that is no router is listed as unreadable. */
  mount(parent: Router, prefix: string, child: Value | undefined, replacesPrefix?: boolean): void;
  /** The router of another file's top level. */
  routerOf(path: string): Router;
  module(name: string): Value | undefined;
  member(owner: Value | undefined, name: string): Value | undefined;
  /** The items of a list, at any depth, or else the value itself. */
  items(value: Value | undefined): Value[];
  symbolOf(value: Value | undefined): CodeSymbol | undefined;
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

export interface Decorated {
  name: string;
  handler: Handler;
  decorators: (Arguments & { name: string })[];
}
