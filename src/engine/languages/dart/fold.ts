/**
 *     Future<Pump> start() => well.pump.run(1);
 *
 * The grammar leaves the parts of a type, of a chain of selectors and of a declaration side by side. This gathers each
 * run into one node, so that handlers can read it as they do in other languages.
 */
import { Syntax } from "../../syntax/tree-sitter/node.ts";

const SELECTORS = /^(selector|(un)?conditional_assignable_selector|cascade_section)$/;
const TYPE_ENDINGS = /^(type_arguments|nullable_type)$/;
const VARIABLE_LISTS = /^(static_final_declaration_list|initialized_identifier_list)$/;
const BEFORE_VARIABLES = /^(type|\w+_type|final_builtin|const_builtin)$/;

export function fold(node: Syntax, source = node.spanning(0).text): Syntax {
  const folded: Syntax[] = [];
  function gather(type: string, parts: Syntax[]): void {
    const [first = node, last = node] = [parts[0], parts.at(-1)];
    const whole = new Syntax(source, type, first.field, first.start, last.end);
    for (const part of parts) whole.children.push(part);
    folded.push(whole);
  }
  /** Adds to the run before, or starts one with the node before. */
  function extend(type: string, child: Syntax): void {
    const before = folded.pop() as Syntax;
    gather(type, before.type === type ? [...before.children, child] : [before, child]);
  }

  for (const child of node.children.splice(0)) {
    fold(child, source);
    const before = folded.at(-1);
    const isTypeGoingOn =
      TYPE_ENDINGS.test(child.type) || (child.type === "type_identifier" && before?.gapTo(child) === ".");
    if (before?.type === "type" && isTypeGoingOn) extend("type", child);
    else if (child.type === "type_identifier") gather("type", [child]);
    else if (before && (node.type === "cascade_section" ? child.type === "selector" : SELECTORS.test(child.type)))
      extend("chain", child);
    else if (before && child.type === "function_body") extend("function", child);
    else if (node.type === "program" && VARIABLE_LISTS.test(child.type)) {
      const start = folded.findLastIndex(({ type }) => !BEFORE_VARIABLES.test(type)) + 1;
      gather("declaration", [...folded.splice(start), child]);
    } else folded.push(child);
  }
  for (const child of folded) node.children.push(child);
  return node;
}
