/** What Go's compiler rejects. */
import { words } from "../../base/words.ts";
import { isCallable } from "../../model/graph.ts";
import type { Checks } from "../api/uses.ts";
import { unusedIn } from "./unused.ts";

const BUILTINS = words(`any bool byte comparable complex64 complex128 error float32 float64 int int8 int16 int32 int64
  rune string uint uint8 uint16 uint32 uint64 uintptr true false iota nil append cap clear close complex copy delete imag len
  make max min new panic print println real recover _`);

export const checks: Checks = {
  judgesNewCalls: true,
  spreadsResults: true,
  hasExactOverrides: true,
  implementsImplicitly: true,
  convertsByFields: true,
  refusedIn: unusedIn,
  hasClosedModules: true,
  // Generators add these.
  impliedMethods: /^(String|Error|(Unm|M)arshal\w*|DeepCopy\w*)$/,
  // Only a literal without keys must give every field of its struct.
  mayFit: ({ form, arguments: given }, _, callee) =>
    !isCallable(callee) && (form !== "literal" || given.length === 0 || given.some(({ name }) => name)),
  isBuiltin: (name) => BUILTINS.has(name),
  listsAllBuiltins: true,
};
