import { posix } from "node:path";
import { findMember } from "../../resolve/link/members.ts";
import { endingIn, foldersUp, nearest, prefer } from "../../resolve/link/nearness.ts";
import type { Program } from "../../resolve/link/program.ts";
import type { Rules } from "../../resolve/link/rules.ts";
import type { SourceFile } from "../../resolve/link/source-file.ts";
import { ANY_CALLABLE, foreignValue, moduleValue, UNKNOWN_VALUE } from "../../resolve/link/values.ts";
import { CLASSES } from "./annotations.ts";
import { CALLED } from "./expressions.ts";

const PRELOADED = /^(coroutine|debug|io|math|os|package|string|table|utf8)$/;
/** The search path is set at run time. These folders are on it by custom. */
const SOURCE_FOLDERS = [".", "lua", "src", "lib"];

export function luaRules(program: Program): Rules {
  function required(name: string, from: SourceFile): SourceFile | undefined {
    if (PRELOADED.test(name)) return undefined;
    const stem = name.replaceAll(".", "/");
    const endings = [`${stem}.lua`, `${stem}/init.lua`];
    const roots = foldersUp(from.folder)
      .reverse()
      .flatMap((folder) => SOURCE_FOLDERS.map((top) => posix.join(folder, top)));
    const usual = roots.flatMap((root) => endings.map((ending) => posix.join(root, ending)));
    const found = usual.find((path) => path !== from.path && program.lookups.isSource(path));
    // A name of several parts is telling enough to be looked for under any folder.
    if (found || !stem.includes("/")) return found ? program.file(found) : undefined;
    const [path, another] = endings.flatMap((ending) => endingIn(program.lookups, ending, from.path));
    return path && !another ? program.file(path) : undefined;
  }

  return {
    dynamic: true,
    impliedImports: true,
    module: (name, from) => moduleValue(required(name, from)) ?? foreignValue(),
    choose(all, { from }) {
      const assigned = prefer(all, ({ binding }) => !binding.weak);
      const entries = nearest(assigned, from.file.path, ({ scope }) => scope.file.path);
      // The files that only add to a global table all mean the same one.
      return { entries: entries[0]?.binding.weak ? entries.slice(0, 1) : entries, certain: true };
    },
    missingMember(_, owner, { name }) {
      // Any table may hold any function, except those of the library.
      if (owner.kind === "foreign") return undefined;
      if (owner.kind !== "namespace") return ANY_CALLABLE;
      if (owner.key !== CLASSES) return undefined;
      return /^(string|number|integer|boolean)$/.test(name) ? foreignValue() : UNKNOWN_VALUE;
    },
    invoked(resolver, value, query) {
      const found = findMember(resolver, value, { ...query, name: CALLED });
      return found?.kind === "definition" ? found : undefined;
    },
  };
}
