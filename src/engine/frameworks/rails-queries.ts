/** Active Record's queries: `Lift.moving.where(floor: 3).includes(shaft: :building)` */
import { camelize } from "inflection";
import type { Span } from "../base/spans.ts";
import { words } from "../base/words.ts";
import { HOLE } from "../model/names.ts";
import type { CallSyntax } from "../model/syntax.ts";
import { entriesAt } from "../syntax/values.ts";
import { chainBefore, columnsInFragment, type DataName, symbolAround, usesData } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import type { RuledFile } from "./api/name-rules.ts";
import { MODELS } from "./rails-models.ts";

const BY_KEY =
  /^(where|not|rewhere|exists\?|(find|find_or_\w+|destroy|delete)_by!?|(create|update)!?|new|build|update_(all|columns))$/;
const BY_SYMBOL = /^((re)?order|pluck|pick|select|group|sum|average|m(in|ax)imum|update_column|validates(_\w+_of)?)$/;
const JOINS = words("includes joins left_joins left_outer_joins preload eager_load");
const KEEPS_MODEL = words("all none unscoped distinct limit offset or and merge having lock readonly reload");
const GIVES_RECORD = /^((find|first|last|take|create|find_by|find_or_\w+)!?|new|build)$/;
const TELLING = /^(where|find_by!?|(re)?order|pluck|includes|joins|update_all)$/;

const isQuery = (name: string) => BY_KEY.test(name) || BY_SYMBOL.test(name) || JOINS.has(name);
const isBuiltIn = (name: string) => isQuery(name) || KEEPS_MODEL.has(name) || GIVES_RECORD.test(name);

/** The model that a chain begins with. A variable's name is only a hint. */
function rootOf(file: RuledFile, root: string, at: number) {
  const constant = /^(?:::)?(?:[A-Z]\w*::)*([A-Z]\w*[a-z]\w*)$/.exec(root)?.[1];
  if (constant) return { model: constant, isRecord: false };
  const owner = MODELS.test(file.path) && /^(self)?$/.test(root) && symbolAround(file, at, /class|module/);
  const method = owner && symbolAround(file, at, /method|function/);
  if (owner) return { model: owner.name, isRecord: Boolean(method && !/^def self\./.test(method.signature)) };
  const variable = /^@?(?:current_)?([a-z]\w{2,})$/.exec(root)?.[1];
  return { model: variable ? camelize(variable) : HOLE, isRecord: true, isPossible: true };
}

/** `:shaft`, `[:a, :b]` and `{ shaft: :building }` */
function nested(file: RuledFile, value: Span, path: string, takesSymbols: boolean): DataName[] {
  const symbol = /^:(\w+)$/.exec(file.lexed.textOf(value))?.[1];
  if (symbol) return takesSymbols ? [{ kind: "field", name: `${path}.${symbol}`, at: value.start + 1 }] : [];
  const entries = /[[{]/.test(file.text.charAt(value.start)) ? entriesAt(file.lexed, value) : [];
  return (entries ?? []).flatMap((one) =>
    one.key ? keyed(file, one.key, one, path, takesSymbols) : takesSymbols ? nested(file, one, path, true) : [],
  );
}

function keyed(file: RuledFile, key: string, entry: Span & { value: Span }, path: string, joins: boolean): DataName[] {
  if (!/^\w+$/.test(key)) return [];
  const inner = nested(file, entry.value, `${path}.${key}`, joins);
  // In `where(shafts: { depth: 3 })` the key may be a table.
  return [{ kind: "field", name: `${path}.${key}`, at: entry.start, isOptional: !joins && inner.length > 0 }, ...inner];
}

function usesOf(file: RuledFile, call: CallSyntax): DataName[] {
  const { name } = call;
  const { root, calls } = chainBefore(file, call);
  let { model: path, isRecord, isPossible } = rootOf(file, root, call.at);
  const stepOf = (method: string) => (isRecord ? method : `${method}()`);
  for (const one of calls) {
    if (!isBuiltIn(one.name)) path += `.${stepOf(one.name)}`;
    isRecord = GIVES_RECORD.test(one.name) || (isRecord && !isBuiltIn(one.name));
  }
  const isMacro = !call.receiver && (call.arguments.length > 0 || !MODELS.test(file.path));
  if (!isBuiltIn(name))
    return isMacro || path.startsWith(HOLE) || !/^\w+$/.test(name) || calls.length > 3
      ? []
      : [{ kind: "field", name: `${path}.${stepOf(name)}`, at: call.at, isPossible }];
  if (!isQuery(name) || (path.startsWith(HOLE) && !TELLING.test(name))) return [];
  return call.arguments.flatMap((one) => {
    if (one.isTrailing || (one.name && name.startsWith("validates"))) return [];
    const found = one.name
      ? keyed(file, one.name, one, path, JOINS.has(name))
      : nested(
          file,
          one.value,
          path,
          JOINS.has(name) || (BY_SYMBOL.test(name) && !(name === "update_column" && one !== call.arguments[0])),
        );
    const takesSql =
      !one.name && one === call.arguments[0] && (TELLING.test(name) || /^(not|group|select)$/.test(name));
    return [...found.map((use) => ({ ...use, isPossible })), ...(takesSql ? columnsInFragment(file, one.value) : [])];
  });
}

const queries = (file: RuledFile) => file.calls().flatMap((call) => usesOf(file, call));

export const railsQueries: Framework = {
  name: "Active Record's queries",
  languages: ["ruby"],
  names: [
    ...usesData(queries, { in: /(^|\/)app\// }),
    ...usesData(queries, {
      in: /^(?!(.*\/)?app\/)/,
      cue: /\b[A-Z]\w+\s*\.(where|find_by|create!|order|joins|includes|pluck)/,
    }),
  ],
};
