import type { Collector, Statement } from "../tree-sitter/extract/collector.ts";
import { define } from "../tree-sitter/extract/declarations.ts";
import type { Syntax } from "../tree-sitter/extract/syntax.ts";
import { type Ref, UNKNOWN } from "../tree-sitter/facts.ts";
import { bindParameters, type Context, contextOf, SINGLETON, setContext } from "./context.ts";

const joined = (outer: string, inner: string) => (outer && inner ? `${outer}.${inner}` : outer || inner);

/** The dotted name of the class or module in which a written name puts its constant. */
function homeOf(written: Syntax, outer: string): string {
  const prefix = written.get("scope")?.text.replaceAll("::", ".") ?? "";
  return written.text.startsWith("::") ? prefix.slice(1) : joined(outer, prefix);
}

function readBody(file: Collector, node: Syntax, itself: Ref, key: string, superclass: Ref[]): void {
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
  file.visit(node.get("body"));
}

const defineClass: Statement = (file, node) => {
  const written = node.get("name");
  const name = written?.get("name") ?? written;
  if (!written || !name) return;
  const home = homeOf(written, contextOf(file).key);
  const key = joined(home, name.text);
  const superclass: Ref[] = [];
  const header = () => {
    superclass.push(...file.visitAll(node.inside("superclass")));
    return { bases: [...superclass] };
  };
  const kind = node.type === "class" ? "class" : "module";
  const body = node.get("body") ?? node.spanning((node.get("superclass") ?? written).end);
  file.within({ kind: "block", key: home }, () =>
    define(file, { node, name, kind, body, key, header, exported: true }, (itself) =>
      readBody(file, node, itself, key, superclass),
    ),
  );
};

/** Declares a method in the class, not in the block that the definition may stand in. */
export function defineMethod(
  file: Collector,
  { node, name, label = name.text }: { node: Syntax; name: Syntax; label?: string },
  place: Context["methods"],
  read: () => Ref,
): void {
  const context = contextOf(file);
  const isTopLevel = file.scopeAt(place.scope).kind === "namespace";
  // In a block at the top of a file, as in a spec, it is a helper of that block.
  const binding = { private: isTopLevel && file.scopeId !== place.scope };
  const kind = isTopLevel ? "function" : "method";
  file.resume(place.scope, () =>
    define(file, { node, name, label, kind, binding, body: node.get("body"), exported: true }, () => {
      const method = { name: label, results: [] as Ref[] };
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
