/**
 *     global using Farm.Tools;
 *     namespace Farm.Yard;
 *
 * Code in `Farm.Yard` also sees `Farm` and the global namespace, so it stands in a scope for each.
 */
import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** The key of the scopes that hold `global using` directives. Every file opens it last. */
export const GLOBAL_USINGS = "<global usings>";
/** The key under which the extension methods of a namespace's classes are shared. */
export const extensionsKey = (namespace: string): string => `<extensions> ${namespace}`;

export const namespaceOf = (file: Collector): string => file.scopeAt(file.enclosing("namespace") ?? 0).key ?? "";

function enter(file: Collector, key: string): void {
  file.enter({ kind: "namespace", key });
  file.open(file.add("namespace", key));
}

function enterAll(file: Collector, name: Syntax | undefined): void {
  for (const part of name?.text.split(/\s*\.\s*/) ?? []) {
    const outer = namespaceOf(file);
    enter(file, outer ? `${outer}.${part}` : part);
  }
}

const readUsing: Statement = (file, node) => {
  const [alias, written = node] = [node.has("=") ? node.first : undefined, node.last];
  const isPlainPath = /^[\w.]+$/.test(written.text) && namespaceOf(file) === "" && !alias && !node.has("static");
  const value = isPlainPath ? file.add("namespace", written.text) : file.imports(file.visit(written, "type"), written);
  const add = (role: "import" | "type") =>
    alias
      ? file.bind({ name: alias.text, role, value, from: role === "import" ? node.end : undefined })
      : file.open(value, node.end);
  if (node.has("global")) file.within({ kind: "block", key: GLOBAL_USINGS }, () => add("type"));
  else add("import");
};

export const NAMESPACES: Record<string, Statement> = {
  "<root>"(file, node) {
    file.open(file.add("namespace", GLOBAL_USINGS));
    enter(file, "");
    file.visitAll(node.children);
  },
  file_scoped_namespace_declaration: (file, node) => enterAll(file, node.get("name")),
  namespace_declaration: (file, node) =>
    file.resume(file.scopeId, () => {
      enterAll(file, node.get("name"));
      file.visit(node.get("body"));
    }),
  using_directive: readUsing,
  "preproc_if preproc_elif": (file, node) => file.visitAll(node.children.filter(({ field }) => field !== "condition")),
};
