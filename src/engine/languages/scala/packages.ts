import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { dotted, pathFrom } from "../jvm/packages.ts";

/** The package's other files rank below this file's wildcard imports, so they are opened one scope further out. */
function enterPackage(file: Collector, names: Syntax[]): void {
  const outer = file.enclosing("namespace");
  const key = [outer === undefined ? "" : file.scopeAt(outer).key, dotted(names)].filter(Boolean).join(".");
  file.enter({ kind: "block" });
  file.open(file.add("namespace", key));
  file.enter({ kind: "namespace", key });
}

const readPackage: Statement = (file, node) => {
  const [name, body] = [node.get("name"), node.get("body")];
  const names = name?.first ? name.children : name ? [name] : [];
  if (!body) return enterPackage(file, names);
  readBody(file, names, body);
};

function readBody(file: Collector, names: Syntax[], body: Syntax | undefined): void {
  file.block(() => {
    enterPackage(file, names);
    file.visitAll(body?.children);
  });
}

/** Inside braces, the grammar reads `package name { }` as an infix call. */
export function readNestedPackage(file: Collector, name: Syntax, body: Syntax | undefined): Ref {
  readBody(file, [name], body);
  return UNKNOWN;
}

/** A path starts at any name in view, such as a package, an object or an earlier import. */
function ownerAt(file: Collector, [first, ...rest]: Syntax[], outer: number): Ref {
  if (!first || first.text === "_root_") return pathFrom(file, file.add("namespace", ""), rest);
  return pathFrom(
    file,
    file.resume(outer, () => file.lookUp(first.text, "value", first)),
    rest,
  );
}

function importSelector(file: Collector, owner: Ref, selector: Syntax): void {
  if (selector.type === "namespace_wildcard") {
    file.open(file.imports(owner, selector), selector.end);
    return;
  }
  const [name, alias = name] = selector.get("name") ? [selector.get("name"), selector.get("alias")] : [selector];
  if (!name || !alias || alias.type === "wildcard") return;
  file.bind({ name: alias.text, role: "import", value: file.imports(file.select(owner, name.text, "any"), name) });
}

/** One declaration may hold several paths, with commas between them. */
const readImport: Statement = (file, node) => {
  let path: Syntax[] = [];
  for (const [index, child] of node.children.entries()) {
    if (child.gapTo(node.children[index + 1]) === ".") {
      path.push(child);
      continue;
    }
    const selectors = child.type === "namespace_selectors" ? child.children : [child];
    // In `import a.b.a`, the first `a` is not the one that is being imported.
    const rebinds = selectors.some(({ text }) => text === path[0]?.text);
    const owner = ownerAt(file, path, rebinds ? 0 : file.scopeId);
    for (const selector of selectors) importSelector(file, owner, selector);
    if (node.type === "export_declaration" && selectors.some(({ type }) => type === "namespace_wildcard")) {
      // A copy of the path, since the import's own is worked out through the type's members, which now depend on it.
      file.scope.delegates = [...(file.scope.delegates ?? []), ownerAt(file, path, file.scopeId)];
    }
    path = [];
  }
};

export const PACKAGES: Record<string, Statement> = {
  "<root>"(file, node) {
    if (!node.ofType("package_clause")) enterPackage(file, []);
    file.visitAll(node.children);
  },
  "package_clause package_object": readPackage,
  "import_declaration export_declaration": readImport,
};
