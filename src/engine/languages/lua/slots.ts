/**
 *     local M = {}
 *     function M.open() end
 *
 * Lua declares no members: a table gets them by assignment. Each variable or field is a slot, and a slot that is given
 * fields becomes a table, whose scope collects them.
 */
import type { Collector } from "../../resolve/extract/collector.ts";
import { type Binding, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

export interface Table {
  scope: number;
  value: Ref;
  fields: Map<string, Slot>;
  /** The dotted name of a global table, to which any file may add. */
  key?: string;
}

export interface Slot {
  /** The scope that binds it. */
  scope: number;
  /** The name under which it is bound. */
  name: string;
  /** One for each assignment. */
  bindings: Binding[];
  table?: Table;
  key?: string;
}

interface State {
  locals: Map<number, Map<string, Slot>>;
  localCount: number;
  globals: Table;
  /** The table that an expression is known to be. */
  tables: Map<Ref, Table>;
  /** What the function or file being read returns. */
  results: Ref[];
}

const states = new WeakMap<Collector, State>();
export const stateOf = (file: Collector): State => states.get(file) as State;

export function enterFile(file: Collector): State {
  const scope = file.enter({ kind: "namespace", key: "" });
  const globals = { scope, value: file.add("namespace", ""), fields: new Map(), key: "_G" };
  // Locals are not for other files to see.
  file.enter({ kind: "block" });
  states.set(file, { locals: new Map(), localCount: 0, globals, tables: new Map(), results: [] });
  return stateOf(file);
}

export function newTable(file: Collector, bases: Ref[] = [], key?: string): Table {
  const scope = file.within({ kind: "type", key, bases }, (id) => id);
  const table = { scope, value: file.instance(file.add("definition", scope)), fields: new Map(), key };
  stateOf(file).tables.set(table.value, table);
  return table;
}

/** Each `local` is a new variable, even beside a namesake, so it is bound under a name of its own. */
export function newLocal(file: Collector, name: string, node?: Syntax): Slot {
  if (node) file.declaredNames?.push({ node, scope: file.scopeId });
  const state = stateOf(file);
  const slot = { scope: file.scopeId, name: `${name} ${state.localCount++}`, bindings: [] };
  state.locals.set(file.scopeId, (state.locals.get(file.scopeId) ?? new Map()).set(name, slot));
  return slot;
}

export function localNamed(file: Collector, name: string): Slot | undefined {
  for (let id: number | undefined = file.scopeId; id !== undefined; id = file.scopeAt(id).parent) {
    const slot = stateOf(file).locals.get(id)?.get(name);
    if (slot) return slot;
  }
  return undefined;
}

export function fieldOf({ fields, scope, key }: Table, name: string): Slot {
  if (!fields.has(name)) fields.set(name, { scope, name, bindings: [], key: key && `${key} ${name}` });
  return fields.get(name) as Slot;
}

export function store(file: Collector, slot: Slot, value: Ref, rest?: Partial<Binding>): Binding {
  const binding: Binding = { name: slot.name, role: "value", value, ...rest };
  slot.bindings.push(binding);
  slot.table = stateOf(file).tables.get(value) ?? slot.table;
  file.bind(binding, slot.scope);
  return binding;
}

/** The table in a slot. One that came from elsewhere is wrapped, so that it keeps its members beside the new ones. */
export function tableIn(file: Collector, slot: Slot): Table {
  if (slot.table) return slot.table;
  const isAssignedHere = slot.bindings.length > 0;
  const bases = isAssignedHere ? [file.either(slot.bindings.map(({ value }) => value))] : slot.key ? [] : [UNKNOWN];
  slot.table = newTable(file, bases, slot.key);
  file.scopeAt(slot.table.scope).symbol = slot.bindings[0]?.symbol;
  for (const binding of slot.bindings) binding.value = slot.table.value;
  if (!isAssignedHere) store(file, slot, slot.table.value, { weak: true });
  return slot.table;
}

/** The name in `a.name`, `a:name` and `a["name"]`, or that of a field in a table constructor. */
export function keyIn(node: Syntax): Syntax | undefined {
  const key = node.type === "field" ? node.get("name") : node.last;
  if (key?.type === "string") return key.get("content");
  return node.has("[") ? undefined : key;
}

/** The slot that `node` names. With `makesTables`, the slots on the way to it become tables. */
export function slotOf(file: Collector, node: Syntax | undefined, makesTables = false): Slot | undefined {
  const { globals } = stateOf(file);
  if (node?.type === "identifier") return localNamed(file, node.text) ?? fieldOf(globals, node.text);
  const [owner, key] = [node?.get("table"), node && keyIn(node)];
  if (!owner || !key) return undefined;
  if (owner.text === "_G") return fieldOf(globals, key.text);
  const slot = slotOf(file, owner, makesTables);
  const table = slot && makesTables ? tableIn(file, slot) : slot?.table;
  return table && fieldOf(table, key.text);
}
