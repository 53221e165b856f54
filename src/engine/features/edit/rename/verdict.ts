/** Decides whether one mention means the symbol that is renamed. */
import { type Meaning, type Mention, mayLookUp } from "../../../languages/api/naming.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import { isCallable, isMember } from "../../../model/graph.ts";
import type { Family } from "./family.ts";
import type { SpelledFile } from "./survey.ts";

/** `variable` is the half of a shorthand that is not the field. `alike` is a member of a type that may match by its shape. */
export type Verdict = "use" | "variable" | "alike" | "possible" | "unrelated";

/** How deep a name lies in a top-level declaration or import, at most. */
const TOP_LEVEL_DEPTH = 5;

/** Whether a mention means the family. What is not known to mean something else is possible. */
export function verdictOn(mention: Mention, file: SpelledFile, family: Family, symbol: CodeSymbol): Verdict {
  const { meanings, place, shorthand, string = "" } = mention;
  const { naming, text, path } = file;
  const question = { mention, symbol, family: family.members, path, text };
  if (naming.isAnotherName?.(question)) return "unrelated";
  const isOurs = (meaning: Meaning) => family.includes(meaning);
  // A parameter that asks for the symbol by its name goes with the local that it declares.
  const isSettled = (meaning: Meaning) => isOurs(meaning) || (mention.declares && meaning.kind === "unknown");
  if (meanings.some(isOurs)) return meanings.every(isSettled) ? "use" : "possible";
  if (shorthand?.variable.some(isOurs)) return "variable";
  if (mention.mayMatch && family.members.some(mention.mayMatch)) return "alike";
  if (meanings.length > 0 && meanings.every(({ kind }) => kind !== "unknown")) return "unrelated";
  if (family.members.every((member) => naming.isVisibleIn?.(member.symbol, path) === false) && place !== "string") {
    return "unrelated";
  }
  const judged = naming.judge?.(question);
  if (judged === "export") return isMember(symbol) ? "unrelated" : exportVerdict(file, family);
  if (judged === "previous" || judged === "next") {
    const neighbour = file.mentions[file.mentions.indexOf(mention) + (judged === "next" ? 1 : -1)];
    return neighbour?.meanings.length ? verdictOn(neighbour, file, family, symbol) : "possible";
  }
  if (judged) return judged;
  if (place === "comment") return "unrelated";
  if (place === "string") return naming.reflects && mayLookUp(string, symbol) ? "possible" : "unrelated";
  return place === "use" && !couldReach(mention, file, symbol) ? "unrelated" : "possible";
}

/** A list of exports names what its file declares or imports. */
function exportVerdict({ mentions }: SpelledFile, family: Family): Verdict {
  const bound = mentions.filter(({ nodes }) => nodes.length <= TOP_LEVEL_DEPTH).flatMap(({ meanings }) => meanings);
  if (bound.length === 0) return "possible";
  return bound.every((meaning) => family.includes(meaning))
    ? "use"
    : bound.some((meaning) => family.includes(meaning) || meaning.kind === "unknown")
      ? "possible"
      : "unrelated";
}

function couldReach({ isBare, isCall, start }: Mention, { naming, text }: SpelledFile, symbol: CodeSymbol): boolean {
  if (!isMember(symbol)) return true;
  if (isBare) return !naming.membersNeedReceiver;
  return !naming.fieldsApartFromMethods || text[start - 1] !== "." || Boolean(isCall) === isCallable(symbol);
}
