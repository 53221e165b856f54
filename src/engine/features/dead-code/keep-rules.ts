/** Works out what keeps each symbol of a file alive other than a use, from its syntax record and its language's rules. */
import {
  ALWAYS,
  type DeadCodeRules,
  type Declaration,
  type KeepRule,
  WITH_OWNER,
} from "../../languages/api/analysis/analysis.ts";
import type { Source } from "../../languages/api/analysis/source.ts";
import type { Convention } from "../../languages/api/hooks.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { SymbolSyntax } from "../../model/syntax.ts";

const HOLDS_CODE = new Set(["function", "method", "variable", "field"]);
/** Anything else, such as a module, a key or an inline handler, is there for as long as what holds it. */
const JUDGED_KINDS = new Set([...HOLDS_CODE, "class", "interface", "enum", "type"]);
const IDENTIFIER = /^#?[\p{ID_Continue}$]+$/u;

export interface SymbolRule extends KeepRule {
  /** How many of a type's bases could call its methods. Those that the graph lacks are outside the project. */
  bases?: number;
}

const lastNameOf = (path: string): string => path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf(":")) + 1);

const follows = ({ name, kinds, isTopLevel }: Convention, symbol: CodeSymbol): boolean =>
  name?.test(symbol.name) !== false &&
  kinds?.includes(symbol.kind) !== false &&
  (!isTopLevel || symbol.parent === symbol.file);

/** One for each of the file's symbols. What a function or a value holds is part of it, and is not judged apart. */
export function keepRulesOf(source: Source, { hooks, keepRulesIn }: DeadCodeRules): SymbolRule[] {
  const ruleOf = keepRulesIn(source);
  const conventions = hooks.conventions?.filter(({ file, base }) => !base && file?.test(source.path) !== false) ?? [];
  const containers = new Map<string | undefined, Declaration>();
  const insideCode = new Set<string | undefined>();
  return source.symbols.map((symbol, at) => {
    const isInsideCode = insideCode.has(symbol.parent);
    if (isInsideCode || HOLDS_CODE.has(symbol.kind)) insideCode.add(symbol.id);
    if (isInsideCode) return WITH_OWNER;
    const syntax = source.syntax.symbols[at] as SymbolSyntax;
    const isDecorated = syntax.decorators.some(({ name }) => !hooks.plainDecorators?.test(lastNameOf(name)));
    const declaration = { ...syntax, symbol, parent: containers.get(symbol.parent), isDecorated };
    if (!HOLDS_CODE.has(symbol.kind)) containers.set(symbol.id, declaration);
    if (!JUDGED_KINDS.has(symbol.kind) || !IDENTIFIER.test(symbol.name)) return WITH_OWNER;
    const isFound = conventions.some((convention) => follows(convention, symbol));
    const rule = isFound ? (declaration.parent ? WITH_OWNER : ALWAYS) : ruleOf(declaration);
    const bases = syntax.bases.filter((base) => !hooks.plainBases?.test(lastNameOf(base))).length;
    return bases > 0 ? { ...rule, bases } : rule;
  });
}
