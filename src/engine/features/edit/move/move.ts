/** Works out the edits that move the top-level declarations of one name. */
import { encloses } from "../../../base/spans.ts";
import type { ImportItem, Statement } from "../../../languages/api/module-syntax.ts";
import type { OutsideReader } from "../../structure/outside-readers.ts";
import { insertLines } from "../insert.ts";
import { withUnixLineEnds } from "../line-ends.ts";
import { checkNewExport } from "./exports.ts";
import { checkInitialiser, reachedBy, stateReachedBy } from "./initialisers.ts";
import type { ModuleEditor } from "./module-editor.ts";
import { freeName, importInto, provide } from "./names.ts";
import { checkFixtures, checkObstacles, matchDirectiveImports, matchDirectives } from "./obstacles.ts";
import type { MoveParts } from "./parts.ts";
import { qualifiedUses, refuseAssignmentsFromOutside, requalify, usesAsWhole, usesOfModule } from "./qualified-uses.ts";
import { refuse } from "./refuse.ts";

/** What the rest of the project shows. */
export interface Surroundings {
  conventions: OutsideReader[];
  /** Its ancestors from outside the project. */
  foreignBases: string[];
  isWatchedSubclass: boolean;
  sourceImporters: string[];
  destinationImporters: ModuleEditor[];
  /** The names that strings look up in the source. */
  spelled: Set<string>;
}

export class Move {
  /** Why the source passes the name on though its importers are updated. */
  whyPassedOn?: string;
  readonly registers: boolean;
  readonly #parts: MoveParts;
  readonly #around: Surroundings;
  readonly #moved: Statement[];
  readonly #staying: Statement[];
  readonly #needs: Set<string>;
  readonly #item: ImportItem;

  constructor(parts: MoveParts, around: Surroundings) {
    const { name, source } = parts;
    this.#parts = parts;
    this.#around = around;
    this.#moved = source.declarationsOf(name);
    this.#staying = source.outline.statements.filter((statement) => !this.#moved.includes(statement));
    const used = this.#moved.flatMap(({ uses }) => [...uses]).filter((each) => each !== name);
    // The condition of a guarded import is needed before that import is.
    const guards = used
      .filter((each) => source.guardedImportsOf(each).length > 0)
      .flatMap((each) => source.declarationsOf(each));
    this.#needs = new Set([...guards.flatMap(({ uses }) => [...uses]), ...used]);
    this.#item = { imported: name, local: name, isType: this.#moved.every(({ isType }) => isType) };
    this.registers = around.isWatchedSubclass || this.#moved.some(({ atLoad }) => atLoad.registers);
  }

  edit(): void {
    const parts = this.#parts;
    const { name, source, destination, importers, updatesImporters } = parts;
    checkObstacles(parts, this.#moved);
    const isTest = this.#around.conventions.some(({ form }) => form);
    if (isTest || this.#moved.some(({ fixture }) => fixture === "always")) checkFixtures(parts, this.#moved);
    refuseAssignmentsFromOutside(parts);
    freeName(parts);
    if (!this.#item.isType) this.#carrySetting();
    for (const needed of this.#needs) {
      for (const { start, exportPrefix = "", isType } of provide(parts, needed)) {
        checkNewExport(parts, source, importers, { name: needed, isType });
        source.replace({ start, end: start, text: exportPrefix });
      }
      this.#dropIfUnused(needed);
    }
    matchDirectiveImports(parts, this.#moved);

    const isExported = this.#moved.some(({ exportPrefix }) => !exportPrefix);
    const isStillUsed = this.#staying.some(({ uses }) => uses.has(name));
    const mustStayLoaded = this.#mustStayLoaded();
    const reason = mustStayLoaded ? "loading it has an effect" : this.#whyItIsExpected();
    // A second file that offers a test would have it run twice.
    const isLoneTest = isTest && parts.sites.length === 0;
    const isPassedOn = isExported && (reason !== undefined || !(updatesImporters || isLoneTest));
    if (isPassedOn && updatesImporters) this.whyPassedOn = reason;
    this.#link({ isStillUsed, isPassedOn, mustStayLoaded });
    if (isExported || isStillUsed) {
      const { isType } = this.#item;
      checkNewExport(parts, destination, this.#around.destinationImporters, { name, isType, wasExported: isExported });
    }

    for (const importer of updatesImporters ? [destination, ...importers] : []) {
      if (importer !== destination) this.#redirect(importer, isExported && !isPassedOn);
      requalify(parts, importer, (local, after) =>
        importInto(parts, importer, destination, { local }, { after, isWhole: true }),
      );
    }
    const user = this.#firstUser();
    const runsFirst = isStillUsed || isPassedOn;
    for (const moved of this.#moved) {
      const crossed = new Map([
        [source.file.path, this.#staying.filter(({ start }) => !runsFirst || start < moved.start)],
        [destination.file.path, destination.outline.statements],
      ]);
      checkInitialiser(parts, moved, crossed);
    }
    if (updatesImporters) this.#checkSetUp();
    this.#transfer(isStillUsed, user);
  }

  /** The directives go along, and to a new file so do the imports that only have something run. */
  #carrySetting(): void {
    const { name, source, destination, syntax, placeOf } = this.#parts;
    matchDirectives(this.#parts);
    const { statements, imports } = destination.outline;
    for (const statement of source.outline.imports.filter(({ isForEffect }) => isForEffect)) {
      const specifier = syntax.carried(statement, source.file.path, destination.file.path);
      const isDirective = source.outline.directives.some(({ start }) => start === statement.start);
      if (isDirective || imports.some((each) => each.specifier === specifier)) continue;
      if (statements.length + imports.length === 0) destination.addImport({ specifier, items: [] });
      else {
        throw refuse(
          `${name} may depend on the import at ${placeOf(source.file.path, statement.start)}, which ${destination.file.path} lacks. Add it there first, or give a new dest_file.`,
        );
      }
    }
  }

  /** An import that only the moved code used. */
  #dropIfUnused(needed: string): void {
    const { source, destination, importers, syntax } = this.#parts;
    const from = source.file.path;
    const takesIt = (importer: ModuleEditor) =>
      importer.outline.imports.some(
        ({ target, items, isWildcard }) =>
          target === from && (isWildcard || items.some(({ imported }) => imported === needed)),
      ) || usesOfModule(importer, from).some(({ chain, length }) => chain.parts[length]?.name === needed);
    const isPassedOn =
      syntax.importsAreExports && (this.#around.spelled.has(needed) || [destination, ...importers].some(takesIt));
    if (isPassedOn || this.#staying.some(({ uses }) => uses.has(needed))) return;
    for (const { statement, item } of source.importsOf(needed)) {
      const isShared = source.outline.imports.some((other) => other !== statement && other.start === statement.start);
      if (!isShared) source.drop(item);
    }
  }

  /** A value that nothing uses, or that is made by changing shared state, is there for its effect. */
  #mustStayLoaded(): boolean {
    const { source, sites, outlineOf } = this.#parts;
    const hasEffect = (each: Statement) =>
      each.atLoad.calls &&
      each.atLoad.holdsState &&
      (sites.length === 0 || stateReachedBy(outlineOf, source.file.path, each).length > 0);
    return this.registers || this.#moved.some(hasEffect);
  }

  /** Who looks for the name in the source in a way that cannot be rewritten. */
  #whyItIsExpected(): string | undefined {
    const { name, source, destination, importers } = this.#parts;
    const from = source.file.path;
    const convention = this.#around.conventions.find(({ form }) => !form);
    if (convention) return `its place matters to ${convention.name}`;
    const [base] = this.#around.foreignBases;
    if (base && this.#parts.sites.length === 0 && this.#around.conventions.length === 0)
      return `nothing uses it, so the library of ${base} may look for it there`;
    const user = [destination, ...importers].find((importer) => {
      const own = importer.outline.imports.filter(({ target, items }) =>
        [target, ...items.map(({ submodule }) => submodule)].includes(from),
      );
      const isDynamic = this.#around.sourceImporters.includes(importer.file.path) && own.length === 0;
      const takesAll = own.some(({ isWildcard, isReexport }) => isWildcard && !isReexport);
      return isDynamic || takesAll || usesAsWhole(importer, from);
    });
    if (user) return `${user.file.path} takes the module as a whole`;
    const unsure = importers.find((each) => qualifiedUses(this.#parts, each).some(({ isCertain }) => !isCertain));
    if (unsure) return `${unsure.file.path} may use it there`;
    return this.#around.spelled.has(name) ? "a string names it there" : undefined;
  }

  /** Has the source import the destination, as far as it must. */
  #link({ isStillUsed, isPassedOn, mustStayLoaded }: Record<"isStillUsed" | "isPassedOn" | "mustStayLoaded", boolean>) {
    const parts = this.#parts;
    const { name, source, destination, syntax } = parts;
    if (isStillUsed || (isPassedOn && syntax.importsAreExports)) importInto(parts, source, destination, this.#item);
    if (isPassedOn && !syntax.importsAreExports) {
      if (source.outline.fixedExports && !this.#item.isType) {
        throw refuse(
          `${source.file.path} ${source.outline.fixedExports}, and cannot pass ${name} on. Set update_references, or use ordinary edits.`,
        );
      }
      importInto(parts, source, destination, this.#item, { isReexport: true });
    }
    if (mustStayLoaded && !isStillUsed && !isPassedOn)
      throw refuse(`Loading ${name} has an effect, and nothing would load it any more. Export it first.`);
  }

  #redirect(importer: ModuleEditor, leavesBarrels: boolean): void {
    const parts = this.#parts;
    const { name, source, destination } = parts;
    const { imports } = importer.outline;
    const passesDestinationOn = imports.some(
      ({ target, isWildcard }) => isWildcard && target === destination.file.path,
    );
    const namesIt =
      imports.some(({ items, isReexport }) => isReexport && items.some(({ local }) => local === name)) ||
      importer.declarationsOf(name).length > 0;
    for (const after of imports.filter(({ target }) => target === source.file.path)) {
      const { isReexport, isWildcard, items } = after;
      if (isWildcard && isReexport && leavesBarrels && !passesDestinationOn && !namesIt)
        importInto(parts, importer, destination, this.#item, { isReexport, after });
      for (const item of items.filter(({ imported }) => imported === name)) {
        importer.drop(item);
        const isType = item.isType || this.#item.isType;
        importInto(parts, importer, destination, { ...item, isType }, { isReexport, after });
      }
    }
  }

  /** Those that import it from the destination would get it without what the source does to it. */
  #checkSetUp(): void {
    const { name, source, sites, placeOf, outlineOf } = this.#parts;
    const from = source.file.path;
    const mayChangeIt = (each: Statement) => {
      const { changes, isCommand, registers, reads } = each.atLoad;
      const isState = this.#moved.some(({ atLoad }) => atLoad.holdsState);
      const isReached = () =>
        reads.has(name) || this.#moved.some((moved) => reachedBy(outlineOf, from, each).has(moved));
      return changes.has(name) || (isState && (isCommand || registers) && !each.isEntry && isReached());
    };
    const setUp = sites.some(({ file }) => file !== from) && this.#staying.find(mayChangeIt);
    if (setUp)
      throw refuse(`${name} is set up by the code at ${placeOf(from, setUp.start)}. Leave update_references false.`);
  }

  /** The first statement of the destination that may need the moved code when the file is loaded. */
  #firstUser(): Statement | undefined {
    const { name, destination, sites, outlineOf } = this.#parts;
    const { file, outline } = destination;
    const qualified = qualifiedUses(this.#parts, destination).flatMap(({ chain }) => chain.parts);
    const usesIt = ({ uses, start, end }: Statement) =>
      uses.has(name) || qualified.some((part) => encloses({ start, end }, part));
    const users = sites.some((site) => site.file === file.path) ? outline.statements.filter(usesIt) : [];
    const leadsThere = (each: Statement) =>
      each.atLoad.calls && users.some((user) => reachedBy(outlineOf, file.path, each).has(user));
    const user = outline.statements.find((each) => each.isEntry || usesIt(each) || leadsThere(each));
    const isLate = (needed: string) =>
      [...destination.declarationsOf(needed), ...destination.importsOf(needed).map(({ statement }) => statement)].some(
        ({ start }) => user && start >= user.start,
      );
    const late = [...this.#needs].find(isLate);
    if (!late) return user;
    throw refuse(
      `${file.path} uses ${name} before it declares "${late}", which ${name} needs. Reorder that file first.`,
    );
  }

  /** The code goes above `user`, or to the end. */
  #transfer(mustExport: boolean, user: Statement | undefined): void {
    const { source, destination, syntax } = this.#parts;
    const { text } = source.file;
    let code = "";
    for (const statement of this.#moved) {
      const { start, end } = source.linesOf(statement);
      const blank = /^(?:[ \t]*\r?\n)*/.exec(text.slice(end))?.[0] ?? "";
      const prefix = mustExport ? (statement.exportPrefix ?? "") : "";
      code += text.slice(start, statement.start) + prefix + text.slice(statement.start, end) + blank;
      const above = text.slice(0, start);
      const isLast = end + blank.length === text.length && above.trim() !== "";
      const kept = isLast ? above.indexOf("\n", above.trimEnd().length) + 1 : start;
      source.replace({ start: kept, end: end + blank.length, text: "" });
    }
    const { text: target } = destination.file;
    const lines = `${withUnixLineEnds(code).trimEnd()}\n`;
    const gap = "\n".repeat(syntax.blankLines);
    destination.replace(
      user
        ? insertLines(target, destination.linesOf(user).start, lines + gap)
        : insertLines(target, target.length, target.trim() || destination.addsImports ? gap + lines : lines),
    );
  }
}
