import { posix } from "node:path";
import type { CodeSymbol } from "../../model/graph.ts";
import { closureFinder, foldersUp } from "../../resolve/link/nearness.ts";
import type { Program } from "../../resolve/link/program.ts";
import type { Rules } from "../../resolve/link/rules.ts";
import type { SourceFile } from "../../resolve/link/source-file.ts";
import { broken, foreignValue, moduleValue, UNKNOWN_VALUE, type Value } from "../../resolve/link/values.ts";
import { OPAQUE, OWN_FOLDER, RUN, sourcingKey } from "./commands.ts";

/** An import needs no more of its target than the path. */
const fileInOtherLanguage = (file: string): Value => ({ ...foreignValue(), via: { id: file, file } as CodeSymbol });

export function bashRules(program: Program): Rules {
  const { lookups } = program;
  const besideScript = (path: string, from: SourceFile) => posix.join(from.folder, path.slice(OWN_FOLDER.length));

  function locate(path: string, from: SourceFile): string | undefined {
    if (path.includes(OPAQUE)) {
      const tail = posix.normalize(path.slice(path.lastIndexOf(OPAQUE) + 1)).replace(/^(\.*\/)+/, "");
      const [only, another] = lookups.filesNamed(posix.basename(tail)).filter((one) => `/${one}`.endsWith(`/${tail}`));
      return another ? undefined : only;
    }
    // The working directory is not known: the script's folder and those above it are the usual ones.
    const places = path.startsWith(OWN_FOLDER)
      ? [besideScript(path, from)]
      : foldersUp(from.folder).map((folder) => posix.join(folder, path));
    return path.startsWith("/") ? undefined : places.find((place) => lookups.exists(place));
  }

  const sourcedPaths = (file: SourceFile) => file.specifiers.filter((path) => !path.startsWith(RUN));
  const sourcesOf = lookups.memo((file: SourceFile) =>
    sourcedPaths(file).flatMap((path) => program.file(locate(path, file) ?? "") ?? []),
  );
  // Later files come first, since their definitions replace earlier ones.
  const closure = closureFinder(lookups, (file) => sourcesOf(file).toReversed());
  const scriptsAbove = closureFinder(lookups, (file) =>
    program.providers(sourcingKey(file.path)).filter((script) => sourcesOf(script).includes(file)),
  );

  return {
    module(specifier, from) {
      const path = specifier.replace(RUN, "");
      const found = locate(path, from);
      if (found) return moduleValue(program.file(found)) ?? fileInOtherLanguage(found);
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
      const sourcesUnknown = sourcedPaths(from.file).length > sourcesOf(from.file).length;
      return { entries: sourcesUnknown ? entries : [], certain: false };
    },
  };
}
