/**
 *     const struct op doubling = { .apply = twice };
 *     op->apply(3);
 *
 * A call through a field or a variable may reach any function that is stored in it, anywhere in the project.
 */
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Entry, SourceFile } from "../../resolve/link/source-file.ts";
import { identityOf, optionsOf, type Value } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { looksLikeMacro } from "./tokens.ts";

/** The key of the scopes that bind each stored function under the name, or the position, of where it is stored. */
const STORED_KEY = "stored functions";

function isLocalName(file: Collector, name: string): boolean {
  for (let scope = file.scope; scope.kind === "block" || scope.kind === "function"; ) {
    if (scope.bindings.some((binding) => binding.name === name)) return true;
    scope = file.scopeAt(scope.parent ?? 0);
  }
  return false;
}

/** Notes that `node` is put in the place called `name`, if it can be the name of a function. */
export function store(file: Collector, node: Syntax | undefined, name: string, place: () => Ref): void {
  if (node && /^(cast|pointer|parenthesized)_expression$/.test(node.type)) store(file, node.last, name, place);
  if (node?.type !== "identifier" || looksLikeMacro(node.text) || isLocalName(file, node.text)) return;
  const [value, receiver] = [file.lookUp(node.text, "value", node), place()];
  file.within({ kind: "block", key: STORED_KEY }, () => file.bind({ name, role: "value", value, receiver }));
}

export const assignment: Handler = (file, node) => {
  const [left, right] = [node.get("left"), node.get("right")];
  const place = file.visit(left);
  const name = left?.type === "identifier" ? left : left?.get("field");
  if (name) store(file, right, name.text, () => place);
  file.visit(right);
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

/** The functions that are stored in what `ref` names, if that is a field or a variable. */
export function storedIn(resolver: Resolver, file: SourceFile, ref: Ref): Value[] {
  const { via } = resolver.evaluate(file, ref);
  const mention = file.expression(ref);
  if (mention?.kind !== "name" && mention?.kind !== "member") return [];
  if (via?.kind !== "field" && via?.kind !== "variable") return [];
  return resolver.once(via, "stored", [], () => {
    const placeOf = ({ scope, binding }: Entry) => resolver.evaluate(scope.file, binding.receiver);
    const named = resolver.program.members(STORED_KEY, via.name).filter((entry) => {
      const place = placeOf(entry).via;
      return place ? place === via || (place.kind === "variable" && via.kind === "variable" && place.exported) : true;
    });
    const owner = mention.kind === "member" ? resolver.evaluate(file, mention.of) : undefined;
    const fields =
      owner?.kind === "instance"
        ? owner.scope.entries.map(({ scope, binding }) => scope.file.symbol(binding.symbol))
        : [];
    const position = fields.filter((symbol) => symbol?.kind === "field").indexOf(via);
    const placed = position < 0 ? [] : resolver.program.members(STORED_KEY, `#${position}`);
    return [...named, ...placed.filter((entry) => owner && identityOf(placeOf(entry)) === identityOf(owner))]
      .flatMap(({ scope, binding }) => optionsOf(resolver.evaluate(scope.file, binding.value)))
      .filter((value) => value.kind === "definition" && value.via?.kind === "function")
      .map((value) => ({ ...value, isAside: true }));
  });
}
