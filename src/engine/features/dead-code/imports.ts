/** An import of a name counts as a use of it. A place in an export list does not, until the list's file is used whole. */
import { cached } from "../../base/cached.ts";
import { nameOf } from "../../base/folders.ts";
import type { Import } from "./file-facts.ts";
import { type FileUnits, isTopLevel, type Liveness, type Unit } from "./liveness.ts";
import { stemOf } from "./loaded-by-strings.ts";

export function followImports(liveness: Liveness, judged: FileUnits[]): void {
  const byStem = Map.groupBy(judged, ({ path }) => stemOf(path));
  const declared = new Map<FileUnits, Map<string, Unit[]>>();
  const resolved = new Map<Import, FileUnits[]>();
  for (const file of liveness.files) {
    const edges = file.edges.filter(({ relation }) => relation === "imports");
    for (const each of file.facts.imports) {
      const own = edges.filter(({ lines }) => lines.some((line) => each.firstLine <= line && line <= each.lastLine));
      resolved.set(
        each,
        own.flatMap(({ target }) => liveness.units.get(target)?.file ?? []),
      );
    }
  }

  /** The exports of a barrel are worked out once, for all who import from it. */
  const known = new Map<FileUnits, Map<string, Unit[]>>();
  function exportOf(file: FileUnits, name: string): Unit[] {
    const byName = cached(known, file, () => new Map());
    if (byName.has(name)) return byName.get(name) as Unit[];
    byName.set(name, []);
    const mayBeNested = !file.analysis?.deadCode?.modules;
    const own = cached(declared, file, () =>
      Map.groupBy(
        file.units.filter((unit) => mayBeNested || isTopLevel(unit)),
        ({ symbol }) => symbol.name,
      ),
    );
    const found =
      own.get(name) ??
      file.facts.imports.flatMap((each) => {
        const passed = each.names.find(({ local }) => local === name || local === "*");
        return passed ? (resolved.get(each) ?? []).flatMap((target) => passedOn(target, passed, name)) : [];
      });
    byName.set(name, found);
    return found;
  }
  /** A file's own unit stands for the module. */
  function passedOn(target: FileUnits, { name, local }: Import["names"][number], sought: string): Unit[] {
    if (local === "*") return exportOf(target, sought);
    const found = name === "*" || name === "default" ? [] : exportOf(target, name);
    const isModule = name === "*" || (found.length === 0 && stemOf(target.path) === name);
    return isModule ? target.units.slice(0, 1) : found;
  }

  for (const file of liveness.files) {
    for (const each of file.facts.imports) {
      const owner = file.units[each.owner + 1] as Unit;
      const bound = resolved.get(each) as FileUnits[];
      const targets = bound.length > 0 ? bound : guessedFor(each, file, byStem);
      const isGuess = bound.length === 0;
      const used = isGuess ? targets.flatMap(({ units }) => units.slice(0, 1)) : [];
      const opened = each.isExpression ? [...targets] : [];
      for (const written of each.names) {
        if (written.local === "*") {
          file.forwardedWhole.push(...targets);
          continue;
        }
        const found = targets.flatMap((target) => passedOn(target, written, written.name));
        // The default of a CommonJS module is all its exports.
        if (written.name === "default" && written.isValue)
          opened.push(...bound.filter(({ facts }) => facts.exportLists.length > 0));
        // It is exported under another name, or in a way that only running the module shows.
        if (found.length === 0 && written.name !== "default") opened.push(...bound);
        for (const unit of found) {
          if (!unit.owner && (written.isValue || isGuess || (each.isForwarded && written.name === "*")))
            opened.push(unit.file);
          else if (!unit.owner && each.isForwarded) file.forwardedWhole.push(unit.file);
          else if (!each.isForwarded) used.push(unit);
          else {
            file.forwarded.push(unit);
            unit.forwardedBy = [...(unit.forwardedBy ?? []), file];
          }
        }
      }
      if (used.length + opened.length === 0) continue;
      liveness.whenAlive(owner, () => {
        for (const unit of used) liveness.use(unit, file);
        for (const target of opened) if (target.analysis?.deadCode?.modules) liveness.open(target);
      });
    }
  }
}

/** An import that the resolver could not follow, such as one through a bundler's alias, may mean any file of its name. */
function guessedFor({ from }: Import, importer: FileUnits, byStem: ReadonlyMap<string, FileUnits[]>): FileUnits[] {
  const name = from.includes("/") ? stemOf(from) : (from.split(/[.:]/).at(-1) ?? "");
  // `import logging` means no module inside a package.
  const mayHold = (folder: string) =>
    from !== name || !byStem.get(nameOf(folder))?.some((each) => each.folder === folder);
  return byStem.get(name)?.filter(({ analysis, folder }) => analysis === importer.analysis && mayHold(folder)) ?? [];
}

/** Sets the edges that leave an export list aside, for when the file is used whole. */
export function setExportListsAside(liveness: Liveness): void {
  for (const file of liveness.files.filter(({ facts }) => facts.exportLists.length > 0)) {
    const isListed = (line: number) => file.facts.exportLists.some(([first, last]) => first <= line && line <= last);
    for (const unit of file.units) {
      const { listed = [], others = [] } = Object.groupBy(unit.edges, ({ relation, lines }) =>
        relation === "references" && lines.every(isListed) ? "listed" : "others",
      );
      unit.edges = others;
      file.forwarded.push(...listed.flatMap(({ target }) => liveness.units.get(target) ?? []));
    }
  }
}
