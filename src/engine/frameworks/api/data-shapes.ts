/** What the rules for tables, columns and models share. */
import { isMigration } from "../../base/migrations.ts";
import { type Span, spanAt } from "../../base/spans.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { NameKind } from "../../model/names.ts";
import type { CallSyntax } from "../../model/syntax.ts";
import { statementsOf } from "../../syntax/sql.ts";
import type { SchemaStep } from "../../syntax/sql-schema.ts";
import { defines, type Found, type NameRule, type RuledFile, type RuleOptions, uses } from "./name-rules.ts";

export type DataName = Found & { kind: NameKind };
type Read = (file: RuledFile) => DataName[];

/** In this order, a table is declared before its columns. */
const DATA_KINDS: NameKind[] = ["model", "field", "table", "column"];
const DOWN_FILE = /(^|[/._-])(down|undo|rollback|revert)(\.\w+$|\/)|(^|\/)U\d[^/]*__/i;
const DOWN_SYMBOL = /^([dD]own(grade)?|safeDown|[rR]ollback|[rR]evert)(?![a-z])/;
const SQL_MARK =
  /^\W*(?:goose|migrate|migration)?\W*(?:(downs?|undo|create above \/ drop below)|ups?)\W*(?:\w+:\w+|notransaction)?$/i;
const CODE_MARK = /\b(?:([dD]own|Rollback)|[uU]p|Migrate)(?=\s*:|\s*=[^=])|\b(?:(down)|up)(?=\s*\(|\s+do\b)/g;

export function oncePerFile<Result>(read: (file: RuledFile) => Result): (file: RuledFile) => Result {
  const results = new WeakMap<RuledFile, Result>();
  return (file) => {
    if (!results.has(file)) results.set(file, read(file));
    return results.get(file) as Result;
  };
}

function rulesOf(rule: typeof uses, read: Read, options?: RuleOptions): NameRule[] {
  const all = oncePerFile(read);
  return DATA_KINDS.map((kind) =>
    rule(kind, { find: (file) => all(file).filter((one) => one.kind === kind) }, options),
  );
}

export const definesData = (read: Read, options?: RuleOptions): NameRule[] => rulesOf(defines, read, options);

/** A migration speaks of the schema of its day, so what it names may be gone. */
export const usesData = (read: Read, options?: RuleOptions): NameRule[] =>
  rulesOf(uses, read, {
    ...options,
    as: (name, { path }) => (isMigration(path) ? { name, isPossible: true, isOptional: true } : name),
  });

export const symbolAround = ({ symbols }: RuledFile, at: number, kinds: RegExp): CodeSymbol | undefined =>
  symbols.findLast(({ kind, start, end }) => start <= at && at < end && kinds.test(kind));

export const basesOf = ({ symbols, syntax }: RuledFile, symbol: CodeSymbol): string[] =>
  syntax.symbols[symbols.indexOf(symbol)]?.bases ?? [];

/** Tells whether an offset lies in the part of a migration that undoes it. */
function downPartOf(file: RuledFile): (at: number) => boolean {
  const { path, lexed } = file;
  if (DOWN_FILE.test(path)) return () => true;
  const isCode = (at: number) => !spanAt(lexed.comments, at) && !spanAt(lexed.strings, at);
  const marks = path.endsWith(".sql")
    ? lexed.comments.map((comment) => ({ at: comment.start, mark: SQL_MARK.exec(lexed.textOf(comment)) }))
    : [...lexed.text.matchAll(CODE_MARK)].map((mark) => ({ at: mark.index, mark: isCode(mark.index) ? mark : null }));
  const known = marks.filter(({ mark }) => mark);
  return (at) =>
    known
      .findLast((one) => one.at < at)
      ?.mark?.slice(1)
      .some(Boolean) ||
    file.symbols.some(
      ({ name, start, end }) => start <= at && at < end && DOWN_SYMBOL.test(name) && !path.endsWith(".sql"),
    );
}

/** Steps as definitions, which index/names/tables.ts replays. A step's action and schema are its `qualifier`. */
export function namesOfSteps(file: RuledFile, steps: SchemaStep[]): DataName[] {
  if (steps.length === 0) return [];
  const isDown = downPartOf(file);
  // Among code, a symbol of another kind would be taken for code.
  const isSql = file.path.endsWith(".sql");
  const types = Map.groupBy(isSql ? file.symbols : [], ({ name }) => name);
  // With the id of a symbol of the code, it would be that symbol.
  const ownNames = new Set(isSql ? [] : file.symbols.map(({ name }) => name));
  let owner: DataName | undefined;
  return steps.flatMap(({ table, column, action, schema, from, at, start, end }) => {
    if (isDown(at)) return [];
    const name = column ? `${table}.${column}` : table;
    const found: DataName = {
      kind: column ? "column" : "table",
      name,
      at,
      qualifier: schema ? `${action} ${schema}` : action,
    };
    if (from) found.otherNames = [from];
    if (action === "drop") return found;
    if (column) {
      const inside = owner?.name === table && at < (owner.declares?.end ?? owner.symbol?.end ?? 0) ? owner : undefined;
      const qualifier = inside ? undefined : ownNames.has(table) ? `table.${table}` : table;
      found.declares = { name: column, kind: isSql ? "field" : "key", start, end, inside, qualifier };
      return found;
    }
    found.symbol = types.get(table)?.find((one) => one.start <= at && at < one.end);
    const qualifier = ownNames.has(table) ? "table" : undefined;
    if (!found.symbol) found.declares = { name, kind: isSql ? "type" : "key", start, end, qualifier };
    // A key inside a key would share the uses of the outer one.
    owner = isSql ? found : undefined;
    return found;
  });
}

const callsByEnd = oncePerFile((file) => new Map(file.calls().map((call) => [call.end, call])));

/** For `c` in `Pen.a().b().c()`: the text `Pen`, and the calls `a` and `b`. */
export function chainBefore(file: RuledFile, call: CallSyntax): { root: string; calls: CallSyntax[] } {
  const calls: CallSyntax[] = [];
  let receiver: Span | undefined = call.receiver;
  for (let inner = receiver && callsByEnd(file).get(receiver.end); inner && inner.start === receiver?.start; ) {
    if (calls.includes(inner)) break;
    calls.unshift(inner);
    receiver = inner.receiver;
    inner = receiver && callsByEnd(file).get(receiver.end);
  }
  return { root: receiver ? file.lexed.textOf(receiver).replace(/\s+/g, "") : "", calls };
}

/** A use of each of `steps`, which `written` holds in turn, on the way from the model or path `from`. */
export function fieldsAlong(from: string, steps: string[], written: string, at: number): DataName[] {
  let offset = 0;
  return steps.map((step, position) => {
    const start = Math.max(offset, written.indexOf(step, offset));
    offset = start + step.length;
    return { kind: "field", name: [from, ...steps.slice(0, position + 1)].join("."), at: at + start };
  });
}

/** `lifts.floor` in a string that is a piece of a query. Without the rest, only a name with its table tells anything. */
export function columnsInFragment({ lexed }: RuledFile, value: Span): DataName[] {
  const strings = lexed.tokensIn(value).filter(({ kind }) => kind === "string");
  return strings.flatMap(({ start, end }) =>
    statementsOf(lexed.text.slice(start + 1, end), start + 1).flatMap((tokens) =>
      tokens.flatMap((name, at): DataName | [] => {
        const table = tokens[at - 1]?.word === "." ? tokens[at - 2] : undefined;
        return table?.isName && name.isName
          ? { kind: "column", name: `${table.text}.${name.text}`, at: name.start }
          : [];
      }),
    ),
  );
}
