import { posix } from "node:path";
import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import { define, type TypeParameter, variable, withTypeParameters } from "../../resolve/extract/declarations.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { noteImport } from "./outside.ts";

/** An external test package shares its folder with the package under test. */
export const packageKey = (folder: string, name: string): string => `${folder}:${name}`;
export const INTERFACE_KEY = "interfaces";

const isExported = (name: Syntax) => /^\p{Lu}/u.test(name.text);
/** Valid from the moment that the file has entered its package. */
const typeKey = (file: Collector, name: string) => `${file.scopeAt(1).key}.${name}`;

function typeParametersOf(node: Syntax): TypeParameter[] {
  return node
    .inside("type_parameters")
    .flatMap((group) => group.getAll("name").map((name) => ({ name, bounds: group.getAll("type") })));
}

interface Parameter {
  name?: Syntax;
  type: Ref;
}

function parametersIn(file: Collector, list: Syntax | undefined): Parameter[] {
  if (list && list.type !== "parameter_list") return [{ type: file.visit(list, "type") }];
  return (list?.children ?? []).flatMap((group) => {
    const declared = file.visit(group.get("type"), "type");
    const type = group.has("...") ? file.add("builtin", "map", [UNKNOWN, declared]) : declared;
    const names = group.getAll("name");
    return names.length > 0 ? names.map((name) => ({ name, type })) : [{ type }];
  });
}

/** The types in a signature, and the names that it gives them. */
export function signatureOf(file: Collector, node: Syntax): { parameters: Ref[]; returns: Ref; named: Parameter[] } {
  const [inputs, outputs] = [parametersIn(file, node.get("parameters")), parametersIn(file, node.get("result"))];
  const results = outputs.map(({ type }) => type);
  const returns = results.length > 1 ? file.add("builtin", "tuple", results) : (results[0] ?? UNKNOWN);
  return { parameters: inputs.map(({ type }) => type), returns, named: [...inputs, ...outputs] };
}

export function readFunction(file: Collector, node: Syntax): Ref {
  const { parameters, returns, named } = signatureOf(file, node);
  Object.assign(file.scope, { parameters, returns });
  const body = node.get("body");
  for (const { name, type } of named) file.local(name, type, body?.start ?? node.end);
  file.visit(body);
  return returns;
}

function defineFunction(file: Collector, node: Syntax, qualifier?: string): void {
  const name = node.get("name");
  if (!name) return;
  const kind = node.type === "function_declaration" ? "function" : "method";
  const definition = { node, name, kind, qualifier, body: node.get("body"), exported: isExported(name) } as const;
  define(file, { ...definition, typeParameters: typeParametersOf(node) }, () => {
    const receiver = node.get("receiver")?.first;
    file.local(receiver?.get("name"), file.visit(receiver?.get("type"), "type"), receiver?.end);
    readFunction(file, node);
  });
}

const withoutPointer = (type: Syntax | undefined): Syntax | undefined =>
  type?.type === "pointer_type" || type?.type === "parenthesized_type" ? withoutPointer(type.first) : type;

const method: Statement = (file, node) => {
  const receiver = withoutPointer(node.get("receiver")?.first?.get("type"));
  const typeName = receiver?.get("type") ?? receiver;
  if (!typeName) return;
  const parameters = receiver?.inside("type_arguments").map((name) => ({ name })) ?? [];
  withTypeParameters(file, parameters, (typeParameters) => {
    const target = file.lookUp(typeName.text, "type", typeName);
    file.within({ kind: "extension", key: typeKey(file, typeName.text), target, typeParameters }, () =>
      defineFunction(file, node, typeName.text),
    );
  });
};

/** Fills the current scope from a struct or interface type. */
export function readMembers(file: Collector, type: Syntax, declaresFields: boolean): void {
  const bases: Ref[] = [];
  file.scope.bases = bases;
  // In a scope of its own, where a field's name does not hide the type of that name.
  const typeOf = (node: Syntax | undefined) => file.block(() => file.visit(node, "type"));
  for (const member of (type.ofType("field_declaration_list") ?? type).children) {
    const [names, declared] = [member.getAll("name"), member.get("type") ?? member.first];
    if (member.type === "method_elem") defineFunction(file, member);
    else if (names.length === 0) {
      const value = typeOf(declared);
      const plain = declared?.get("type") ?? declared;
      bases.push(value);
      if (plain && type.type === "struct_type")
        file.bind({ name: (plain.get("name") ?? plain).text, role: "value", value });
    } else {
      for (const name of names) {
        if (declaresFields)
          variable(file, { node: member, name, kind: "field", exported: isExported(name) }, () => typeOf(declared));
        else file.local(name, typeOf(declared));
      }
    }
  }
}

/** The keyword belongs to the symbol when the declaration has no parentheses. */
const specsOf = (node: Syntax) =>
  (node.ofType("var_spec_list") ?? node).children.map((spec) => ({
    spec,
    whole: node.has("(") || node.ofType("var_spec_list") ? spec : node,
  }));

function defineType(file: Collector, spec: Syntax, node: Syntax): void {
  const [name, type] = [spec.get("name"), spec.get("type")];
  if (!name || !type) return;
  const declared = { node, name, exported: isExported(name) && !file.isLocal };
  if (spec.type === "type_alias") {
    variable(file, { ...declared, kind: "type" }, () => file.visit(type, "type"));
    return;
  }
  const kind = type.type === "struct_type" ? "class" : type.type === "interface_type" ? "interface" : "type";
  const key = file.isLocal ? undefined : typeKey(file, name.text);
  const body = kind === "type" ? undefined : type.first;
  define(file, { ...declared, kind, key, body, typeParameters: typeParametersOf(spec) }, (itself) => {
    if (kind === "type") file.scope.delegates = [file.visit(type, "type")];
    else readMembers(file, type, true);
    if (kind === "interface")
      file.within({ kind: "block", key: INTERFACE_KEY }, () => listInterface(file, type, itself));
  });
}

/** Files an interface under its first method, by which the types that may implement it find it. */
function listInterface(file: Collector, type: Syntax, itself: Ref): void {
  const name = type.ofType("method_elem")?.get("name")?.text;
  if (name) file.bind({ name, role: "type", value: itself });
}

/** The value of each of `count` names, when one call may supply them all. */
export function valuesFor(file: Collector, count: number, values: Syntax[]): Ref[] {
  const given = file.visitAll(values);
  if (count === 1 || values.length !== 1) return given;
  const isCall = values[0]?.type === "call_expression";
  return isCall ? Array.from({ length: count }, (_, index) => file.add("part", given[0] as Ref, index)) : given;
}

function defineVariables(file: Collector, spec: Syntax, node: Syntax): void {
  const names = spec.getAll("name");
  let values: Ref[] | undefined;
  for (const [index, name] of names.entries()) {
    const read = () => {
      values ??= valuesFor(file, names.length, spec.inside("value"));
      return spec.get("type") ? file.visit(spec.get("type"), "type") : (values[index] ?? UNKNOWN);
    };
    if (file.isLocal || name.text === "_") file.local(name, read(), spec.end);
    else variable(file, { node, name, kind: "variable", exported: isExported(name) }, read);
  }
}

function importPackage(file: Collector, spec: Syntax): void {
  const [path, alias] = [spec.get("path")?.text.slice(1, -1) ?? "", spec.get("name")];
  const value = file.imports(file.add("module", path), spec);
  noteImport(file, path, alias?.text);
  if (alias?.text === ".") file.open(value);
  else if (alias) file.bind({ name: alias.text, role: "import", value });
}

export const DECLARATIONS: Record<string, Statement> = {
  "<root>"(file, node) {
    const key = packageKey(posix.dirname(file.path), node.ofType("package_clause")?.first?.text ?? "");
    file.open(file.add("namespace", key));
    file.visitAll(node.allOfType("import_declaration"));
    file.enter({ kind: "namespace", key });
    file.visitAll(node.children.filter(({ type }) => type !== "import_declaration" && type !== "package_clause"));
  },
  import_spec: importPackage,
  function_declaration: (file, node) => defineFunction(file, node),
  method_declaration: method,
  type_declaration(file, node) {
    for (const { spec, whole } of specsOf(node)) defineType(file, spec, whole);
  },
  "var_declaration const_declaration"(file, node) {
    for (const { spec, whole } of specsOf(node)) defineVariables(file, spec, whole);
  },
};
