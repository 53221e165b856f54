/** Keeps the meaning of each name in the destination: the moved one, those that its code needs, and those already there. */
import type { ImportItem, ImportStatement, Statement } from "../../../languages/api/module-syntax.ts";
import type { ModuleEditor } from "./module-editor.ts";
import type { MoveParts } from "./parts.ts";
import { refuse } from "./refuse.ts";

interface Placing {
  isReexport?: boolean;
  after?: ImportStatement;
  /** The item is the module itself. */
  isWhole?: boolean;
}

/** Adds an import in the manner of `after`, or of the files around. */
export function importInto(
  { syntax, source, destination, importers, newImports }: MoveParts,
  importer: ModuleEditor,
  module: ModuleEditor,
  item: ImportItem,
  { isReexport, after, isWhole }: Placing = {},
): void {
  const from = importer.file.path;
  const to = module.file.path;
  const around = [importer, source, destination, ...importers].flatMap(({ outline }) => outline.imports);
  const specifier = (after ? [after] : [...around.filter(({ target }) => target), undefined])
    .values()
    .map((like) => syntax.specifierOf(from, to, like))
    .find(Boolean);
  if (!specifier)
    throw refuse(
      `${from} has no way to import ${to} as it imports ${source.file.path}. Choose another dest_file, or leave update_references false.`,
    );
  const statement = isWhole ? syntax.importOfModule(specifier, item.local) : { specifier, items: [item], isReexport };
  importer.addImport(statement, after);
  if (!item.isType && !after?.isDeferred) newImports.push({ from, to });
}

const isUsedIn = ({ outline }: ModuleEditor, name: string) => outline.statements.some(({ uses }) => uses.has(name));

/** The destination must not mean anything else by the moved name. */
export function freeName({ name, source, destination, sites, syntax }: MoveParts): void {
  const { file, outline } = destination;
  const taken = () => refuse(`${file.path} already has a "${name}". Rename one of the two first.`);
  if (destination.declarationsOf(name).length > 0 || outline.exportedAs?.has(name)) throw taken();
  const submodule = syntax.submoduleOf?.(file.path, name);
  if (submodule && submodule !== source.file.path) throw taken();
  const isUsed = sites.some((site) => site.file === file.path);
  const isImported = outline.imports.some(
    ({ items, isWildcard }) => isWildcard || items.some(({ local }) => local === name),
  );
  if (isUsedIn(destination, name) && !(isImported && isUsed) && destination.importsOf(name).length === 0) throw taken();
  for (const { items, target, isReexport } of outline.imports) {
    for (const item of items) {
      const isOurs = item.imported === name && (target === source.file.path || (isUsed && !isReexport));
      if (isOurs && item.local !== name)
        throw refuse(`${file.path} imports ${name} as ${item.local}. Remove that alias first.`);
      if (isOurs) destination.drop(item);
      else if (item.local === name) throw taken();
    }
  }
}

/** Makes a name that the moved code uses mean the same at the destination. It gives the declarations to export. */
export function provide(parts: MoveParts, needed: string): Statement[] {
  const { name, source, destination, syntax, newImports } = parts;
  const from = source.file.path;
  const to = destination.file.path;
  const guarded = source.declarationsOf(needed).length === 1 ? source.guardedImportsOf(needed) : [];
  const declarations = guarded.length > 0 ? [] : source.declarationsOf(needed);
  const imports = [...source.importsOf(needed), ...guarded];
  const present = [
    ...destination.importsOf(needed),
    ...(guarded.length > 0 ? destination.guardedImportsOf(needed) : []),
  ];
  const differs = () =>
    refuse(`${name} uses "${needed}", which means something else in ${to}. Rename one of the two first.`);
  const isUnbound = destination.declarationsOf(needed).length + present.length === 0;
  const isImplied = syntax.impliedNames?.includes(needed);
  // Where the destination uses it unbound, it means a builtin, which an import would hide.
  const isFree = isUnbound && (isImplied || !isUsedIn(destination, needed));
  if (declarations.length > 0) {
    if (declarations.some(({ isConditional }) => isConditional))
      throw refuse(
        `${name} uses "${needed}", which cannot be imported by that name from ${from}. Move it with ordinary edits.`,
      );
    const isType = declarations.every((each) => each.isType);
    const isSame = ({ statement, item }: (typeof present)[number]) =>
      statement.target === from && item.imported === needed && (isType || !item.isType);
    if (present.some(isSame)) return [];
    if (!isFree) throw differs();
    importInto(parts, destination, source, { imported: needed, local: needed, isType });
    return source.outline.listedExports.has(needed) ? [] : declarations.filter(({ exportPrefix }) => exportPrefix);
  }
  const takesUnnamed = destination.outline.imports.some(({ isWildcard, isReexport }) => isWildcard && !isReexport);
  const mayBeTaken = takesUnnamed && wildcardsGive(parts, needed);
  if (imports.length === 0 && (!isUnbound || mayBeTaken) && !isImplied) throw differs();
  for (const { statement, item } of imports) {
    const specifier = syntax.carried(statement, from, to);
    const isSame = (other: (typeof present)[number]) =>
      (statement.target ? other.statement.target === statement.target : other.statement.specifier === specifier) &&
      other.item.imported === item.imported &&
      (item.isType || !other.item.isType);
    const isDeclaredThere = statement.target === to && !item.submodule;
    if (isDeclaredThere ? item.imported !== needed : !isFree && !present.some(isSame)) throw differs();
    if (isDeclaredThere || !isFree) continue;
    destination.addImport({ specifier, items: [item], attributes: statement.attributes, guard: statement.guard });
    const loaded = item.submodule ?? statement.target;
    if (loaded && !item.isType && !statement.guard) newImports.push({ from: to, to: loaded });
  }
  return [];
}

/** Whether a wildcard import of the destination may bind a name. That of a library may bind any. */
function wildcardsGive({ destination, outlineOf }: MoveParts, name: string): boolean {
  return destination.outline.imports.some(({ isWildcard, target }) => {
    if (!isWildcard || !target) return isWildcard;
    const { statements, imports } = outlineOf(target);
    return (
      statements.some(({ declares }) => declares.includes(name)) ||
      imports.some((each) => each.isWildcard || each.items.some(({ local }) => local === name))
    );
  });
}
