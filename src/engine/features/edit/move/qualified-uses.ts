/** `views.page` reaches a symbol through its module. After a move it must go through the new one. */
import { posix } from "node:path";
import { LineMap } from "../../../base/line-map.ts";
import { spanAt } from "../../../base/spans.ts";
import { offsetsOfWord } from "../../../base/words.ts";
import type { Chain, ImportItem, ImportStatement } from "../../../languages/api/module-syntax.ts";
import type { ModuleEditor } from "./module-editor.ts";
import type { MoveParts } from "./parts.ts";
import { refuse } from "./refuse.ts";

interface ModuleUse {
  chain: Chain;
  /** How many of the chain's parts name the module. */
  length: number;
  /** What binds its first part. */
  statement: ImportStatement;
  item: ImportItem;
}

const dotted = (parts: Chain["parts"]): string => parts.map(({ name }) => name).join(".");

const moduleOf = (statement: ImportStatement, item: ImportItem) => (item.imported ? item.submodule : statement.target);

/** The chains that begin with the module at `path`: `views`, `shop.views`, or another name for it. */
export function usesOfModule({ outline }: ModuleEditor, path: string): ModuleUse[] {
  const stem = posix.parse(path).name;
  const bindings = outline.imports.flatMap((statement) =>
    statement.isReexport ? [] : statement.items.map((item) => ({ statement, item })),
  );
  return outline.chains.flatMap((chain) => {
    const { parts } = chain;
    const candidates = bindings.filter(({ item }) => item.local === parts[0]?.name);
    const above = candidates.filter(({ statement }) => statement.start < (parts[0]?.start ?? 0)).reverse();
    for (const { statement, item } of [...above, ...candidates]) {
      const module = moduleOf(statement, item);
      const written =
        !item.imported && statement.specifier.startsWith(`${item.local}.`) ? statement.specifier : item.local;
      const length = written.split(".").length;
      if (module === path && dotted(parts.slice(0, length)) === written) return [{ chain, length, statement, item }];
    }
    const below = parts.findIndex(({ name }, index) => index > 0 && name === stem);
    const [root] = [...above, ...candidates];
    const isBelow = below > 0 && root && path.includes(`${parts[below - 1]?.name}/${stem}.`);
    return isBelow ? [{ chain, length: below + 1, ...root }] : [];
  });
}

/** Whether a file hands the module on as one value, so that nothing says which of its names are used. */
export const usesAsWhole = (importer: ModuleEditor, path: string): boolean =>
  usesOfModule(importer, path).some(({ chain, length }) => chain.parts.length === length) ||
  importer.outline.imports.some(
    ({ target, isReexport, isWildcard, items }) => target === path && isReexport && !isWildcard && items.length === 0,
  );

export function refuseAssignmentsFromOutside({ name, source, destination, importers, placeOf }: MoveParts): void {
  const moved = source.declarationsOf(name);
  const isConcerned = (used = "") => used === name || moved.some(({ uses }) => uses.has(used));
  for (const importer of [destination, ...importers]) {
    for (const { chain, length } of usesOfModule(importer, source.file.path)) {
      const last = chain.parts[length];
      if (!last || !chain.isAssigned || chain.parts.length > length + 1 || !isConcerned(last.name)) continue;
      throw refuse(
        `${placeOf(importer.file.path, last.start)} assigns ${dotted(chain.parts)}, which would then be one of two copies. Move ${name} with ordinary edits.`,
      );
    }
  }
}

/** The chains that spell the symbol through its module. One that is not certain may begin with a local. */
export function qualifiedUses({ name, source, sites }: MoveParts, importer: ModuleEditor) {
  const { path, text } = importer.file;
  const lines = new LineMap(text);
  const offsets = new Set(
    sites.flatMap(({ file, line, column }) => (file === path ? (lines.startOf(line) ?? 0) + column - 1 : [])),
  );
  return usesOfModule(importer, source.file.path)
    .filter(({ chain, length }) => chain.parts[length]?.name === name)
    .map((use) => ({
      ...use,
      isCertain: offsets.has((use.chain.opening ?? use.chain.parts)[use.length]?.start ?? -1),
    }));
}

/** `importModule` makes the destination known under a name, beside the given import. */
export function requalify(
  parts: MoveParts,
  importer: ModuleEditor,
  importModule: (local: string, after: ImportStatement) => void,
): void {
  const { destination, syntax, isReserved } = parts;
  const uses = qualifiedUses(parts, importer).filter(({ isCertain }) => isCertain);
  if (uses.length === 0) return;
  const present = importer.outline.imports
    .filter(({ isNested, isReexport, isDeferred }) => !isNested && !isReexport && !isDeferred)
    .flatMap((statement) =>
      statement.items.filter(
        (item) =>
          moduleOf(statement, item) === destination.file.path && !statement.specifier.startsWith(`${item.local}.`),
      ),
    )
    .find(({ local }) => !importer.outline.statements.some(({ declares }) => declares.includes(local)));
  const local = present?.local ?? freeNameFor(syntax.moduleAt(destination.file.path), importer, isReserved);
  for (const [statement, group] of Map.groupBy(uses, (use) => use.statement)) {
    if (importer !== destination && !present) importModule(local, statement);
    for (const { chain, length } of group) {
      const start = chain.parts[0]?.start ?? 0;
      const end = chain.parts[length]?.start ?? 0;
      importer.replace({ start, end, text: importer === destination ? "" : `${local}.` });
    }
  }
  const { file, outline } = importer;
  const rewritten = new Set(uses.map(({ chain }) => chain));
  for (const item of new Set(uses.map((use) => use.item))) {
    const isNeeded = outline.chains.some((chain) => chain.parts[0]?.name === item.local && !rewritten.has(chain));
    // An annotation may be written as a string.
    const isQuoted = offsetsOfWord(file.text, item.local).some(
      (at) =>
        file.text[at + item.local.length] === "." &&
        spanAt(file.strings, at) &&
        !outline.imports.some(({ start, end }) => start <= at && at < end),
    );
    if (!isNeeded && !isQuoted && !outline.offersItsImports) importer.drop(item);
  }
}

function freeNameFor(module: string, { file }: ModuleEditor, isReserved: MoveParts["isReserved"]): string {
  const [stem, folder] = module
    .split("/")
    .reverse()
    .map((part) => part.replace(/\P{ID_Continue}+(.?)/gu, (_, next) => next.toUpperCase()).replace(/^\d/, "_$&"));
  const isFree = (word: string) =>
    !isReserved(word) &&
    offsetsOfWord(file.text, word).every((at) => spanAt(file.comments, at) || spanAt(file.strings, at));
  const name = [stem, folder && `${folder}_${stem}`, `${stem}_module`].find((each) => each && isFree(each));
  if (name) return name;
  throw refuse(`${file.path} has no free name for ${module}. Import that module there first.`);
}
