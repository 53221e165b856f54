import type { Meaning, Mention } from "../../../languages/api/naming.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import { isCallable } from "../../../model/graph.ts";
import { type Family, isMember } from "./family.ts";
import type { SpelledFile } from "./survey.ts";

/** `variable` is the half of a shorthand that is not the field. */
export type Verdict = "use" | "variable" | "possible" | "unrelated";

/** How deep a name lies in a top-level declaration or import, at most. */
const TOP_LEVEL_DEPTH = 5;
/** A string such as `"total"` or `"shop.cart:total"`. */
const PATH_OF_NAMES = /^["']?[\p{ID_Continue}.:#$]+["']?$/u;

/** Whether a mention means the family. What is not known to mean something else is possible. */
export function verdictOn(mention: Mention, file: SpelledFile, family: Family, symbol: CodeSymbol): Verdict {
  const { meanings, place, shorthand, nodes } = mention;
  const { naming, text, path } = file;
  const isOurs = (meaning: Meaning) => family.includes(meaning);
  if (meanings.some(isOurs)) return meanings.every(isOurs) ? "use" : "possible";
  if (shorthand?.variable.some(isOurs)) return "variable";
  if (meanings.length > 0 && meanings.every(({ kind }) => kind !== "unknown")) return "unrelated";
  if (family.members.every((member) => naming.isVisibleIn?.(member.symbol, path) === false) && place !== "string") {
    return "unrelated";
  }
  const judged = naming.judge?.({ mention, symbol, family: family.members, text });
  if (judged === "export") return isMember(symbol) ? "unrelated" : exportVerdict(file, family);
  if (judged === "previous" || judged === "next") {
    const neighbour = file.mentions[file.mentions.indexOf(mention) + (judged === "next" ? 1 : -1)];
    return neighbour?.meanings.length ? verdictOn(neighbour, file, family, symbol) : "possible";
  }
  if (judged) return judged;
  if (place === "comment") return "unrelated";
  if (place === "string") return naming.reflects && PATH_OF_NAMES.test(nodes[0]?.text ?? "") ? "possible" : "unrelated";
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
