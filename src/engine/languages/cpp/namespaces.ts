import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { unwrap, withoutArguments } from "./declarators.ts";

const namesIn = (node: Syntax | undefined): Syntax[] =>
  node?.type === "nested_namespace_specifier" ? node.children.flatMap(namesIn) : node ? [node] : [];

/** Each class or namespace along a path. */
export function along(file: Collector, path: Syntax[]): Ref[] {
  let owner: Ref | undefined;
  return path.map((part) => {
    const { text } = withoutArguments(part);
    owner = owner === undefined ? file.lookUp(text, "type", part) : file.select(owner, text, "type");
    return owner;
  });
}

export function inNamespace(file: Collector, key: string, read: () => void): void {
  file.within({ kind: "namespace", key, exportsImports: true }, () => {
    file.open(file.add("namespace", key));
    read();
  });
}

function readNamespace(file: Collector, [name, ...rest]: Syntax[], body: Syntax[]): void {
  if (!name) return void file.visitAll(body);
  const outer = file.scopeAt(file.enclosing("namespace") ?? 0).key;
  inNamespace(file, outer ? `${outer}.${name.text}` : name.text, () => readNamespace(file, rest, body));
}

export const NAMESPACES: Record<string, Statement> = {
  namespace_definition(file, node) {
    const { bindings } = file.scope;
    const [names, before] = [namesIn(node.get("name")), bindings.length];
    readNamespace(file, node.has("inline") ? [] : names, node.inside("body"));
    if (names.length === 0) for (const binding of bindings.slice(before)) binding.private = true;
  },
  namespace_alias_definition(file, node) {
    const value = along(file, namesIn(node.last)).at(-1) ?? UNKNOWN;
    file.bind({ name: node.get("name")?.text ?? "", role: "type", value });
  },
  using_declaration(file, node) {
    const { path, name } = unwrap(node.last);
    if (!name) return;
    if (node.has("namespace")) file.open(along(file, [...path, name]).at(-1) ?? UNKNOWN, node.end);
    else if (file.scope.kind !== "type") {
      const owner = along(file, path).at(-1) ?? file.add("namespace", "");
      file.bind({ name: name.text, role: "import", value: file.select(owner, name.text, "any") });
    }
  },
  preproc_include(file, node) {
    const path = node.get("path");
    if (path && path.type !== "identifier") file.imports(file.add("module", path.text.slice(1, -1)), node);
  },
  "preproc_if preproc_ifdef preproc_elif preproc_elifdef"(file, node) {
    file.visitAll(node.children.filter(({ field }) => field !== "name" && field !== "condition"));
  },
};
