/**
 *     const struct op doubling = { .apply = twice };
 *     op->apply(3);
 *
 * A call through a field or a variable may reach any function that is stored in it, anywhere in the project.
 */

import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { store as storeValue } from "../../resolve/extract/stores.ts";
import { type Ref, STORED, UNKNOWN } from "../../resolve/facts.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { SourceFile } from "../../resolve/link/source-file.ts";
import { functionsOf } from "../../resolve/link/stored.ts";
import { identityOf, type Value } from "../../resolve/link/values.ts";
import { callOperator } from "../../resolve/operators.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { looksLikeMacro } from "./tokens.ts";

/** Notes that `node` is put in the place called `name`, if it can be the name of a function. */
export function store(file: Collector, node: Syntax | undefined, name: string, place: () => Ref): void {
  if (node && /^(cast|pointer|parenthesized)_expression$/.test(node.type)) store(file, node.last, name, place);
  if (node?.type === "conditional_expression")
    for (const branch of node.children.slice(1)) store(file, branch, name, place);
  if (node?.type !== "identifier" || looksLikeMacro(node.text)) return;
  storeValue(file, place(), file.lookUp(node.text, "value", node), name);
}

export const assignment: Handler = (file, node) => {
  const [left, right] = [node.get("left"), node.get("right")];
  const place = file.visit(left);
  const name = left?.type === "identifier" ? left : left?.get("field");
  if (name) store(file, right, name.text, () => place);
  const value = file.visit(right);
  if (!file.path.endsWith(".c")) callOperator(file, node.tokens[0], [place, value], left);
  return place;
};

/** The braces that fill a `type`, or an array of them. `row` is called for each value that is not itself in braces. */
export function readInitialiser(file: Collector, list: Syntax, type: Ref, row?: (value: Syntax) => void): void {
  for (const [position, item] of list.children.entries()) {
    const field = item.getAll("designator").at(-1)?.ofType("field_identifier");
    const value = item.type === "initializer_pair" ? (item.get("value") ?? item) : item;
    const member = field && file.member(type, field, "value");
    if (value.type === "initializer_list") readInitialiser(file, value, member ?? (row ? type : UNKNOWN));
    else {
      file.visit(value);
      if (field) store(file, value, field.text, () => member ?? UNKNOWN);
      else if (row) row(value);
      else if (type !== UNKNOWN) store(file, value, `#${position}`, () => type);
    }
  }
}

/** The functions that braces put in the field that `ref` names by its position alone. */
export function storedByPosition(resolver: Resolver, file: SourceFile, ref: Ref): Value[] {
  const { via } = resolver.evaluate(file, ref);
  const mention = file.expression(ref);
  if (mention?.kind !== "member" || via?.kind !== "field") return [];
  const owner = resolver.evaluate(file, mention.of);
  if (owner.kind !== "instance") return [];
  const members = owner.scope.entries.map(({ scope, binding }) => scope.file.symbol(binding.symbol));
  const position = members.filter((symbol) => symbol?.kind === "field").indexOf(via);
  const stores = resolver.program
    .members(STORED, `#${position}`)
    .filter(({ scope, binding }) => identityOf(resolver.evaluate(scope.file, binding.receiver)) === identityOf(owner));
  return functionsOf(resolver, stores);
}
