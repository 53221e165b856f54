/**
 * The members that a template's expressions name, where no resolver reads them. A bare name is a member of the class that
 * has the template. After a dot it may be any member of that name, in the language that is the use's `qualifier`.
 */
import { cached } from "../../base/cached.ts";
import { groupOf, languageOf } from "../../languages/registry.ts";
import { type CodeSymbol, isMember } from "../../model/graph.ts";
import { factOf, type NameFact, type NameTarget } from "../../model/names.ts";
import type { Joining } from "./kinds.ts";
import { lineageOf } from "./lineage.ts";
import { type Match, matchByName } from "./match.ts";

/** A name that more members have tells nothing. Answers still name the template as a place that spells it. */
const MAX_NAMESAKES = 4;

const targetOf = (symbol: CodeSymbol, certain: boolean): NameTarget => ({
  definition: factOf("member", symbol),
  certain,
});

export function matchMembers(joining: Joining): Match {
  const { project, code } = joining;
  const named = (name: string) => project.symbolsNamed(name).filter(isMember);

  function anyMember({ name, qualifier, otherNames = [] }: NameFact): NameTarget[] {
    const getters = otherNames.flatMap(named);
    const isOfLanguage = ({ file }: CodeSymbol) => groupOf(languageOf(file)?.name ?? "json") === qualifier;
    const found = (getters.length > 0 ? getters : named(name)).filter(isOfLanguage);
    return found.length > MAX_NAMESAKES ? [] : found.map((symbol) => targetOf(symbol, false));
  }

  /** Its own first, so that they hide what it inherits. */
  function membersOf(type: string): Map<string, NameTarget[]> {
    const members = new Map<string, NameTarget[]>();
    for (const id of lineageOf(code, type)) {
      const own = project.symbolsIn(project.symbol(id)?.file ?? "").filter((one) => one.parent === id && isMember(one));
      for (const [name, symbols] of Map.groupBy(own, (one) => one.name))
        cached(members, name, () => symbols.map((symbol) => targetOf(symbol, true)));
    }
    return members;
  }

  const byTemplate = new Map<string, Map<string, NameTarget[]>[]>();
  const templateOf = matchByName(joining.definitionsOf("template"));
  for (const use of joining.usesOf("template")) {
    const template = use.name.startsWith("/") ? templateOf(use)[0]?.definition.file : undefined;
    if (template) cached(byTemplate, template, () => []).push(membersOf(use.symbol));
  }
  const byName = new Map<string, NameTarget[]>();
  for (const use of joining.usesOf("member")) {
    if (use.qualifier) cached(byName, `${use.qualifier} ${use.name}`, () => anyMember(use));
    // A template that is written in a class's decorator makes its uses as that class.
    else if (use.symbol !== use.file) cached(byTemplate, use.symbol, () => [membersOf(use.symbol)]);
  }
  return lookUp(byName, byTemplate);
}

/** Apart from the project, which it must not keep. */
const lookUp =
  (byName: Map<string, NameTarget[]>, byTemplate: Map<string, Map<string, NameTarget[]>[]>): Match =>
  ({ name, qualifier, symbol }) =>
    (qualifier
      ? byName.get(`${qualifier} ${name}`)
      : byTemplate.get(symbol)?.flatMap((members) => members.get(name) ?? [])) ?? [];
