/**
 *     Future<List<p.Pump>?> start<T extends Well>(T well, {void Function(Pump)? onDone})
 */
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import type { Parameter, TypeParameter } from "../../resolve/extract/declarations.ts";
import { ANY_COUNT, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

export const typeIn = (node: Syntax | undefined) => node?.ofType("type", "function_type", "record_type", "void_type");
export const typeOf = (file: Collector, node: Syntax | undefined): Ref => file.visit(typeIn(node), "type");

export const typeParametersOf = (node: Syntax): TypeParameter[] =>
  (node.ofType("type_parameters")?.children ?? []).map((one) => ({
    name: one.ofType("type"),
    bounds: one.ofType("type_bound")?.children,
  }));

/** The parameters in a list and in its brackets. Default values are read on the way. */
export function parametersOf(file: Collector, list: Syntax | undefined): Parameter[] {
  return (list?.children ?? []).flatMap((node): Parameter[] => {
    if (/^optional_\w+|^named_parameter_types$/.test(node.type)) return parametersOf(file, node);
    if (node.type === "normal_parameter_type")
      return [{ name: undefined, type: typeOf(file, node.ofType("typed_identifier") ?? node) }];
    if (node.type !== "formal_parameter") {
      file.visit(node);
      return [];
    }
    const field = node.ofType("constructor_param", "super_formal_parameter");
    const name = (field ?? node).ofType("identifier");
    if (field) return [{ name, type: file.member(file.visit(field.ofType("this", "super")), name, "value") }];
    return [
      { name, type: node.ofType("formal_parameter_list") ? functionType(file, node, "type") : typeOf(file, node) },
    ];
  });
}

export const functionType: Handler = (file, node) => {
  const parameters = parametersOf(file, node.ofType("parameter_type_list", "formal_parameter_list"));
  return file.add("builtin", "function", [typeOf(file, node), ...parameters.map(({ type }) => type)]);
};

export const namedType: Handler = (file, node) => {
  const [first, ...rest] = node.allOfType("type_identifier");
  if (first?.text === "dynamic" || first?.text === "Object") return UNKNOWN;
  const type = rest.reduce((owner, name) => file.member(owner, name, "type"), file.name(first, "type"));
  return file.instance(type, file.visitAll(node.ofType("type_arguments")?.children, "type"));
};

/** A use of the constructor in `new p.Well<T>.dry`. Only the linker can tell a prefix from a class. */
export function constructorOf(file: Collector, type: Syntax | undefined, named: Syntax | undefined): Ref {
  const [first, ...rest] = [...(type?.allOfType("type_identifier") ?? []), ...(named ? [named] : [])];
  const wantAt = (remaining: number) => (remaining > 0 ? "type" : ANY_COUNT);
  const start = file.name(first, wantAt(rest.length));
  return rest.reduce((owner, name, index) => file.member(owner, name, wantAt(rest.length - index - 1)), start);
}
