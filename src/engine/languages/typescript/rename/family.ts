import { typeOf } from "../link/evaluate.ts";
import { membersNamed } from "../link/members.ts";
import { augmentationsNamed, exportsNamed } from "../link/modules.ts";
import { isGuess, stepsFrom } from "../link/names.ts";
import type { Node } from "../link/node.ts";
import type { Site } from "./snapshot.ts";

/**
 * The terms that must keep the same name as `start`: its merged declarations, the imports, exports and uses that spell
 * it, and the members that override it or that it overrides. `sites` are all the places where `name` is written.
 */
export function familyOf(start: Node, name: string, sites: readonly Site[]): Set<Node> {
  const neighbours = new Map<Node, Node[]>();
  const around = (node: Node) => neighbours.get(node) ?? (neighbours.set(node, []).get(node) as Node[]);
  const join = (a: Node, b: Node) => {
    around(a).push(b);
    around(b).push(a);
  };
  for (const { node, relatives = [] } of sites) {
    around(node);
    for (const relative of node.all(relatives)) join(node, relative);
  }
  for (const { module, added } of augmentationsNamed(name, start.unit.program)) {
    for (const original of exportsNamed(module, name)) for (const each of added) join(original, each);
  }
  for (const node of neighbours.keys()) for (const next of namedAfter(node, name)) join(node, next);

  const family = new Set([start]);
  for (const node of family) for (const next of around(node)) family.add(next);
  return family;
}

/** What `node` takes its name from. */
function namedAfter(node: Node, name: string): readonly Node[] {
  const spellsName = ({ term }: Node) => "name" in term && term.name === name;
  if (node.is("copy")) {
    // Only the inner name of `const f = function f() {}` follows its original.
    const original = node.at(node.term.target);
    return original.is("value") && spellsName(original) ? [original] : [];
  }
  if (isGuess(node)) return [];
  const next = node.is("member")
    ? membersNamed(typeOf(node.at(node.term.receiver)), name).flatMap(({ declarations }) => declarations)
    : stepsFrom(node);
  return next.filter(spellsName);
}
