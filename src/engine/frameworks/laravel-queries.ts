/** Eloquent's queries and properties: `Lift::moving()->where('floor', 3)->with('shaft.building')`, `$lift->shaft` */
import { camelize } from "inflection";
import { cached } from "../base/cached.ts";
import { spanAt } from "../base/spans.ts";
import type { CodeSymbol } from "../model/graph.ts";
import type { CallSyntax } from "../model/syntax.ts";
import { entriesAt } from "../syntax/values.ts";
import { chainBefore, type DataName, fieldsAlong, oncePerFile, symbolAround, usesData } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import type { RuledFile } from "./api/name-rules.ts";
import { isModelFile } from "./laravel-models.ts";

const BY_FIRST =
  /^((or)?where(Not)?(In|Null|Between|Date|Like)?|firstWhere|orderBy(Desc)?|latest|oldest|value|sum|avg|m(in|ax)|(in|de)crement)$/i;
const BY_EACH = /^(select|addSelect|pluck|groupBy)$/;
const BY_KEY = /^(create|update|insert|fill|force(Fill|Create)|firstOr(Create|New)|updateOrCreate)$/;
const JOINS = /^(with(Count)?|load(Missing|Count)?|(or)?(where)?(Has|DoesntHave))$/i;
const KEEPS_MODEL =
  /^((new)?query|all|get|(first|find)(OrFail)?|limit|take|skip|distinct|\w+Trashed|when|\w+Raw|\w*join)$/i;
const PROPERTIES = /(?<![\w:$])\$\w+(?:\s*\??->\w+\b(?!\s*\())+/g;
const BINDING =
  /\$\w+\b(?:(?<=(?:(?<![|\w])(?<declared>[A-Z]\w*)\s+|\bas\s+|(?:fn|function)\s*\([^)]*)\$\w+)|(?<==>\s*\$\w+)(?=\s*\)\s*[{:])|(?=\s*=(?![=>])\s*(?:new\s+(?<made>[A-Z]\w*)|(?<found>[A-Z]\w*)::(?:find|first|create)\w*\([^;()]*\);)?))/g;

const isBuiltIn = (name: string) => [BY_FIRST, BY_EACH, BY_KEY, JOINS, KEEPS_MODEL].some((one) => one.test(name));

/** For each variable of a function, the class that each place which binds it gives it, if any. */
const typesIn = oncePerFile(({ lexed }) => {
  const known = new Map<CodeSymbol, Map<string, (string | undefined)[]>>();
  return (method: CodeSymbol) =>
    cached(known, method, () => {
      const types = new Map<string, (string | undefined)[]>();
      for (const { 0: written, groups = {}, index } of lexed.textOf(method).matchAll(BINDING)) {
        if (spanAt(lexed.comments, method.start + index)) continue;
        cached(types, written.slice(1), () => []).push(groups.declared ?? groups.made ?? groups.found);
      }
      return types;
    });
});

/** The class of a variable, where its function declares it or sets it once. Otherwise its name is a hint. */
function modelOf(file: RuledFile, root: string, at: number): { model: string; isPossible?: boolean } | undefined {
  const owner = () => symbolAround(file, at, /class/)?.name;
  if (/^(\$this|self|static)$/.test(root)) return isModelFile(file) ? { model: owner() ?? "" } : undefined;
  const [, isVariable, name] = /^(?:(\$)|[\w\\]*\\)?(\w+)$/.exec(root) ?? [];
  if (!name || !isVariable) return name && /^[A-Z]/.test(name) ? { model: name } : undefined;
  const method = symbolAround(file, at, /method|function/);
  const [type, ...others] = (method && typesIn(file)(method).get(name)) ?? [];
  if (type && others.every((one) => one === type) && type !== "Builder") return { model: type };
  const isScope = method?.name.startsWith("scope") && /^(query|builder|q)$/.test(name);
  return isScope ? { model: owner() ?? "" } : { model: camelize(name), isPossible: true };
}

function usesOf(file: RuledFile, call: CallSyntax): DataName[] {
  const { name } = call;
  const { root, calls } = chainBefore(file, call);
  const [first] = call.arguments;
  const isTable = root === "DB" && (calls[0] ?? call).name === "table";
  if (isTable && !calls[0]) return first?.literal ? [{ kind: "table", name: first.literal, at: first.start }] : [];
  const { model, isPossible } =
    (isTable ? { model: calls[0]?.arguments[0]?.literal } : modelOf(file, root, call.at)) ?? {};
  const steps = calls.slice(Number(isTable)).filter((one) => !isBuiltIn(one.name));
  if (!model || (isTable && steps.length > 0) || steps.length > 3) return [];
  const path = [model, ...steps.map((one) => `${one.name}()`)].join(".");
  if (!isBuiltIn(name)) return isTable ? [] : [{ kind: "field", name: `${path}.${name}()`, at: call.at, isPossible }];
  if (KEEPS_MODEL.test(name)) return [];
  const takesMany = BY_EACH.test(name) || BY_KEY.test(name) || /^(with|load)/.test(name);
  return call.arguments.slice(0, takesMany ? undefined : 1).flatMap(({ value }) => {
    const entries = /^(\[|array)/.test(file.lexed.textOf(value)) ? entriesAt(file.lexed, value) : undefined;
    return (entries ?? [{ ...value, key: undefined }]).flatMap((entry): DataName[] => {
      const written = entry.key ?? (BY_KEY.test(name) ? undefined : file.lexed.literalAt(entry));
      const parts = /^[\w.]+(?=$|:| as )/.exec(written ?? "")?.[0].split(".") ?? [];
      const at = entry.start + 1;
      if (!JOINS.test(name) && parts.length > 0 && (isTable || parts.length > 1))
        return [{ kind: "column", name: [model, ...parts].slice(-2).join("."), at }];
      return fieldsAlong(path, parts, written ?? "", at).map((use) => ({ ...use, isPossible }));
    });
  });
}

const properties = (file: RuledFile) =>
  [...file.text.matchAll(PROPERTIES)].flatMap(({ 0: written, index }) => {
    if (spanAt(file.lexed.comments, index) || spanAt(file.lexed.strings, index)) return [];
    const [root = "", ...steps] = written.split(/\s*\??->/);
    const { model, isPossible } = modelOf(file, root, index) ?? {};
    const found = model ? fieldsAlong(model, steps, written.slice(root.length), index + root.length) : [];
    return found.map((use) => ({ ...use, isPossible }));
  });

const isInLaravel = (file: RuledFile) =>
  file.path.endsWith(".blade.php") || isModelFile(file) || /\\Models\\|\bIlluminate\\/.test(file.text);

export const laravelQueries: Framework = {
  name: "Eloquent's queries",
  languages: ["php"],
  names: usesData((file) =>
    isInLaravel(file) ? [...file.calls().flatMap((call) => usesOf(file, call)), ...properties(file)] : [],
  ),
};
