/**
 *     M.open = function() end
 *     function Door:shut() self.isOpen = false end
 *
 * Every declaration is an assignment. It makes a symbol if it names a function, or stands at the top of the file.
 */
import type { Collector } from "../../resolve/extract/collector.ts";
import { NOTHING, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import { SELF } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { annotatedType, annotations } from "./annotations.ts";
import { fieldOf, keyIn, newLocal, newTable, type Slot, slotOf, stateOf, store, type Table } from "./slots.ts";

export const isFunction = (node: Syntax | undefined) =>
  node?.type === "function_definition" || node?.type === "function_declaration";
export const isTopLevel = (file: Collector) => file.enclosing("function") === undefined;

export interface Assignment {
  /** The whole statement, or a table's field. */
  node: Syntax;
  target: Syntax;
  slot: Slot | undefined;
  value: Syntax | undefined;
  /** The table whose field is assigned. */
  owner?: Table;
  isLocal?: boolean;
}

export function readFunction(file: Collector, node: Syntax, at?: Assignment, symbol?: number): Ref {
  const [state, statement] = [stateOf(file), at?.node ?? node];
  const documented = new Map(annotations(statement, "param").map(([name, type]) => [name, type]));
  const parameters = node.get("parameters")?.getAll("name") ?? [];
  const written = parameters.map(({ text }) => text);
  const names = at?.target.type === "method_index_expression" ? ["self", ...written] : written;
  return file.within({ kind: "function", symbol }, (id) => {
    for (const name of names) {
      const slot = newLocal(file, name, parameters[written.indexOf(name)]);
      const owner = name === "self" ? at?.owner : undefined;
      const value = owner ? file.add("generic", SELF, owner.value) : annotatedType(file, documented.get(name));
      if (owner && value !== undefined) state.tables.set(value, owner);
      store(file, slot, value ?? UNKNOWN);
    }
    const outer = state.results;
    state.results = [];
    file.visit(node.get("body"));
    file.scope.returns = annotatedType(file, annotations(statement, "return")[0]?.[0]) ?? file.either(state.results);
    state.results = outer;
    return file.add("definition", id);
  });
}

export function readTable(file: Collector, node: Syntax, table = newTable(file)): Ref {
  for (const field of node.children) {
    const [key, value] = [keyIn(field), field.get("value")];
    if (key) assign(file, { node: field, target: field, slot: fieldOf(table, key.text), value, owner: table });
    else file.visitAll(field.children);
  }
  return table.value;
}

function readValue(file: Collector, assignment: Assignment, symbol?: number): Ref {
  const { node, slot, value } = assignment;
  if (!value) return NOTHING;
  if (isFunction(value)) return readFunction(file, value, assignment, symbol);
  // `Shared = Shared or {}`
  const given = value.has("or") && value.first?.text === assignment.target.text ? (value.last ?? value) : value;
  const isShared = slot?.key && given.type === "table_constructor";
  const read = isShared ? readTable(file, given, slot.table ?? newTable(file, [], slot.key)) : file.visit(given);
  const { tables } = stateOf(file);
  const table = tables.get(read) ?? slotOf(file, given)?.table;
  if (table) {
    tables.set(read, table);
    file.scopeAt(table.scope).symbol ??= symbol;
  }
  return annotatedType(file, annotations(node, "type")[0]?.[0]) ?? read;
}

/** Reads the value, and gives a function that stores it: in `local a = a` the value is read first. */
export function prepare(file: Collector, assignment: Assignment): (slot: Slot | undefined) => void {
  const { node, target, slot, value, owner, isLocal } = assignment;
  const name = target.type === "identifier" ? target : keyIn(target);
  const isNew = !slot?.bindings.length && (isLocal || slot !== undefined);
  const isData = isNew && isTopLevel(file) && value && target.type !== "field" && !/^require\b/.test(value.text);
  if (!name || !(isFunction(value) || isData)) {
    const read = readValue(file, assignment);
    return (place) => place && store(file, place, read);
  }
  const qualifier = target.get("table")?.text.replace(/[^\w.]+/g, "");
  const isMethod = target.type === "method_index_expression" || value?.get("parameters")?.first?.text === "self";
  const kind = isFunction(value) ? (isMethod && owner ? "method" : "function") : qualifier ? "field" : "variable";
  const body = isFunction(value) ? value?.spanning(value.get("parameters")?.end ?? value.end) : undefined;
  return file.declare(
    { node, name, kind, body, qualifier, exported: !isLocal && !slot?.name.includes(" ") },
    (symbol) => {
      const read = readValue(file, assignment, symbol);
      return (place) => place && store(file, place, read, { symbol });
    },
  );
}

export const assign = (file: Collector, assignment: Assignment): void => prepare(file, assignment)(assignment.slot);

/** The slot that a statement assigns to, and the table that it is in. */
export function placeOf(
  file: Collector,
  target: Syntax,
  value: Syntax | undefined,
): Pick<Assignment, "slot" | "owner"> {
  const table = target.get("table");
  const slot = slotOf(file, target, isFunction(value) || isTopLevel(file));
  file.visitAll(keyIn(target) ? target.getAll("table") : target.children);
  return { slot, owner: slotOf(file, table)?.table };
}
