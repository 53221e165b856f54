import type { NameFact } from "../../model/names.ts";
import type { Joining } from "./kinds.ts";

/** How far a wrapped call's name may stand from the line of its fact. */
const REACH = 1;

/** The id that the resolver has bound `name` to, where the fact is written. */
export function referredTo(name: string, { symbol, line }: NameFact, { project, code }: Joining): string | undefined {
  const bound = code.boundFrom(symbol).filter(({ certain, relation }) => certain && relation !== "imports");
  const near = bound.filter(({ lines }) => lines.some((one) => Math.abs(one - line) <= REACH));
  const named = near.find(({ target }) => project.symbol(target)?.name === name);
  if (named) return named.target;
  const file = project.symbol(symbol)?.file ?? symbol;
  const imported = project.syntaxOf(file).imports.flatMap(({ names }) => names.filter(({ local }) => local === name));
  // An import has given it another name.
  const onLine = near.filter(({ lines }) => lines.includes(line));
  const isOriginal = (id: string) => imported.some((one) => one.name === project.symbol(id)?.name);
  return (
    onLine.find(({ target }) => isOriginal(target)) ?? (imported[0] && onLine.length === 1 ? onLine[0] : undefined)
  )?.target;
}
