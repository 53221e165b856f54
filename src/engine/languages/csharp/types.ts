/**
 *     Dictionary<string, Farm.Pump?>[]
 *
 * `Result` and `Result<T>` are different types, so a generic one is bound with its number of parameters: Result`1.
 */
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { lastChild, type TypeParameter, unknown } from "../../resolve/extract/declarations.ts";
import { FOREIGN, type Ref, type Want } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

import { VALUE_TYPE } from "./conversions.ts";

export const withCount = (name: string, count: number): string => (count > 0 ? `${name}\`${count}` : name);
export const typeArgumentsOf = (node: Syntax | undefined): Syntax[] =>
  node?.ofType("type_argument_list")?.children ?? [];
/** The identifier that ends `A.B<C>`. */
export function identifierOf(node: Syntax): Syntax {
  const inner = node.type === "generic_name" ? node.first : node.get("name");
  return inner ? identifierOf(inner) : node;
}

export const typeParametersOf = (node: Syntax): TypeParameter[] =>
  (node.ofType("type_parameter_list")?.children ?? []).map((one) => {
    const name = one.get("name");
    const clause = node.allOfType("type_parameter_constraints_clause").find(({ first }) => first?.text === name?.text);
    return { name, bounds: clause?.children.flatMap((constraint) => constraint.get("type") ?? []) };
  });

/** A use of `Name` or `Name<T>`, in scope or as a member of `owner`. */
export function mention(file: Collector, owner: Ref | undefined, node: Syntax, want: Want): Ref {
  const [identifier, written] = [identifierOf(node), typeArgumentsOf(node)];
  const [isCall, text] = [typeof want === "number", identifier.text.replace(/^@/, "")];
  // `Foo<,>` leaves its arguments out.
  const count = node.type === "generic_name" ? written.length || (node.last?.tokens.length ?? 2) - 1 : 0;
  const name = isCall ? text : withCount(text, count);
  const found = file.use(
    owner === undefined ? file.lookUp(name, want, node) : file.select(owner, name, want),
    identifier,
  );
  return !isCall && (want === "type" || count > 0) ? file.instance(found, file.visitAll(written, "type")) : found;
}

/** The delegate types of the standard library, as function types. */
function delegateType(file: Collector, node: Syntax): Ref | undefined {
  const name = node.first?.text ?? "";
  if (!/^(Func|Action|Predicate|Expression)$/.test(name)) return undefined;
  const types = file.visitAll(typeArgumentsOf(node), "type");
  if (name === "Expression") return types[0];
  return file.add(
    "builtin",
    "function",
    name === "Func" ? [...types.slice(-1), ...types.slice(0, -1)] : [FOREIGN, ...types],
  );
}

export const builtin = (file: Collector, name: string): Ref => file.add("builtin", name, []);

export const TYPES: Record<string, Handler> = {
  identifier: (file, node, want) =>
    node.text === "dynamic" ? unknown(file, node, want) : mention(file, undefined, node, want),
  generic_name: (file, node, want) =>
    (want === "type" ? delegateType(file, node) : undefined) ?? mention(file, undefined, node, want),
  qualified_name: (file, node) => mention(file, file.visit(node.first, "type"), node.last ?? node, "type"),
  alias_qualified_name: (file, node) => mention(file, file.add("namespace", ""), node.last ?? node, "type"),
  predefined_type: (file, node) => builtin(file, node.text),
  "ref_type scoped_type": lastChild,
  nullable_type: (file, node) =>
    VALUE_TYPE.test(node.first?.text ?? "") ? builtin(file, node.text) : file.visit(node.first, "type"),
  array_type(file, node) {
    file.visit(node.get("rank"));
    return file.add("builtin", "list", [file.visit(node.get("type"), "type")]);
  },
  tuple_type: (file, node) =>
    file.add(
      "builtin",
      "tuple",
      node.children.map((one) => file.visit(one.get("type"), "type")),
    ),
};
