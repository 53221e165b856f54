/** Word search over prose, such as facts and conversations, with the same terms as the search over code. */
import { identifiersIn, termsOf } from "../../index/text/terms.ts";
import { FILLER } from "./vocabulary.ts";

export const MAX_QUERY = 2000;

export const termsIn = (text: string): string[] => identifiersIn(text).flatMap(termsOf);

/** Without words such as "the", unless there are no others. */
export function queryTerms(text: string): string[] {
  const words = identifiersIn(text);
  const telling = words.filter((word) => !FILLER.has(word.toLowerCase()));
  return [...new Set((telling.length > 0 ? telling : words).flatMap(termsOf))];
}

/** An FTS5 query. A term holds only letters and digits, so quotes keep it from being read as syntax. */
export const anyOfTerms = (text: string): string =>
  queryTerms(text)
    .map((term) => `"${term}"`)
    .join(" OR ");
