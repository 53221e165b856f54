/**
 *     local door, lock = require("game.door"), nil
 *     return M
 */
import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import { UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { annotatedType, annotations, declareClass } from "./annotations.ts";
import { assign, isFunction, isTopLevel, placeOf, prepare } from "./assignments.ts";
import { enterFile, newLocal, type Slot, stateOf, store, tableIn } from "./slots.ts";

/** The member of a file that `require` gives. */
export const RETURNED = "<returned>";

function annotateClass(file: Collector, node: Syntax, slot: Slot | undefined): void {
  const [name, parent] = annotations(node, "class").at(-1) ?? [];
  if (!name || !slot) return;
  const [table, base] = [tableIn(file, slot), annotatedType(file, parent)];
  if (base !== undefined) file.scopeAt(table.scope).bases?.push(base);
  declareClass(file, name, table.value);
}

function readAssignment(file: Collector, node: Syntax, lists: Syntax, isLocal: boolean): void {
  const targets = lists.ofType("variable_list")?.getAll("name") ?? [];
  const values = lists.ofType("expression_list")?.children ?? [];
  const prepared = targets.map((target, index) => {
    const value = values[index];
    const place = isLocal ? { slot: undefined } : placeOf(file, target, value);
    // The further results of a call are not followed.
    const isFurther = !value && values.length > 0;
    return {
      target,
      ...place,
      finish: isFurther ? undefined : prepare(file, { node, target, value, isLocal, ...place }),
    };
  });
  file.visitAll(values.slice(targets.length));
  for (const [index, { target, finish, ...place }] of prepared.entries()) {
    const isSymbol = isFunction(values[index]) || (isTopLevel(file) && values[index] !== undefined);
    const slot = isLocal ? newLocal(file, target.text, isSymbol ? undefined : target) : place.slot;
    if (finish) finish(slot);
    else if (slot) store(file, slot, UNKNOWN);
    if (index === 0) annotateClass(file, node, slot);
  }
}

const loop: Statement = (file, node) =>
  file.block(() => {
    const clause = node.get("clause");
    const names = (clause?.ofType("variable_list") ?? clause)?.getAll("name") ?? [];
    const iterator = clause?.ofType("expression_list")?.first;
    const isOverItems = /^i?pairs$/.test(iterator?.get("name")?.text ?? "");
    const header = isOverItems ? iterator?.inside("arguments") : clause?.children.slice(1);
    const [iterated = UNKNOWN] = file.visitAll(header);
    for (const [index, name] of names.entries()) {
      store(
        file,
        newLocal(file, name.text, name),
        isOverItems && index === 1 ? file.add("element", iterated) : UNKNOWN,
      );
    }
    file.visit(node.get("body"));
  });

export const STATEMENTS: Record<string, Statement> = {
  "<root>"(file, node) {
    const { results } = enterFile(file);
    file.visitAll(node.children);
    file.bind({ name: RETURNED, role: "value", value: file.either(results) }, 0);
  },
  variable_declaration: (file, node) => readAssignment(file, node, node.ofType("assignment_statement") ?? node, true),
  assignment_statement: (file, node) => readAssignment(file, node, node, false),
  function_declaration(file, node) {
    const [target, isLocal] = [node.get("name"), node.has("local")];
    if (!target) return;
    const place = isLocal ? { slot: newLocal(file, target.text) } : placeOf(file, target, node);
    assign(file, { node, target, value: node, isLocal, ...place });
  },
  return_statement(file, node) {
    const [first] = file.visitAll(node.first?.children);
    if (first !== undefined) stateOf(file).results.push(first);
  },
  for_statement: loop,
  block: (file, node) => file.block(() => file.visitAll(node.children)),
  // Its condition sees the locals of its body.
  repeat_statement: (file, node) =>
    file.block(() => file.visitAll([...node.inside("body"), ...node.getAll("condition")])),
  "goto_statement label_statement"() {},
};
