import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { lastChild, typeName } from "../../resolve/extract/declarations.ts";
import { FOREIGN, NOTHING, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** Pointers through which the methods of what they hold are called. */
export const POINTERS =
  /^(Box|Rc|Arc|Pin|Cow|Ref|RefMut|MutexGuard|RwLock(Read|Write)Guard|Lazy(Lock|Cell)?|ManuallyDrop)$/;

/** With two type arguments, these are the iterators and entries of a map. */
const MAP_VIEWS = /^(Iter|IterMut|IntoIter|Drain|(Occupied|Vacant)?Entry)$/;

/** The last name of a path or type, without its type arguments. */
export function lastName(node: Syntax | undefined): Syntax | undefined {
  const inner = node?.get("name") ?? node?.get("type");
  return inner ? lastName(inner) : node;
}

function parentModule(file: Collector): Ref {
  const parent = file.scopeAt(file.enclosing("module") ?? 0).parent;
  if (parent === undefined) return file.add("module", "super");
  return file.add(
    "definition",
    file.resume(parent, () => file.enclosing("module") ?? 0),
  );
}

/** The first segment of a path, if it is a keyword. */
export function keywordPath(file: Collector, node: Syntax): Ref | undefined {
  if (node.type === "self") return file.add("definition", file.enclosing("module") ?? 0);
  if (node.type === "crate") return file.add("module", "crate");
  return node.type === "super" ? parentModule(file) : undefined;
}

/** A path in a `use`, which is no use of what it names. */
function usePath(file: Collector, node: Syntax | undefined, prefix: Ref | undefined, want: "type" | "any"): Ref {
  if (!node) return prefix ?? UNKNOWN;
  if (node.type === "scoped_identifier") {
    const path = node.get("path");
    return usePath(file, node.get("name"), path ? usePath(file, path, prefix, "type") : prefix, want);
  }
  if (prefix !== undefined) return node.type === "self" ? prefix : file.select(prefix, node.text, want);
  return keywordPath(file, node) ?? file.lookUp(node.text, want, node);
}

export function readUse(file: Collector, node: Syntax | undefined, prefix?: Ref, prefixName?: Syntax): void {
  if (!node) return;
  if (node.type === "use_list") {
    for (const item of node.children) readUse(file, item, prefix, prefixName);
  } else if (node.type === "scoped_use_list") {
    const path = node.get("path");
    readUse(file, node.get("list"), path ? usePath(file, path, prefix, "type") : prefix, lastName(path));
  } else if (node.type === "use_wildcard") {
    file.open(file.imports(usePath(file, node.first, prefix, "type"), node), node.end);
  } else {
    const path = node.type === "use_as_clause" ? node.get("path") : node;
    const name = node.get("alias") ?? (node.type === "self" ? prefixName : lastName(node));
    const value = file.imports(usePath(file, path, prefix, "any"), lastName(path) ?? node);
    // `use serde;` binds nothing new, and would only hide the crate from itself.
    const isBareCrate = prefix === undefined && node.type === "identifier";
    if (name && !isBareCrate) file.bind({ name: name.text, role: "import", value });
  }
}

const scopedPath: Handler = (file, node, want) => {
  const [path, name] = [node.get("path"), node.get("name")];
  if (!path) return file.name(name, want);
  return file.member(keywordPath(file, path) ?? file.visit(path, "type"), name, want);
};

const genericType: Handler = (file, node) => {
  const given = node.inside("type_arguments").filter(({ type }) => type !== "lifetime");
  const args = given.map((one) => file.visit(one.type === "type_binding" ? one.get("type") : one, "type"));
  const type = file.visit(node.get("type"), "type");
  const name = lastName(node)?.text ?? "";
  if (POINTERS.test(name)) return args[0] ?? UNKNOWN;
  const instance = file.instance(type, args);
  return args.length === 2 && MAP_VIEWS.test(name) ? file.derive("map view", [instance]) : instance;
};

export const PATHS: Record<string, Handler> = {
  "identifier self": (file, node, want) => (node.text === "None" ? NOTHING : file.name(node, want)),
  scoped_identifier: scopedPath,
  type_identifier: (file, node, want) => (node.text === "_" ? UNKNOWN : typeName(file, node, want)),
  scoped_type_identifier: (file, node) => file.instance(scopedPath(file, node, "type")),
  "generic_type generic_type_with_turbofish": genericType,
  reference_type: (file, node) => file.derive("borrowed", [file.visit(node.last, "type")], "&"),
  bounded_type: (file, node) =>
    file.either(
      file.visitAll(
        node.children.filter(({ type }) => type !== "lifetime"),
        "type",
      ),
    ),
  "pointer_type dynamic_type abstract_type bracketed_type higher_ranked_trait_bound": lastChild,
  qualified_type: (file, node) => file.visitAll(node.children, "type")[0] ?? UNKNOWN,
  primitive_type: (file, node) => file.add("builtin", node.text, []),
  array_type: (file, node) => file.add("builtin", "list", [file.visit(node.get("element"), "type")]),
  tuple_type: (file, node) => file.add("builtin", "tuple", file.visitAll(node.children, "type")),
  function_type(file, node) {
    const types = [node.get("return_type"), ...node.inside("parameters")].map((type) => file.visit(type, "type"));
    return file.add("builtin", "function", types);
  },
  "unit_type lifetime label attribute_item inner_attribute_item visibility_modifier": () => FOREIGN,
};
