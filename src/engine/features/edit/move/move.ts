import type { ImportItem, ImportStatement, ModuleSyntax, Statement } from "../../../languages/api/module-syntax.ts";
import { insertLines } from "../insert.ts";
import { withUnixLineEnds } from "../line-ends.ts";
import { linesOf, sharesLine } from "../lines.ts";
import type { ModuleEditor } from "./module-editor.ts";
import { refuse } from "./refuse.ts";

export interface MoveParts {
  syntax: ModuleSyntax;
  name: string;
  source: ModuleEditor;
  destination: ModuleEditor;
  /** The other files that import the source. */
  importers: ModuleEditor[];
  /** Without it the source passes the name on, and its importers stay as they are. */
  updatesImporters: boolean;
  /** Whether the destination refers to the symbol today. */
  isUsedAtDestination: boolean;
}

/** Works out the edits that move the top-level declarations of one name. */
export class Move {
  /** The imports that it adds and that run when their file is loaded. */
  readonly newImports: { from: string; to: string }[] = [];
  readonly #parts: MoveParts;
  readonly #moved: Statement[];
  readonly #staying: Statement[];
  readonly #needs: Set<string>;
  readonly #item: ImportItem;

  constructor(parts: MoveParts) {
    const { name, source } = parts;
    this.#parts = parts;
    this.#moved = source.declarationsOf(name);
    this.#staying = source.outline.statements.filter((statement) => !this.#moved.includes(statement));
    this.#needs = new Set(this.#moved.flatMap(({ uses }) => [...uses]).filter((used) => used !== name));
    this.#item = { imported: name, local: name, isType: this.#moved.every(({ isType }) => isType) };
  }

  edit(): void {
    const { name, source, destination, importers, updatesImporters, syntax } = this.#parts;
    this.#check();
    this.#freeName();
    for (const needed of this.#needs) this.#provide(needed);
    for (const { specifier, items, isDirective } of source.outline.imports) {
      const missing = isDirective ? items.filter(({ local }) => destination.importsOf(local).length === 0) : [];
      if (missing.length > 0) destination.addDirective({ specifier, items: missing });
    }
    const isExported = this.#moved.some(({ exportPrefix }) => !exportPrefix);
    const isStillUsed = this.#staying.some(({ uses }) => uses.has(name));
    const isPassedOn = isExported && !updatesImporters;
    if (isStillUsed || (isPassedOn && syntax.importsAreExports)) this.#import(source, destination, this.#item);
    if (isPassedOn && !syntax.importsAreExports) this.#import(source, destination, this.#item, { isReexport: true });
    if (updatesImporters) for (const importer of importers) this.#redirect(importer, isExported);
    this.#transfer(isStillUsed);
  }

  #check(): void {
    const { name, source, destination } = this.#parts;
    const { path, text } = source.file;
    for (const { file, outline } of [source, destination]) {
      if (outline.obstacle) throw refuse(`${file.path} ${outline.obstacle}. Move ${name} with ordinary edits.`);
    }
    const isAlone = (each: Statement) =>
      each.declares.length === 1 && !sharesLine(text, each, "before") && !sharesLine(text, each, "after");
    const isShared = (each: Statement) =>
      [...each.assigns].some((used) => used !== name && source.declarationsOf(used).length > 0);
    const takesUnnamed = source.outline.imports.some(({ isWildcard, isReexport }) => isWildcard && !isReexport);
    const pins = [
      this.#moved.length === 0 && "is not declared by a top-level statement",
      ...this.#moved.map(({ pin }) => pin),
      !this.#moved.every(isAlone) && "shares its statement or line with other code",
      source.importsOf(name).length > 0 && "is also imported there",
      this.#staying.some(({ assigns }) => assigns.has(name)) && "is assigned by other code there",
      this.#moved.some(isShared) && "assigns a variable of its file",
      takesUnnamed && "may use names from a wildcard import",
    ];
    const pin = pins.find(Boolean);
    if (pin)
      throw refuse(`${name} cannot leave ${path}: it ${pin}. Change that first, or move it with ordinary edits.`);
  }

  /** The destination must not mean anything else by the name. */
  #freeName(): void {
    const { name, source, destination, isUsedAtDestination } = this.#parts;
    const taken = () => refuse(`${destination.file.path} already has a "${name}". Rename one of the two first.`);
    if (destination.declarationsOf(name).length > 0) throw taken();
    const isUsed = destination.outline.statements.some(({ uses }) => uses.has(name));
    if (isUsed && destination.importsOf(name).length === 0 && !isUsedAtDestination) throw taken();
    for (const { items, target, isReexport } of destination.outline.imports) {
      for (const item of items) {
        const isOurs = item.imported === name && (target === source.file.path || (isUsedAtDestination && !isReexport));
        if (isOurs && item.local !== name)
          throw refuse(`${destination.file.path} imports ${name} as ${item.local}. Remove that alias first.`);
        if (isOurs) destination.drop(item);
        else if (item.local === name) throw taken();
      }
    }
  }

  /** Makes a name that the moved code uses mean the same at the destination. */
  #provide(needed: string): void {
    const { name, source, destination, importers, syntax } = this.#parts;
    const [from, to] = [source.file.path, destination.file.path];
    const [declarations, imports, present] = [
      source.declarationsOf(needed),
      source.importsOf(needed),
      destination.importsOf(needed),
    ];
    const differs = () =>
      refuse(`${name} uses "${needed}", which means something else in ${to}. Rename one of the two first.`);
    const isDeclaredThere = destination.declarationsOf(needed).length > 0;
    const isFree = !isDeclaredThere && present.length === 0;
    if (declarations.length > 0) {
      if (declarations.some(({ isConditional }) => isConditional))
        throw refuse(
          `${name} uses "${needed}", which cannot be imported by that name from ${from}. Move it with ordinary edits.`,
        );
      const isType = declarations.every((each) => each.isType);
      if (
        present.some(
          ({ statement, item }) => statement.target === from && item.imported === needed && (isType || !item.isType),
        )
      )
        return;
      if (!isFree) throw differs();
      this.#import(destination, source, { imported: needed, local: needed, isType });
      if (source.outline.listedExports.has(needed)) return;
      for (const { start, exportPrefix } of declarations)
        if (exportPrefix) source.replace({ start, end: start, text: exportPrefix });
      return;
    }
    if (imports.length === 0 && !isFree) throw differs();
    for (const { statement, item } of imports) {
      const specifier = syntax.carried(statement, from, to);
      const isSame = (other: (typeof present)[number]) =>
        (statement.target ? other.statement.target === statement.target : other.statement.specifier === specifier) &&
        other.item.imported === item.imported &&
        (item.isType || !other.item.isType);
      const isAtHome = statement.target === to;
      if (isAtHome ? item.imported !== needed : !isFree && !present.some(isSame)) throw differs();
      if (!isAtHome && isFree) {
        destination.addImport({ specifier, items: [item] });
        const loaded = item.submodule ?? statement.target;
        if (loaded && !item.isType) this.newImports.push({ from: to, to: loaded });
      }
      const isTakenFromSource = ({ outline }: ModuleEditor) =>
        outline.imports.some(
          ({ target, items, isWildcard }) =>
            target === from &&
            (isWildcard || items.some(({ imported }) => imported === undefined || imported === needed)),
        );
      const isPassedOn = syntax.importsAreExports && [destination, ...importers].some(isTakenFromSource);
      const sharesStatement = source.outline.imports.some(
        (other) => other !== statement && other.start === statement.start,
      );
      if (!isPassedOn && !sharesStatement && !this.#staying.some(({ uses }) => uses.has(needed))) source.drop(item);
    }
  }

  #import(
    importer: ModuleEditor,
    module: ModuleEditor,
    item: ImportItem,
    { isReexport, after }: { isReexport?: boolean; after?: ImportStatement } = {},
  ): void {
    const { syntax, source, destination, importers } = this.#parts;
    const [from, to] = [importer.file.path, module.file.path];
    const models = after
      ? [after]
      : [
          ...[importer, source, destination, ...importers].flatMap(({ outline }) =>
            outline.imports.filter(({ target }) => target),
          ),
          undefined,
        ];
    const specifier = models
      .values()
      .map((like) => syntax.specifierOf(from, to, like))
      .find(Boolean);
    if (!specifier)
      throw refuse(
        `${from} has no way to import ${to} as it imports ${source.file.path}. Choose another dest_file, or leave update_references false.`,
      );
    importer.addImport({ specifier, items: [item], isReexport }, after);
    if (!item.isType && !after?.isDeferred) this.newImports.push({ from, to });
  }

  #redirect(importer: ModuleEditor, isExported: boolean): void {
    const { name, source, destination } = this.#parts;
    const { imports } = importer.outline;
    const passesDestinationOn = imports.some(
      ({ target, isWildcard }) => isWildcard && target === destination.file.path,
    );
    const namesIt =
      imports.some(({ items, isReexport }) => isReexport && items.some(({ local }) => local === name)) ||
      importer.declarationsOf(name).length > 0;
    for (const after of imports.filter(({ target }) => target === source.file.path)) {
      const { isReexport, isWildcard, items } = after;
      if (isWildcard && isReexport && isExported && !passesDestinationOn && !namesIt)
        this.#import(importer, destination, this.#item, { isReexport, after });
      for (const item of items.filter(({ imported }) => imported === name)) {
        importer.drop(item);
        this.#import(
          importer,
          destination,
          { ...item, isType: item.isType || this.#item.isType },
          { isReexport, after },
        );
      }
    }
  }

  /** The code goes to the end, or above the first statement that may need it when the file is loaded. */
  #transfer(mustExport: boolean): void {
    const { name, source, destination, syntax } = this.#parts;
    const { text } = source.file;
    let code = "";
    for (const statement of this.#moved) {
      const { start, end } = linesOf(text, statement);
      const from = Math.max(start, source.outline.headerEnd);
      const blank = /^(?:[ \t]*\r?\n)*/.exec(text.slice(end))?.[0] ?? "";
      code +=
        text.slice(from, statement.start) +
        (mustExport ? (statement.exportPrefix ?? "") : "") +
        text.slice(statement.start, end) +
        blank;
      const above = text.slice(0, from);
      const kept =
        end + blank.length === text.length && above.trim() ? above.indexOf("\n", above.trimEnd().length) + 1 : from;
      source.replace({ start: kept, end: end + blank.length, text: "" });
    }
    const { file, outline } = destination;
    const user = outline.statements.find(({ uses, isEntry }) => isEntry || uses.has(name));
    const late =
      user &&
      [...this.#needs].find((needed) => destination.declarationsOf(needed).some(({ start }) => start >= user.start));
    if (late)
      throw refuse(
        `${file.path} uses ${name} before it declares "${late}", which ${name} needs. Reorder that file first.`,
      );
    const [lines, gap] = [`${withUnixLineEnds(code).trimEnd()}\n`, "\n".repeat(syntax.blankLines)];
    if (user)
      destination.replace(
        insertLines(file.text, Math.max(outline.headerEnd, linesOf(file.text, user).start), lines + gap),
      );
    else
      destination.replace(
        insertLines(file.text, file.text.length, file.text.trim() || destination.addsImports ? gap + lines : lines),
      );
  }
}
