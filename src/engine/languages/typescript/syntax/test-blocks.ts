// describe("cart", () => {
//   it.each(lines)("adds %s", (line) => { ... });
import type { Node } from "oxc-parser";
import type { TestBlock } from "../../../model/syntax.ts";
import { isFunction, stringIn } from "../extract/syntax.ts";
import { spanOf } from "./nodes.ts";

const OPENERS = new Set(["describe", "suite", "context", "it", "test", "specify"]);
const SUITE = /^(describe|suite|context)|\.describe/;
const NO_TEST = /\.(before|after|use|extend|step|configure|set|todo|info|slow)\w*$/;
/** No test is opened through more than so many members and calls. */
const MAX_STEPS = 6;

export function testBlockOf(call: Node): TestBlock | undefined {
  if (call.type !== "CallExpression") return undefined;
  const callee = dottedName(call.callee);
  const [first, second] = call.arguments;
  if (!callee || !first || NO_TEST.test(callee)) return undefined;
  const isUntitled = isFunction(first);
  // `test.skip(isWindows, "why")` only marks the test around it.
  if (!isUntitled && (!second || (stringIn(second) !== undefined && call.arguments.length === 2))) return undefined;
  const titleSpan = isUntitled ? undefined : spanOf(first);
  return { ...spanOf(call), callee, title: stringIn(first), titleSpan, isSuite: SUITE.test(callee) };
}

function dottedName(node: Node, steps = 0): string | undefined {
  if (node.type === "Identifier") return OPENERS.has(node.name) ? node.name : undefined;
  if (steps === MAX_STEPS) return undefined;
  if (node.type === "CallExpression") return dottedName(node.callee, steps + 1);
  if (node.type === "TaggedTemplateExpression") return dottedName(node.tag, steps + 1);
  if (node.type !== "MemberExpression" || node.computed) return undefined;
  const owner = dottedName(node.object, steps + 1);
  return owner && `${owner}.${node.property.name}`;
}
