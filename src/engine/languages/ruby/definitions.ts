import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import { define } from "../../resolve/extract/declarations.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { bindParameters, type Context, contextOf, mixinKey, SINGLETON, setContext } from "./context.ts";

const joined = (outer: string, inner: string) => (outer && inner ? `${outer}.${inner}` : outer || inner);

/** The dotted name of the class or module in which a written name puts its constant. */
function homeOf(written: Syntax, outer: string): string {
  const prefix = written.get("scope")?.text.replaceAll("::", ".") ?? "";
  return written.text.startsWith("::") ? prefix.slice(1) : joined(outer, prefix);
}

function enterBody(file: Collector, itself: Ref, key: string, superclass: Ref[]): void {
  file.open(file.add("namespace", key));
  const bases = superclass.map((base) => file.select(base, SINGLETON, "value"));
  const singleton = file.within({ kind: "type", key: `${key} ${SINGLETON}`, bases }, (id) => id);
  const value = file.instance(file.add("definition", singleton));
  file.scope.companions = [value];
  file.bind({ name: SINGLETON, role: "value", value });
  const methods = { scope: file.scopeId, self: file.instance(itself) };
  setContext(file, {
    self: itself,
    variables: singleton,
    methods,
    classMethods: { scope: singleton, self: itself },
    key,
  });
}

export interface TypeDefinition {
  node: Syntax;
  /** Its name, with any `Outer::` before it. */
  written: Syntax;
  label?: string;
  kind: "class" | "module";
  superclass?: Syntax;
  body?: Syntax;
  /** The symbols that a `Struct` makes accessors of. */
  members?: Syntax[];
}

/** Gives an expression for the class or module. */
export function defineType(file: Collector, definition: TypeDefinition): Ref {
  const { node, written, kind, superclass, members = [] } = definition;
  const name = written.get("name") ?? written;
  const { label = name.text } = definition;
  const home = homeOf(written, contextOf(file).key);
  const key = joined(home, label);
  let bases: Ref[] = [];
  const header = () => {
    bases = superclass ? [file.visit(superclass)] : [];
    return { bases: [...bases] };
  };
  const body = definition.body ?? node.spanning(node.has("end") ? (superclass ?? written).end : node.end);
  const read = (itself: Ref) => {
    enterBody(file, itself, key, bases);
    defineAccessors(file, members);
    file.visit(definition.body);
  };
  const declared = { node, name, label, kind, body, key, header, exported: true };
  return file.within({ kind: "block", key: home }, () => define(file, declared, read)).value;
}

const MAKES_RECORD = /^(::)?(Struct\.new|Data\.define)$/;
const calleeOf = (call: Syntax | undefined) =>
  call?.type === "call" ? `${call.get("receiver")?.text}.${call.get("method")?.text}` : "";
const membersOf = (call: Syntax | undefined) => (MAKES_RECORD.test(calleeOf(call)) ? call?.inside("arguments") : []);

/** `Span = Struct.new(:from, :to) do ... end`, and the same with `Data.define`, `Class.new` and `Module.new`. */
export function defineMadeType(file: Collector, node: Syntax, written: Syntax, call: Syntax): Ref | undefined {
  const [callee, body] = [calleeOf(call), call.get("block")?.get("body")];
  if (callee === "Module.new") return defineType(file, { node, written, kind: "module", body });
  if (callee !== "Class.new" && !MAKES_RECORD.test(callee)) return undefined;
  const superclass = callee === "Class.new" ? call.inside("arguments")[0] : call.get("receiver");
  return defineType(file, { node, written, kind: "class", superclass, body, members: membersOf(call) });
}

const defineClass: Statement = (file, node) => {
  const [written, superclass, body] = [node.get("name"), node.get("superclass")?.first, node.get("body")];
  const kind = node.type === "class" ? "class" : "module";
  if (written) defineType(file, { node, written, kind, superclass, body, members: membersOf(superclass) });
};

/** `whole` is the statement, which a lone accessor spans. */
export function defineAccessors(file: Collector, given: Syntax[], whole?: Syntax): void {
  const { methods } = contextOf(file);
  for (const { symbol, name } of symbolsIn(given)) {
    const node = given.length === 1 ? (whole ?? symbol) : symbol;
    defineMethod(file, { node, name }, methods, () => file.select(methods.self, `@${name.text}`, "value"));
  }
}

/** Each `:name` among the nodes, and its part after the colon. */
export const symbolsIn = (nodes: Syntax[]): { symbol: Syntax; name: Syntax }[] =>
  nodes
    .filter(({ type }) => type === "simple_symbol")
    .map((symbol) => ({ symbol, name: symbol.spanning(symbol.start + 1) }));

/** Declares a method in the class, not in the block that the definition may stand in. */
export function defineMethod(
  file: Collector,
  { node, name }: { node: Syntax; name: Syntax },
  place: Context["methods"],
  read: () => Ref,
): void {
  const context = contextOf(file);
  const isTopLevel = file.scopeAt(place.scope).kind === "namespace";
  // In a block at the top of a file, as in a spec, it is a helper of that block.
  const binding = { private: isTopLevel && file.scopeId !== place.scope };
  const kind = isTopLevel ? "function" : "method";
  const owner = file.list.symbols[file.scopeAt(place.scope).symbol ?? -1];
  if (owner?.kind === "module") file.provides.add(mixinKey(name.text));
  file.resume(place.scope, () =>
    define(file, { node, name, kind, binding, body: node.get("body"), exported: true }, () => {
      const method = { name: name.text, results: [] as Ref[] };
      setContext(file, { ...context, self: place.self, variables: place.scope, method });
      method.results.push(read());
      file.scope.returns = file.either(method.results);
    }),
  );
}

const method: Statement = (file, node) => {
  const [name, { methods, classMethods }] = [node.get("name"), contextOf(file)];
  if (!name) return;
  defineMethod(file, { node, name }, node.get("object") ? classMethods : methods, () => {
    bindParameters(file, node.inside("parameters"));
    return file.visit(node.get("body"));
  });
};

export const DEFINITIONS: Record<string, Statement> = {
  "<root>"(file, node) {
    const self = file.add("namespace", "");
    const methods = { scope: file.enter({ kind: "namespace", key: "" }), self };
    file.open(self);
    setContext(file, { self, variables: methods.scope, methods, classMethods: methods, key: "" });
    file.visitAll(node.children);
  },
  "class module": defineClass,
  "method singleton_method": method,
  singleton_class(file, node) {
    const context = contextOf(file);
    file.block(() => {
      const isOwn = node.get("value")?.type === "self";
      setContext(file, { ...context, methods: isOwn ? context.classMethods : { scope: file.scopeId, self: UNKNOWN } });
      file.visit(node.get("body"));
    });
  },
  alias(file, node) {
    const { methods } = contextOf(file);
    const [name, old] = node.children.map(({ text }) => text.replace(/^:/, ""));
    if (name && old) file.bind({ name, role: "import", value: file.select(methods.self, old, "any") }, methods.scope);
  },
};
