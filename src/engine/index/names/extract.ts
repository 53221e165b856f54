/** Applies the frameworks' rules to one parsed file. */
import { cached } from "../../base/cached.ts";
import { LineMap } from "../../base/line-map.ts";
import { masked } from "../../base/secrets/mask.ts";
import { forEachStretch, type Span, spanAt } from "../../base/spans.ts";
import type { Found, NameRule, RuledFile } from "../../frameworks/api/name-rules.ts";
import { FRAMEWORKS } from "../../frameworks/registry.ts";
import type { Extraction } from "../../languages/api/language.ts";
import { SymbolList } from "../../languages/api/symbol-list.ts";
import { groupOf, languageOf } from "../../languages/registry.ts";
import { type CodeSymbol, isCallable } from "../../model/graph.ts";
import type { FileNames, NameFact } from "../../model/names.ts";
import { Lexed } from "../../syntax/prose.ts";

const MAX_NAME = 300;

type Ruled = Found & { rule: NameRule };

const rulesByLanguage = new Map<string, NameRule[]>();
const rulesOf = (language: string) =>
  cached(rulesByLanguage, language, () =>
    FRAMEWORKS.flatMap(({ languages, names = [] }) =>
      names.filter((rule) =>
        (rule.languages ?? languages).some((one) => one === language || one === groupOf(language)),
      ),
    ),
  );

/**
 * Adds the symbols that definitions declare to `extraction`, after the language's own. What it returns gives the file's
 * facts, and is to be called once the ids are final.
 */
export function findNames(path: string, text: string, extraction: Extraction): () => FileNames | undefined {
  const { symbols, syntax, calls } = extraction;
  let lexed: Lexed | undefined;
  const file: RuledFile = {
    path,
    text,
    symbols,
    syntax,
    calls,
    get lexed() {
      lexed ??= new Lexed(text, syntax);
      return lexed;
    },
  };
  const language = languageOf(path, text)?.name;
  const rules = (language ? rulesOf(language) : []).filter(testerFor(file));
  const found = withoutRepeats(rules.flatMap((rule) => foundBy(rule, file)));
  if (found.length === 0) return () => undefined;
  declare(found, path, text, extraction);
  return () => factsOf(found, path, text, symbols);
}

const searches = new Map<RegExp, RegExp>();

/** Tells which rules apply to a file. Many share a cue or an import, which is then sought once. */
function testerFor({ path, text, syntax }: RuledFile): (rule: NameRule) => boolean {
  const known = new Map<RegExp, boolean>();
  let imported: string[] | undefined;
  function isImported(pattern: RegExp): boolean {
    imported ??= syntax.imports.flatMap(({ from, names }) => [from, ...names.map(({ name }) => `${from}.${name}`)]);
    return imported.some((name) => pattern.test(name));
  }
  function isInCode(cue: RegExp): boolean {
    const search = cached(searches, cue, () => new RegExp(cue, `${cue.flags}g`));
    search.lastIndex = 0;
    for (let found = search.exec(text); found; found = search.exec(text)) {
      if (!spanAt(syntax.comments, found.index) && !spanAt(syntax.strings, found.index)) return true;
      search.lastIndex = Math.max(search.lastIndex, found.index + 1);
    }
    return false;
  }
  return ({ in: paths, imports, shape, cue = shape.cue }) =>
    (!paths || paths.test(path)) &&
    (!imports || cached(known, imports, () => isImported(imports))) &&
    (!cue || cached(known, cue, () => isInCode(cue)));
}

function foundBy(rule: NameRule, file: RuledFile): Ruled[] {
  const { isPossible, isOptional, otherNames, qualifier, form } = rule;
  return rule.shape.find(file).flatMap((found) => {
    const named = found.name && (rule.as ? rule.as(found.name, file, found) : found.name);
    if (!named) return [];
    const changes = typeof named === "string" ? { name: named } : named;
    // In place, since a key refers to the one around it.
    const ruled = Object.assign(found, { isPossible, isOptional, otherNames, qualifier, form, ...found }, changes, {
      rule,
    });
    return ruled.name.length <= MAX_NAME ? ruled : [];
  });
}

/** A fallback repeats another rule's use if it stands in the same argument, or is a constant that this use has followed. */
function withoutRepeats(found: Ruled[]): Ruled[] {
  if (!found.some(({ rule }) => rule.isFallback)) return found;
  const ruled = found.filter(({ rule }) => !rule.isFallback);
  const repeats = ({ at, name }: Ruled, other: Ruled) => {
    const argument = spanAt(other.call?.arguments ?? [], other.at);
    if (at === other.at || (argument && spanAt([argument], at))) return true;
    return name.includes("/") && other.name.startsWith(name);
  };
  const isRepeat = (one: Ruled) => ruled.some((other) => other.rule.kind === one.rule.kind && repeats(one, other));
  return found.filter((one) => !one.rule.isFallback || !isRepeat(one));
}

function declare(found: Ruled[], path: string, text: string, { symbols, syntax }: Extraction): void {
  const declaring = found.filter(({ declares }) => declares);
  if (declaring.length === 0) return;
  const list = new SymbolList(path, text);
  const byId = new Map(symbols.map((symbol) => [symbol.id, symbol]));
  for (const one of declaring) {
    const { inside, ...declared } = one.declares as NonNullable<Found["declares"]>;
    const made = list.add({ ...declared, nameStart: one.at, parent: inside?.symbol, exported: true });
    one.symbol = byId.get(made.id) ?? made;
    if (one.symbol !== made) continue;
    symbols.push(made);
    syntax.symbols.push({ modifiers: [], decorators: [], bases: [], branches: 0 });
  }
}

function factsOf(found: Ruled[], path: string, text: string, symbols: readonly CodeSymbol[]): FileNames {
  const lines = new LineMap(text);
  const owners = ownersIn(symbols, text.length);
  const names: FileNames = { definitions: [], uses: [] };
  for (const { rule, name, at, symbol, isPossible, isOptional, isMention, otherNames, qualifier, form } of found) {
    const fact: NameFact = {
      kind: rule.kind,
      name: rule.role === "uses" && name.includes("/") ? masked(name) : name,
      symbol: (symbol ?? spanAt(owners, at)?.symbol)?.id ?? path,
      file: path,
      line: lines.lineAt(Math.max(0, at)),
      column: lines.columnAt(Math.max(0, at)),
    };
    names[rule.role].push({ ...fact, isPossible, isOptional, isMention, otherNames, qualifier, form });
  }
  return names;
}

/** The innermost symbol of each stretch of the text, but for plain locals. */
function ownersIn(symbols: readonly CodeSymbol[], length: number): (Span & { symbol?: CodeSymbol })[] {
  const callables = new Set<string | undefined>(symbols.filter(isCallable).map(({ id }) => id));
  const owning = symbols.filter(({ kind, parent }) => kind !== "variable" || !callables.has(parent));
  const stretches: (Span & { symbol?: CodeSymbol })[] = [];
  forEachStretch(owning, length, (owner, start, end) => stretches.push({ start, end, symbol: owning[owner] }));
  return stretches;
}
