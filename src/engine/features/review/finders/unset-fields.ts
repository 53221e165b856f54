/** Fields that must have a value once their object is made, and that a constructor no longer or not yet sets. */
import type { Checks } from "../../../languages/api/uses.ts";
import { isCallable } from "../../../model/graph.ts";
import type { Finder, Finding } from "../break.ts";
import { hasMadeMembers } from "../callees.ts";
import type { Declaration } from "../declarations.ts";
import type { Source } from "../source.ts";
import { isFixture } from "./syntax-errors.ts";

export const unsetFields: Finder = ({ files, damaged }) => ({
  findings: () =>
    [...files.values()].flatMap(({ path, before, after }) => {
      if (!after?.checks.setFields || after.isLenient || damaged.has(path) || (!before && isFixture(path))) return [];
      const known = new Set(unsetIn(before).map(({ symbol }) => symbol.id));
      return unsetIn(after).filter(({ symbol }) => !known.has(symbol.id));
    }),
});

function unsetIn(source: Source | undefined): Finding[] {
  const rules = source?.checks.setFields;
  if (!rules) return [];
  return [...Map.groupBy(source.declarations.values(), ({ parent }) => parent)].flatMap(([type, members]) => {
    if (type?.symbol.kind !== "class" || hasMadeMembers(type, source.checks)) return [];
    const fields = members.filter((each) => each.symbol.kind === "field" && needsValue(each, type, rules));
    const makers = members.filter(({ symbol }) => isCallable(symbol) && rules.isConstructor(symbol, type.symbol));
    const unset = fields.filter((field) => {
      const isSetBy = ({ tokens }: Declaration) => sets(tokens, field.symbol.name);
      // The class's own code is its initialiser blocks, and fields that are declared together share their tokens.
      if (isSetBy(type) || members.some((each) => each.symbol.kind === "field" && isSetBy(each))) return false;
      if (makers.length === 0 || field.syntax?.modifiers.includes("static")) return !members.some(isSetBy);
      return makers.some((maker) => !isSetBy(maker) && !takes(maker, field.symbol.name) && !leavesItToAnother(maker));
    });
    // Where a setting decides, the fields that are set show that it is on.
    if (rules.isOptional && (unset.length > 1 || fields.length === unset.length)) return [];
    const message = "needs a value, and its class can be made without one";
    return unset.map(({ symbol }) => ({
      kind: "member",
      certain: !rules.isOptional,
      symbol,
      message,
      sites: [symbol],
    }));
  });
}

function needsValue(field: Declaration, type: Declaration, rules: NonNullable<Checks["setFields"]>): boolean {
  const { symbol, tokens, syntax } = field;
  const isParameter = type.headers[0]?.parameters.some(({ name }) => name === symbol.name);
  const words = [...(syntax?.modifiers ?? []), ...tokens];
  const hasValue = tokens.some((token, at) => token === "=" && at > tokens.indexOf(symbol.name));
  return !isParameter && !hasValue && rules.needsValue(words, syntax?.decorators.length !== 0, type.tokens);
}

const sets = (tokens: string[], name: string): boolean =>
  tokens.some((token, at) => token === name && tokens[at + 1] === "=");

/** `this.size` as a parameter. */
const takes = ({ tokens }: Declaration, name: string): boolean =>
  tokens.some((token, at) => token === name && tokens[at - 2] === "this" && tokens[at + 1] !== ".");

/** `this(…)`, a factory, or one that only throws. */
const leavesItToAnother = ({ tokens }: Declaration): boolean =>
  tokens.includes("factory") ||
  tokens[tokens.indexOf("{") + 1] === "throw" ||
  tokens.some((token, at) => token === "this" && (tokens[at + 1] === "(" || tokens[at - 1] === ":"));
