/** A move adds exports to its two files. Each must leave what they offer to others unambiguous and allowed. */
import type { ModuleEditor } from "./module-editor.ts";
import type { MoveParts } from "./parts.ts";
import { usesAsWhole } from "./qualified-uses.ts";
import { refuse } from "./refuse.ts";

interface NewExport {
  name: string;
  isType?: boolean;
  /** The source exported it before the move. */
  wasExported?: boolean;
}

/** `users` are the files that import `module`. */
export function checkNewExport(parts: MoveParts, module: ModuleEditor, users: ModuleEditor[], added: NewExport): void {
  const { name, source, syntax } = parts;
  if (syntax.importsAreExports) return;
  const { file, outline } = module;
  const fixedExports = [outline, ...source.outline.directives].find((each) => each.fixedExports)?.fixedExports;
  const isAlike = added.wasExported && fixedExports === source.outline.fixedExports;
  const lister = users.find((each) => usesAsWhole(each, file.path));
  const barrel = users.find((each) => wouldBeAmbiguous(parts, each, file.path, added.name));
  const obstacle = [
    barrel && `is passed on by ${barrel.file.path} beside a module that has that name`,
    !added.isType && lister && `is used as a whole in ${lister.file.path}`,
    !added.isType && !isAlike && fixedExports,
  ].find(Boolean);
  if (!obstacle) return;
  throw refuse(
    `${file.path} would have to export "${added.name}", but it ${obstacle}. Move ${name} with ordinary edits.`,
  );
}

function wouldBeAmbiguous({ source, outlineOf }: MoveParts, barrel: ModuleEditor, path: string, name: string): boolean {
  const passedOnBy = (file: string) =>
    outlineOf(file).imports.flatMap(({ isWildcard, target }) => (isWildcard && target) || []);
  const others = new Set(passedOnBy(barrel.file.path));
  if (!others.delete(path)) return false;
  for (const other of others) {
    if (other === path || other === source.file.path) continue;
    const { statements, imports, listedExports, exportedAs } = outlineOf(other);
    const isDeclared = statements.some(({ declares, exportPrefix }) => !exportPrefix && declares.includes(name));
    const isForwarded = imports.some(
      ({ isReexport, target, items }) =>
        isReexport && target !== source.file.path && items.some(({ local }) => local === name),
    );
    if (isDeclared || isForwarded || listedExports.has(name) || exportedAs?.has(name)) return true;
    for (const next of passedOnBy(other)) others.add(next);
  }
  return false;
}
