import type { Collector } from "../../resolve/extract/collector.ts";
import { type Ref, type ScopeFacts, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** The member of a class that holds its class methods. */
export const SINGLETON = "<singleton>";
/** The member of a module that holds the class methods which it gives to whoever includes it. */
export const GIVEN_TO_INCLUDER = "<class methods>";

/** The derivation of a method that a block in the body of a class may call on an instance. */
export const ON_INSTANCE = "on an instance";

/** Finds the files in which a module has a method of this name. */
export const mixinKey = (name: string): string => `mixin ${name}`;

/** What `self` and `def` mean in a file, a class body or a method. Blocks share the context around them. */
export interface Context {
  self: Ref;
  /** The scope in which instance variables of `self` are kept. */
  variables: number;
  /** Where `def` puts a method, and what `self` is inside it. */
  methods: { scope: number; self: Ref };
  /** The same for `def self.name`. */
  classMethods: { scope: number; self: Ref };
  /** The dotted name of the class or module around. */
  key: string;
  method?: { name: string; results: Ref[] };
}

const contexts = new WeakMap<ScopeFacts, Context>();
const localNames = new WeakMap<ScopeFacts, Set<string>>();

export const setContext = (file: Collector, context: Context): void => void contexts.set(file.scope, context);

export function contextOf(file: Collector): Context {
  let { scope } = file;
  while (!contexts.has(scope)) scope = file.scopeAt(scope.parent ?? 0);
  return contexts.get(scope) as Context;
}

/** The scope in which `name` is a local variable so far. Any other bare name is a call. */
function scopeOfLocal(file: Collector, name: string): number | undefined {
  for (let id = file.scopeId; ; id = file.scopeAt(id).parent ?? 0) {
    if (localNames.get(file.scopeAt(id))?.has(name)) return id;
    if (contexts.has(file.scopeAt(id))) return undefined;
  }
}

/** Keeps a local apart from a method of the same name. */
const localName = (node: Syntax) => `%${node.text}`;

export function readLocal(file: Collector, node: Syntax): Ref | undefined {
  return scopeOfLocal(file, node.text) === undefined ? undefined : file.lookUp(localName(node), "value", node);
}

/** A parameter is new in its scope; an assignment in a block may reach a variable outside it. */
export function bindLocal(file: Collector, node: Syntax, value: Ref, from: number, isParameter = false): void {
  const scope = (isParameter ? undefined : scopeOfLocal(file, node.text)) ?? file.scopeId;
  const facts = file.scopeAt(scope);
  localNames.set(facts, (localNames.get(facts) ?? new Set<string>()).add(node.text));
  const until = scope === file.scopeId ? file.branchEnd : from;
  file.bind({ name: localName(node), role: "value", value, from, until }, scope);
}

export function bindParameters(file: Collector, list: Syntax[], typeAt = (_: number): Ref => UNKNOWN): void {
  for (const [index, node] of list.entries()) {
    const name = node.type === "identifier" ? node : node.get("name");
    file.visit(node.get("value"));
    if (name) bindLocal(file, name, name === node ? typeAt(index) : UNKNOWN, node.end, true);
    else bindParameters(file, node.children);
  }
}
