/**
 *     SELECT p.gate, name FROM pen p JOIN keeper ON keeper.id = p.keeper_id
 *
 * The tables and columns that a statement names.
 */
import { words } from "../base/words.ts";
import { lastPartOf, type SqlToken } from "./sql.ts";

export interface Queried {
  tables: SqlToken[];
  /** Each with the tables that it may belong to. */
  columns: { name: SqlToken; tables: string[] }[];
}

/** One `SELECT`, or the statement itself. */
interface Scope {
  depth: number;
  outer?: Scope;
  /** By what the query calls them. Nothing for a source that is no table. */
  sources: Map<string, string | undefined>;
  isInFrom?: boolean;
}

const KEYWORDS = words(`all and any as asc between by case collate conflict cross default delete desc distinct do
  duplicate else end escape except exists false fetch for from full group having ilike in inner insert intersect interval
  into is join lateral left like limit natural not nothing null nulls offset on only or order outer over partition
  recursive returning right select set table then true union update using values when where window with`);
const ENDS_FROM = words("where group order having limit set returning window union values");
const OPENS = words("select insert replace update delete with truncate");

export function queriedBy(statement: SqlToken[]): Queried {
  // A view is read as its query.
  const isView = statement[0]?.word === "create" && statement.slice(0, 5).some(({ word }) => word === "view");
  const first = statement.findIndex(({ word }) => (isView ? OPENS.has(word) : word !== "("));
  const tokens = OPENS.has(statement[first]?.word ?? "") ? statement.slice(isView ? first : 0) : [];
  const word = (at: number) => tokens[at]?.word ?? "";
  const isName = (at: number) => tokens[at]?.isName === true && !KEYWORDS.has(word(at));
  const keyAt = (at: number) => tokens[at]?.text.toLowerCase() ?? "";
  const ownNames = new Set(tokens.flatMap((_, at) => (namesQuery(tokens, at) ? keyAt(at) : [])));
  const aliases = new Set<string>();
  const tables: SqlToken[] = [];
  const mentions: { name: SqlToken; owner?: string; scope: Scope }[] = [];
  let scope: Scope = { depth: 0, sources: new Map() };
  let written = scope;
  let depth = 0;

  /** Gives the index of its last token. */
  function readSource(start: number, mayBeCall: boolean): number {
    const from = word(start) === "only" ? start + 1 : start;
    const last = lastPartOf(tokens, from);
    if (!isName(last) || (mayBeCall && word(last + 1) === "(")) return start - 1;
    const name = tokens[last] as SqlToken;
    const isCatalog = /^(information_schema|pg_catalog|sys)$/.test(keyAt(from)) && last > from;
    const isTable = !ownNames.has(keyAt(last)) && !isCatalog;
    const alias = word(last + 1) === "as" ? last + 2 : last + 1;
    if (isTable) tables.push(name);
    scope.sources.set(keyAt(isName(alias) ? alias : last), isTable ? name.text : undefined);
    return isName(alias) ? alias : last;
  }

  for (let at = 0; at < tokens.length; at++) {
    const now = word(at);
    const before = word(at - 1);
    const isLevel = depth === scope.depth;
    const updates = now === "update" && !/^(for|do|key|on)$/.test(before);
    if (now === "(") depth++;
    else if (now === ")") {
      depth--;
      while (scope.outer && scope.depth > depth) scope = scope.outer;
    } else if (now === "select" || now === "insert" || now === "delete" || updates) {
      scope = { depth, outer: isLevel ? scope.outer : scope, sources: new Map() };
      if (now !== "select") written = scope;
      if (updates) at = readSource(at + 1, false);
    } else if (/^(conflict|duplicate|returning)$/.test(now)) {
      scope = written;
      scope.isInFrom = false;
    } else if (now === "into" ? scope === written : now === "table" && before === "truncate")
      at = readSource(at + 1, false);
    else if (now === "join" || (isLevel && (now === "from" ? before !== "distinct" : now === "," && scope.isInFrom))) {
      scope.isInFrom = true;
      at = readSource(at + 1, true);
    } else if (ENDS_FROM.has(now)) scope.isInFrom &&= !isLevel;
    else if (isName(at)) {
      const last = lastPartOf(tokens, at);
      const name = tokens[last] as SqlToken;
      const followsValue = before === ")" || before === "end" || isName(at - 1);
      // MySQL writes a string so.
      const mayBeString = now === "" && last === at && /^(=|like)$/.test(before);
      const isUnit = word(at - 2) === "extract" || word(at - 2) === "interval" || word(at + 1).startsWith("'");
      if (last === at && (before === "as" || followsValue)) aliases.add(keyAt(at));
      if (last === at && (before === "as" || (followsValue && word(at + 1) !== ","))) continue;
      if (name.isName && word(last + 1) !== "(" && !mayBeString && !isUnit && before !== ".")
        mentions.push({ name, owner: last > at ? keyAt(last - 2) : undefined, scope });
      at = last;
    }
  }

  const columns = mentions.flatMap(({ name, owner, scope }) => {
    const key = name.text.toLowerCase();
    if (owner === undefined && (aliases.has(key) || ownNames.has(key) || scope.sources.has(key))) return [];
    const sources = owner === undefined ? [...scope.sources.values()] : [sourceCalled(owner, scope)];
    const known = sources.filter((table) => table !== undefined);
    return known.length > 0 ? { name, tables: known } : [];
  });
  return { tables, columns };
}

const sourceCalled = (name: string, { sources, outer }: Scope): string | undefined =>
  sources.has(name) || !outer ? sources.get(name) : sourceCalled(name, outer);

/** `recent` in `WITH recent AS (` and `WITH recent (id) AS (`. */
function namesQuery(tokens: SqlToken[], at: number): boolean {
  if (!/^(with|recursive|,)$/.test(tokens[at - 1]?.word ?? "")) return false;
  let next = at + 1;
  if (tokens[next]?.word === "(") while (tokens[next] && tokens[next++]?.word !== ")");
  return tokens[next]?.word === "as" && /^(\(|materialized|not)$/.test(tokens[next + 1]?.word ?? "");
}
