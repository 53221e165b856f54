/** Gathers the edits that a move makes in one module. */
import type { Span } from "../../../base/spans.ts";
import type {
  ImportItem,
  ImportStatement,
  ImportText,
  ModuleOutline,
  ModuleSyntax,
  Statement,
} from "../../../languages/api/module-syntax.ts";
import { commentAbove } from "../../../syntax/record.ts";
import { changeOf, type FileChange, type Replacement } from "../change.ts";
import { insertLines } from "../insert.ts";
import { withLineEndsOf } from "../line-ends.ts";
import { lineStartAt, linesOf, nextLineAt, type ParsedFile, sharesLine } from "../lines.ts";
import { refuse } from "./refuse.ts";

const isNamed = ({ items, attributes, guard }: ImportText) =>
  items.length > 0 &&
  !attributes &&
  !guard &&
  items.every(({ imported }) => imported !== undefined && imported !== "default");

export class ModuleEditor {
  readonly file: ParsedFile & { strings: Span[] };
  readonly outline: ModuleOutline;
  readonly #syntax: ModuleSyntax;
  /** The text whose manner new imports follow. */
  readonly #model: string;
  readonly #replacements: Replacement[] = [];
  readonly #directives: string[] = [];
  readonly #dropped = new Set<ImportItem>();
  #added: { statement: ImportText; after?: ImportStatement }[] = [];

  constructor(syntax: ModuleSyntax, file: ModuleEditor["file"], outline: ModuleOutline, model = "") {
    this.file = file;
    this.outline = outline;
    this.#syntax = syntax;
    this.#model = `${file.text}\n${model}`;
  }

  /** The whole lines of a statement, with its comment. */
  linesOf({ start, end }: Span): Span {
    const lines = linesOf(this.file, { start, end, commentStart: commentAbove(this.file, start) });
    const { preambleEnd } = this.outline;
    return { ...lines, start: Math.max(lines.start, preambleEnd && nextLineAt(this.file.text, preambleEnd - 1)) };
  }

  /** Where a first import belongs: after what opens the file, and above the first statement's own comment. */
  get #headerEnd(): number {
    const { text, comments } = this.file;
    const { statements, imports, preambleEnd } = this.outline;
    if (preambleEnd > 0) return nextLineAt(text, preambleEnd - 1);
    const [first] = [...statements, ...imports].sort((a, b) => a.start - b.start);
    const top = first ? this.linesOf(first).start : text.length;
    return this.file.directives.length > 0 || comments.some(({ end }) => end <= top) ? top : 0;
  }

  declarationsOf(name: string): Statement[] {
    return this.outline.statements.filter(({ declares }) => declares.includes(name));
  }

  /** The top-level imports that bind `name`. */
  importsOf(name: string): { statement: ImportStatement; item: ImportItem }[] {
    const binding = this.outline.imports.filter(({ isReexport, isNested }) => !isReexport && !isNested);
    return binding.flatMap((statement) =>
      statement.items.filter(({ local }) => local === name).map((item) => ({ statement, item })),
    );
  }

  /** The imports of `name` that only a type checker reads. */
  guardedImportsOf(name: string): { statement: ImportStatement; item: ImportItem }[] {
    return this.outline.imports.flatMap((statement) =>
      statement.items.filter(({ local }) => statement.guard && local === name).map((item) => ({ statement, item })),
    );
  }

  replace(replacement: Replacement): void {
    this.#replacements.push(replacement);
  }

  drop(item: ImportItem): void {
    this.#dropped.add(item);
  }

  /** Without `after`, it follows the imports that open the file. */
  addImport(statement: ImportText, after?: ImportStatement): void {
    const alike = this.#added.find(
      ({ statement: other, after: place }) =>
        place === after &&
        other.specifier === statement.specifier &&
        other.isReexport === statement.isReexport &&
        isNamed(other),
    );
    if (alike && isNamed(statement)) alike.statement.items.push(...statement.items);
    else this.#added.push({ statement, after });
  }

  /** For a statement that must come before every other. */
  addDirective(statement: ImportText | string): void {
    this.#directives.push(typeof statement === "string" ? statement : this.#syntax.write(statement, this.#model));
  }

  get addsImports(): boolean {
    return this.#added.length + this.#directives.length > 0;
  }

  change(): FileChange | undefined {
    const { text } = this.file;
    this.#joinExistingImports();
    const edits = [
      ...this.#directives.map((line) => insertLines(text, this.#headerEnd, line)),
      ...this.#leadingImports(),
      ...this.outline.imports.flatMap((each) => this.#editsOf(each)),
      ...this.#replacements,
    ];
    // A new file ends its lines as its model does.
    const ended = (edit: Replacement) => {
      if (this.file.isNew) return { ...edit, text: withLineEndsOf(this.#model.slice(1), edit).text };
      return edit.start < edit.end ? withLineEndsOf(text, edit) : edit;
    };
    return edits.length > 0 ? changeOf(this.file, joinRemovals(edits.map(ended))) : undefined;
  }

  /** A name joins an import of the same module that opens the file, if nothing else changes in that one. */
  #joinExistingImports(): void {
    const { text } = this.file;
    const firstCode = this.outline.statements[0]?.start ?? text.length;
    const open = this.outline.imports.filter(
      (each) =>
        each.end <= firstCode &&
        !each.isDeferred &&
        isNamed(each) &&
        !each.items.some((item) => this.#dropped.has(item)),
    );
    this.#added = this.#added.filter(({ statement, after }) => {
      const host = open.find(
        ({ specifier, isReexport }) => specifier === statement.specifier && !isReexport === !statement.isReexport,
      );
      const last = host?.items.at(-1);
      if (!last || after?.isNested || !isNamed(statement)) return true;
      const lead = text.slice(lineStartAt(text, last.start), last.start);
      const separator = lead.trim() === "" && !host?.isContinued ? `,\n${lead}` : ", ";
      const items = statement.items.map((item) => separator + this.#syntax.writeItem(item));
      this.replace(withLineEndsOf(text, { start: last.end, end: last.end, text: items.join("") }));
      return false;
    });
  }

  #leadingImports(): Replacement[] {
    const { text } = this.file;
    const lines = this.#linesAfter(undefined);
    if (lines.length === 0) return [];
    const firstCode = this.outline.statements[0]?.start ?? text.length;
    const previous = this.outline.imports.findLast(({ end }) => end <= firstCode);
    const at = previous ? nextLineAt(text, previous.end - 1) : this.#headerEnd;
    const isCleared = this.#replacements.some(({ start, end }) => start <= at && end === text.length && end > start);
    const touchesCode = !previous && !isCleared && /^[^\r\n]/.test(text.slice(at, at + 1));
    return [insertLines(text, at, `${lines.join("\n")}\n${touchesCode ? "\n".repeat(this.#syntax.blankLines) : ""}`)];
  }

  #linesAfter(place: ImportStatement | undefined): string[] {
    return this.#added
      .filter(({ after }) => after === place)
      .map(({ statement }) => this.#syntax.write(statement, this.#model));
  }

  #editsOf(statement: ImportStatement): Replacement[] {
    const { path, text } = this.file;
    const { start, end, items } = statement;
    const lines = this.#linesAfter(statement);
    const dropped = items.filter((item) => this.#dropped.has(item));
    if (lines.length + dropped.length === 0) return [];
    if (sharesLine(this.file, statement, "before") || sharesLine(this.file, statement, "after")) {
      throw refuse(`An import in ${path} shares its line with other code. Give it a line of its own first.`);
    }
    const indent = text.slice(lineStartAt(text, start), start);
    const written = lines.join(`\n${indent}`);
    const isEmptied = dropped.length > 0 && dropped.length === items.length;
    if (isEmptied && lines.length > 0) return [{ start, end, text: written }];
    if (isEmptied) return [{ start: start - indent.length, end: nextLineAt(text, end - 1), text: "" }];
    if (statement.isContinued && dropped.length > 0) {
      const kept = { specifier: statement.specifier, items: items.filter((item) => !this.#dropped.has(item)) };
      return [{ start, end, text: [this.#syntax.write(kept, this.#model), ...lines].join(`\n${indent}`) }];
    }
    const lastKept = items.findLastIndex((item) => !this.#dropped.has(item));
    const removals = items.flatMap((item, index) =>
      this.#dropped.has(item)
        ? { ...spanWithComma(this.file, item, index > lastKept ? items[index - 1] : undefined), text: "" }
        : [],
    );
    return lines.length > 0 ? [...removals, insertLines(text, nextLineAt(text, end - 1), indent + written)] : removals;
  }
}

/** What to take out of a list with an item. `previous` is given if no item that stays follows, so the comma before it goes. */
function spanWithComma(file: ParsedFile, item: Span, previous: Span | undefined): Span {
  const { text } = file;
  if (!sharesLine(file, item, "before") && !sharesLine(file, item, "after")) {
    return { start: lineStartAt(text, item.start), end: nextLineAt(text, item.end - 1) };
  }
  if (previous && text.slice(previous.end, item.start).trim() === ",") return { start: previous.end, end: item.end };
  return { start: item.start, end: item.end + (/^\s*,[ \t]*/.exec(text.slice(item.end))?.[0].length ?? 0) };
}

/** Removals may overlap, and an insertion that lies inside one moves to its end. */
function joinRemovals(edits: Replacement[]): Replacement[] {
  let reached = 0;
  return edits
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .map(({ start, end, text }) => {
      const edit = { start: Math.max(start, reached), end: Math.max(end, reached), text };
      reached = edit.end;
      return edit;
    });
}
