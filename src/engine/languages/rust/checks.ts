/** What Rust's compiler rejects. */
import { words } from "../../base/words.ts";
import type { Checks } from "../api/uses.ts";

const PRELUDE =
  words(`Option Some None Result Ok Err Box Vec String ToString ToOwned Clone Copy Default Drop Fn FnMut FnOnce
  Eq PartialEq Ord PartialOrd From Into TryFrom TryInto AsRef AsMut Iterator IntoIterator FromIterator Extend Send Sync Sized
  Debug Hash Unpin Future IntoFuture drop size_of size_of_val align_of matches todo dbg assert assert_eq println eprintln write writeln`);

export const checks: Checks = {
  judgesNewCalls: true,
  keepsSignature:
    /^(derive|inline|cold|must_use|allow|expect|deprecated|doc|repr|serde|cfg_attr|non_exhaustive|track_caller|instrument|error|test)$/,
  ownTypeWord: "Self",
  marksOverrides: true,
  hasExactOverrides: true,
  hasClosedModules: true,
  isBuiltin: (name) => PRELUDE.has(name),
  // An item without `pub` is seen in its module and those below. A trait's members are as public as the trait.
  isHiddenFrom(file, symbol, modifiers) {
    const module = symbol.file.replace(/(\/(mod|lib|main))?\.rs$/, "");
    const isPublic = modifiers.some((word) => word.startsWith("pub")) || symbol.variant !== undefined;
    const isOtherCrate = symbol.file.endsWith("lib.rs") && /\/(main\.rs$|bin\/)/.test(file);
    return !isPublic && file !== symbol.file && (isOtherCrate || !file.startsWith(`${module}/`));
  },
};
