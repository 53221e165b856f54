/**
 *     func run<T: Job>(_ jobs: [T]?, then done: (T) -> Void)
 */
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { lastChild, type TypeParameter } from "../../resolve/extract/declarations.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import { SELF } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

const isType = ({ type }: Syntax) => type.endsWith("_type") || type === "metatype";
export const typesIn = (node: Syntax | undefined): Syntax[] => node?.children.filter(isType) ?? [];
/** The type that is written last in `node`, or in its annotation. */
export const typeOf = (file: Collector, node: Syntax | undefined): Ref =>
  file.visit(typesIn(node?.ofType("type_annotation") ?? node).at(-1), "type");

export function typeParametersOf(node: Syntax): TypeParameter[] {
  const constraints = node.ofType("type_constraints")?.children.flatMap((one) => one.first ?? []) ?? [];
  return (node.ofType("type_parameters")?.allOfType("type_parameter") ?? []).map((one) => {
    const name = one.ofType("type_identifier");
    return { name, bounds: [one, ...constraints.filter(({ first }) => first?.text === name?.text)].flatMap(typesIn) };
  });
}

/** What the `where` clause of an extension says about plain names, as in `Element == Radio` and `Self: Tunable`. */
export function constraintsOf(node: Syntax): TypeParameter[] {
  const all = node.ofType("type_constraints")?.children.flatMap((one) => one.first ?? []) ?? [];
  const plain = all.filter(({ first }) => /^\w+$/.test(first?.text ?? ""));
  return [...Map.groupBy(plain, ({ first }) => first?.text).values()].map((group) => ({
    name: group[0]?.first,
    bounds: group.flatMap(typesIn),
  }));
}

export const selfType = (file: Collector, at: Syntax): Ref =>
  file.add("generic", SELF, file.lookUp("this", "value", at));

const namedType: Handler = (file, node) => {
  // `Radio.Type` has the static members, which are kept with the others.
  const [first, ...rest] = node
    .allOfType("type_identifier")
    .filter(({ text }, index) => index === 0 || text !== "Type");
  if (first?.text === "Any" || first?.text === "AnyObject") return UNKNOWN;
  const start = first?.text === "Self" ? selfType(file, node) : file.name(first, "type");
  const type = rest.reduce((owner, name) => file.member(owner, name, "type"), start);
  return file.instance(type, file.visitAll(node.ofType("type_arguments")?.children, "type"));
};

const builtin =
  (name: string): Handler =>
  (file, node) =>
    file.add("builtin", name, file.visitAll(typesIn(node), "type"));
const itemsOf = (file: Collector, tuple: Syntax | undefined) => tuple?.children.map((item) => typeOf(file, item)) ?? [];

export const TYPES: Record<string, Handler> = {
  user_type: namedType,
  array_type: builtin("Array"),
  dictionary_type: builtin("Dict"),
  tuple_type(file, node) {
    const items = itemsOf(file, node);
    return items.length === 1 ? (items[0] as Ref) : file.add("builtin", "tuple", items);
  },
  function_type: (file, node) =>
    file.add("builtin", "function", [typeOf(file, node), ...itemsOf(file, node.get("params"))]),
  "optional_type opaque_type existential_type metatype": lastChild,
  protocol_composition_type: (file, node) => file.either(file.visitAll(node.children, "type")),
};
