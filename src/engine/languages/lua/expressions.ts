/**
 *     local door = setmetatable({}, { __index = Door })
 *     door:shut()
 */
import { callWith } from "../../resolve/extract/calls.ts";
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { foreign, lastChild, nothing } from "../../resolve/extract/declarations.ts";
import { FOREIGN, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { isTopLevel, readFunction, readTable } from "./assignments.ts";
import { keyIn, localNamed, newTable, slotOf, stateOf, tableIn } from "./slots.ts";
import { RETURNED } from "./statements.ts";

/** The member of a table that runs when it is called. */
export const CALLED = "<called>";

function setMetatable(file: Collector, [subject, written]: Syntax[]): Ref {
  const [slot, isSelf] = [slotOf(file, subject), written?.text === "self"];
  const known = slotOf(file, written)?.table;
  const metatable = file.visit(written);
  // In a function this makes an instance, and the fields that it is given are those of all its class.
  const isInstance = !isTopLevel(file) && (isSelf || known?.fields.get("__index")?.table === known);
  if (isInstance && known && subject?.type === "table_constructor") {
    readTable(file, subject, known);
    if (isSelf) stateOf(file).tables.set(metatable, known);
    return isSelf ? metatable : known.value;
  }
  const value = file.visit(subject);
  const table = slot ? tableIn(file, slot) : (stateOf(file).tables.get(value) ?? newTable(file, [value]));
  file.scopeAt(table.scope).bases?.push(file.select(metatable, "__index", "value"));
  file.bind({ name: CALLED, role: "value", value: file.select(metatable, "__call", "value") }, table.scope);
  return table.value;
}

function required(file: Collector, argument: Syntax | undefined): Ref | undefined {
  const name = argument?.type === "string" ? argument.get("content") : undefined;
  return name && file.select(file.imports(file.add("module", name.text), name), RETURNED, "value");
}

const call: Handler = (file, node) => {
  const [callee, given] = [node.get("name"), node.inside("arguments")];
  const name = callee?.type === "identifier" ? callee.text : undefined;
  if (name === "setmetatable") return setMetatable(file, given);
  if (name === "assert") return file.visitAll(given)[0] ?? UNKNOWN;
  const module = name === "require" ? required(file, given[0]) : undefined;
  if (module !== undefined) return module;
  // `pcall(f, ...)` is a call of `f`.
  const isProtected = name === "pcall" || name === "xpcall";
  if (!isProtected) return callWith(file, file.visit(callee, given.length), given);
  if (given[0]?.text === "require") required(file, given[1]);
  callWith(file, file.visit(given[0], given.length - 1), given.slice(1));
  return UNKNOWN;
};

export const EXPRESSIONS: Record<string, Handler> = {
  identifier(file, node, want) {
    const [local, { globals }] = [localNamed(file, node.text), stateOf(file)];
    if (local) return file.use(file.lookUp(local.name, want, node), node);
    return node.text === "_G" ? globals.value : file.member(globals.value, node, want);
  },
  "dot_index_expression method_index_expression bracket_index_expression"(file, node, want) {
    const [owner, key] = [file.visit(node.first), keyIn(node)];
    if (key) return file.member(owner, key, want);
    file.visit(node.last);
    return file.add("index", owner);
  },
  function_call: call,
  function_definition: (file, node) => readFunction(file, node),
  table_constructor: (file, node) => readTable(file, node),
  binary_expression(file, node) {
    const [left = UNKNOWN, right = UNKNOWN] = file.visitAll(node.children);
    if (node.has("or")) return file.either([left, right]);
    if (node.has("and")) return right;
    // Other operators may be metamethods, which can give anything.
    return node.has("..") ? FOREIGN : UNKNOWN;
  },
  parenthesized_expression: lastChild,
  "string number true": foreign,
  "nil false": nothing,
};
