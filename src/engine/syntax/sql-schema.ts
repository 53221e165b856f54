/**
 *     ALTER TABLE pen ADD COLUMN gate text, DROP COLUMN fence
 *
 * What a statement does to tables and their columns.
 */
import type { Span } from "../base/spans.ts";
import { words } from "../base/words.ts";
import { lastPartOf, type SqlToken } from "./sql.ts";

export interface SchemaStep extends Span {
  table: string;
  column?: string;
  /** Where the name is written. */
  at: number;
  /** `open` makes a table whose columns are not all listed. */
  action: "add" | "open" | "drop" | "rename";
  /** What stands before the name of a new table. */
  schema?: string;
  /** The name before a `rename`. */
  from?: string;
}

const NO_COLUMN = words("constraint primary foreign unique check exclude fulltext spatial like partition default");
const FILLERS = words("if not exists only column");

export function stepsOf(statement: SqlToken[]): SchemaStep[] {
  // A condition or the start of a block may stand before it.
  const isLed = /^(do|begin|if|else)$/.test(statement[0]?.word ?? "");
  const tokens = isLed
    ? statement.slice(statement.findIndex(({ word }) => /^(create|alter|drop)$/.test(word)))
    : statement;
  const verb = tokens[0]?.word;
  const keyword = tokens.slice(0, 4).findIndex(({ word }) => word === "table" || word === "view");
  if (keyword < 0 || tokens.slice(0, keyword).some(({ word }) => word.startsWith("temp"))) return [];
  const named = withoutFillers(tokens.slice(keyword + 1));
  const last = lastPartOf(named, 0);
  const name = named[last];
  if (!name?.isName) return [];
  const table = name.text;
  const rest = named.slice(last + 1);
  const own = { table, at: name.start, ...spanOf(tokens) };
  if (verb === "drop")
    return itemsOf(named).map((item) => ({ ...own, table: item[lastPartOf(item, 0)]?.text ?? "", action: "drop" }));
  if (verb === "rename") return itemsOf(named).flatMap((item) => renamedTable(item[lastPartOf(item, 0)]?.text, item));
  if (verb === "alter") return itemsOf(rest).flatMap((item) => alteration(table, item));
  if (verb !== "create") return [];
  const items = rest[0]?.word === "(" && tokens[keyword]?.word === "table" ? itemsOf(rest.slice(1)) : [];
  const isOpen = items.length === 0 || rest.some(({ word }) => word === "inherits") || items.some(isUnread);
  return [
    { ...own, action: isOpen ? "open" : "add", schema: named[last - 2]?.text },
    ...items.flatMap((item) => columnStep(table, item, "add")),
  ];
}

const isUnread = ([first]: SqlToken[]) => !first?.isName || first.word === "like";

function alteration(table: string, item: SqlToken[]): SchemaStep[] {
  const verb = item[0]?.word;
  const rest = withoutFillers(item.slice(1));
  const [first, second] = rest;
  if (verb === "add" && first?.word === "(")
    return itemsOf(rest.slice(1)).flatMap((one) => columnStep(table, one, "add"));
  if (verb === "add" || verb === "drop") return columnStep(table, rest, verb);
  if (verb === "change") return columnStep(table, rest.slice(1), "rename", first?.text);
  if (verb !== "rename") return [];
  if (second?.word === "to") return columnStep(table, rest.slice(2), "rename", first?.text);
  return first?.word === "to" || rest.length === 1 ? renamedTable(table, rest) : [];
}

function renamedTable(from: string | undefined, item: SqlToken[]): SchemaStep[] {
  const name = item.at(-1);
  return name?.isName ? [{ table: name.text, at: name.start, ...spanOf(item), action: "rename", from }] : [];
}

function columnStep(table: string, item: SqlToken[], action: SchemaStep["action"], from?: string): SchemaStep[] {
  const [name, next, third, fourth] = item;
  // `key` may be a column: `key varchar(9)`, but not `key by_gate (gate)`.
  const listsColumns = next?.word === "(" || (third?.word === "(" && fourth?.isName);
  const isIndex = /^(key|index)$/.test(name?.word ?? "") && (action === "drop" ? next : listsColumns);
  if (!name?.isName || NO_COLUMN.has(name.word) || isIndex) return [];
  return [{ table, column: name.text, at: name.start, ...spanOf(item), action, from }];
}

function withoutFillers(tokens: SqlToken[]): SqlToken[] {
  const first = tokens.findIndex(({ word }) => !FILLERS.has(word));
  return first < 0 ? [] : tokens.slice(first);
}

function spanOf(tokens: SqlToken[]): Span {
  const [first] = tokens;
  const last = tokens.at(-1);
  const quoteOf = (token: SqlToken) => Number(token.word === "");
  return first && last ? { start: first.start - quoteOf(first), end: last.end + quoteOf(last) } : { start: 0, end: 0 };
}

/** What commas part, up to a parenthesis that closes. */
function itemsOf(tokens: SqlToken[]): SqlToken[][] {
  const items: SqlToken[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += Number(token.word === "(") - Number(token.word === ")");
    if (depth < 0) break;
    if (depth === 0 && token.word === ",") items.push([]);
    else items.at(-1)?.push(token);
  }
  return items.filter(({ length }) => length > 0);
}
