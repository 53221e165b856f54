/** What Go's compiler rejects. */
import { words } from "../../base/words.ts";
import type { Checks } from "../api/uses.ts";

const BUILTINS = words(`any bool byte comparable complex64 complex128 error float32 float64 int int8 int16 int32 int64
  rune string uint uint8 uint16 uint32 uint64 uintptr true false iota nil append cap clear close complex copy delete imag len
  make max min new panic print println real recover`);

export const checks: Checks = {
  judgesNewCalls: true,
  spreadsResults: true,
  hasExactOverrides: true,
  implementsImplicitly: true,
  hasClosedModules: true,
  isBuiltin: (name) => BUILTINS.has(name),
  listsAllBuiltins: true,
};
