/**
 *     final class Radio: Device { static let shared = Radio() }
 *     extension Radio: Tunable { func tune(to station: Int) {} }
 */
import type { SymbolKind } from "../../model/graph.ts";
import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import { bindParameters, define, enterType, variable, withTypeParameters } from "../../resolve/extract/declarations.ts";
import { extensionKey, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { bindLabels, UNLABELLED } from "./labels.ts";
import { bindPattern, expecting } from "./patterns.ts";
import { addedAs } from "./standard.ts";
import { constraintsOf, selfType, typeOf, typeParametersOf, typesIn } from "./types.ts";

export const SUBSCRIPT = "subscript";
/** The name under which a file notes that it imports a module. */
export const importOf = (module: string): string => `import ${module}`;

/** The extensions whose members are private, and the name of the type that each extension is for. */
const extensions = new WeakMap<object, { qualifier: string; isPrivate: boolean }>();

const isPrivate = (node: Syntax) =>
  node.ofType("modifiers")?.children.some(({ text }) => text === "private" || text === "fileprivate") === true;
const isMember = (file: Collector) => file.scope.kind === "type" || file.scope.kind === "extension";
const basesOf = (file: Collector, node: Syntax) =>
  node.allOfType("inheritance_specifier").map((one) => typeOf(file, one));

/** What every declaration shares. */
function common(file: Collector, node: Syntax, name: Syntax) {
  const extension = extensions.get(file.scope);
  const hidden = isPrivate(node) || extension?.isPrivate === true;
  return {
    node,
    name,
    qualifier: extension?.qualifier,
    exported: !hidden && !file.isLocal,
    binding: { private: hidden },
  };
}

function defineExtension(file: Collector, node: Syntax): void {
  const [written, bases] = [node.get("name"), basesOf(file, node)];
  const names = written?.allOfType("type_identifier").map(({ text }) => text) ?? [];
  const [target, name = "Array"] = [file.visit(written, "type"), names.at(-1)];
  const constraints = constraintsOf(node);
  const constrained = (word: string) =>
    constraints.flatMap(({ name }) => (name?.text === word ? [file.lookUp(word, "type", name)] : []));
  withTypeParameters(file, constraints, () => {
    const [elements, others] = [constrained("Element"), constrained("Self")];
    const self = elements.length > 0 ? file.instance(target, elements) : target;
    file.within({ kind: "extension", key: extensionKey(name), target, bases }, () => {
      extensions.set(file.scope, { qualifier: names.join(".") || name, isPrivate: isPrivate(node) });
      file.bind({ name: "this", role: "value", value: self });
      for (const type of [target, ...others]) file.open(type);
      file.visitAll(node.inside("body"));
      const functions = file.scope.bindings.filter(({ role }) => role === "function");
      for (const key of new Set(functions.map((one) => addedAs(one.name)))) {
        file.provides.add(key);
        file.bind({ name: key, role: "value", value: target }, 0);
      }
    });
  });
}

const defineType: Statement = (file, node) => {
  const [name, body] = [node.get("name"), node.get("body")];
  if (node.has("extension")) return defineExtension(file, node);
  if (!name) return;
  const kind: SymbolKind = node.has("protocol") ? "interface" : node.has("enum") ? "enum" : "class";
  const header = () => ({ bases: basesOf(file, node) });
  define(
    file,
    { ...common(file, node, name), kind, body, header, typeParameters: typeParametersOf(node) },
    (itself) => {
      enterType(file, itself);
      file.visitAll([...node.allOfType("modifiers"), ...(body?.children ?? [])]);
    },
  );
};

/** The keyword or operator that stands for the name of a function which has none. */
function standIn(node: Syntax): Syntax {
  const start = node.ofType("modifiers")?.end ?? node.start;
  const [whole = "", word = ""] = /^\s*(?:(?:class\s+)?func\s+)?(\w+|[^\s(]+)/.exec(node.spanning(start).text) ?? [];
  return node.spanning(start + whole.length - word.length, start + whole.length);
}

function readParameters(file: Collector, node: Syntax): void {
  const parameters = node.allOfType("parameter").map((one) => {
    const [label, name = label] = one.allOfType("simple_identifier");
    const isOptional = /^\s*=/.test(node.spanning(one.end).text);
    const text = node.type === "subscript_declaration" && label === name ? UNLABELLED : label?.text.replaceAll("`", "");
    const variadic = one.has("...");
    return { name, type: typeOf(file, one), variadic, label: `${text}${variadic ? "*" : isOptional ? "?" : ""}` };
  });
  file.visitAll(node.getAll("default_value"));
  bindParameters(file, parameters);
  bindLabels(
    file,
    parameters.map(({ label }) => label),
  );
}

const defineFunction: Statement = (file, node) => {
  const name = node.ofType("simple_identifier");
  const [body, kind] = [
    node.ofType("function_body", "computed_property"),
    isMember(file) ? "method" : "function",
  ] as const;
  const declared = common(file, node, name?.field === "name" ? name : standIn(node));
  define(file, { ...declared, kind, body, typeParameters: typeParametersOf(node) }, () => {
    file.visit(node.ofType("modifiers"));
    readParameters(file, node);
    file.scope.returns = node.type === "init_declaration" ? selfType(file, node) : typeOf(file, node);
    expecting(file, body, file.scope.returns);
  });
};

/** `parts` are a pattern and what follows it: a type, a value, accessors. */
function readProperty(file: Collector, parts: Syntax[]): Ref {
  const [annotation, value] = [
    parts.find(({ type }) => type === "type_annotation"),
    parts.find(({ field }) => field === "value"),
  ];
  const declared = typeOf(file, annotation);
  const initial = expecting(file, value, declared);
  const type = annotation ? declared : initial;
  for (const accessors of parts.filter((part) => /^(computed_property|willset_didset_block)$/.test(part.type))) {
    file.within({ kind: "function", returns: type }, () => {
      for (const name of ["newValue", "oldValue"]) file.bind({ name, role: "value", value: type });
      expecting(file, accessors, type);
    });
  }
  return type;
}

const defineProperties: Statement = (file, node) => {
  const starts = node.children.flatMap((child, index) =>
    child.type === "pattern" && child.field === "name" ? [index] : [],
  );
  for (const [index, start] of starts.entries()) {
    const parts = node.children.slice(start, starts[index + 1]);
    const name = parts[0]?.get("bound_identifier");
    if (!name || file.isLocal)
      bindPattern(file, parts[0], readProperty(file, parts), parts.at(-1)?.end ?? node.end, true);
    else {
      const declared = { ...common(file, node, name), kind: isMember(file) ? "field" : "variable" } as const;
      const read = () => {
        file.visit(node.ofType("modifiers"));
        return readProperty(file, parts);
      };
      variable(file, { ...declared, body: node.ofType("computed_property") }, read, declared.binding);
    }
  }
};

export const DECLARATIONS: Record<string, Statement> = {
  "<root>"(file, node) {
    file.enter({ kind: "namespace", key: "" });
    file.open(file.add("namespace", ""));
    file.visitAll(node.children);
  },
  import_declaration: (file, node) =>
    file.bind({ name: importOf(node.last?.text.split(".")[0] ?? ""), role: "value", value: UNKNOWN }, 0),
  "class_declaration protocol_declaration": defineType,
  "function_declaration protocol_function_declaration init_declaration deinit_declaration subscript_declaration":
    defineFunction,
  "property_declaration protocol_property_declaration": defineProperties,
  enum_entry(file, node) {
    for (const name of node.allOfType("simple_identifier").filter(({ field }) => field === "name")) {
      variable(file, { node, name, kind: "field", exported: true }, () => {
        const next = node.children[node.children.indexOf(name) + 1];
        file.visitAll(next?.field === "data_contents" ? typesIn(next) : [], "type");
        return file.lookUp("this", "value", name);
      });
    }
  },
  "typealias_declaration associatedtype_declaration"(file, node) {
    const name = node.ofType("type_identifier");
    if (!name) return;
    const declared = common(file, node, name);
    const read = () => withTypeParameters(file, typeParametersOf(node), () => typeOf(file, node));
    variable(file, { ...declared, kind: "type" }, read, declared.binding);
  },
};
