import { posix } from "node:path";
import { closureFinder, endingIn, foldersUp } from "../tree-sitter/link/nearness.ts";
import type { Program } from "../tree-sitter/link/program.ts";
import type { Rules } from "../tree-sitter/link/rules.ts";
import type { SourceFile } from "../tree-sitter/link/source-file.ts";
import { broken, moduleValue, UNKNOWN_VALUE } from "../tree-sitter/link/values.ts";
import { OPAQUE, OWN_FOLDER, sourcingKey } from "./syntax.ts";

export function bashRules(program: Program): Rules {
  const { lookups } = program;
  const besideScript = (path: string, from: SourceFile) => posix.join(from.folder, path.slice(OWN_FOLDER.length));

  function sourced(path: string, from: SourceFile): SourceFile | undefined {
    if (path.includes(OPAQUE)) {
      const tail = posix.normalize(path.slice(path.lastIndexOf(OPAQUE) + 1)).replace(/^(\.*\/)+/, "");
      const [only, another] = endingIn(lookups, tail, from.path);
      return only && !another ? program.file(only) : undefined;
    }
    if (path.startsWith(OWN_FOLDER)) return program.file(besideScript(path, from));
    // The working directory is not known: the script's folder and those above it are the usual ones.
    return path.startsWith("/")
      ? undefined
      : foldersUp(from.folder)
          .map((folder) => program.file(posix.join(folder, path)))
          .find(Boolean);
  }

  const sourcesOf = lookups.memo((file: SourceFile) => file.specifiers.flatMap((path) => sourced(path, file) ?? []));
  // Later files come first, since their definitions replace earlier ones.
  const closure = closureFinder(lookups, (file) => sourcesOf(file).toReversed());
  const scriptsAbove = closureFinder(lookups, (file) =>
    program.providers(sourcingKey(file.path)).filter((script) => sourcesOf(script).includes(file)),
  );

  return {
    module(path, from) {
      const found = moduleValue(sourced(path, from));
      if (found) return found;
      const isExact = path.startsWith(OWN_FOLDER) && !path.includes(OPAQUE) && /\.(sh|bash)$/.test(path);
      const target = besideScript(path, from);
      return isExact && !lookups.isOnDisk(target) ? broken(`Cannot find the script ${target}`) : UNKNOWN_VALUE;
    },
    choose(entries, { from }) {
      const byFile = Map.groupBy(entries, ({ scope }) => scope.file);
      const winner = [...closure(from.file)].find((file) => byFile.has(file));
      if (winner) return { entries: byFile.get(winner) ?? [], certain: true };
      // A library also sees what the scripts that source it have defined or sourced.
      const scripts = [...scriptsAbove(from.file)];
      const inReach = entries.filter(({ scope }) => scripts.some((script) => closure(script).has(scope.file)));
      if (inReach.length > 0) return { entries: inReach, certain: true };
      const sourcesUnknown = from.file.specifiers.length > sourcesOf(from.file).length;
      return { entries: sourcesUnknown ? entries : [], certain: false };
    },
  };
}
