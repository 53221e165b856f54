import type { MessageSearchArgs } from "../../../generated/builtin-types.ts";
import { ConversationIndex } from "../../features/conversations/conversation-index.ts";
import { speechIn } from "../../features/conversations/entries.ts";
import { entryAt } from "../../features/conversations/reading.ts";
import { MAX_QUERY, queryTerms, termsIn } from "../../features/search/plain-text.ts";
import { name, object } from "../schema.ts";
import { clip } from "../shared/budget.ts";
import { defineTool } from "../tool.ts";
import { answerOf, DEFAULT_LIMIT, EXCERPT_CHARS, isEarlier, LIMIT } from "./hits.ts";

const LEAD_CHARS = 60;

export const messageSearch = defineTool<MessageSearchArgs>({
  name: "tracedecay_message_search",
  description: "Searches what was said in Pi's earlier conversations about this project.",
  parameters: object({ query: { ...name(), maxLength: MAX_QUERY }, limit: LIMIT }, "query"),
  read_only: true,
  group: "sessions",
  worksOnDraft: true,
  run({ query, limit = DEFAULT_LIMIT }, { project, signal }) {
    return ConversationIndex.use(project.root, signal, async (index) => {
      const places = index.search(query).filter(isEarlier);
      const hits = places.slice(0, limit).map((place) => {
        const { role = "message", text = "" } = speechIn(entryAt(place)) ?? {};
        return { place, label: role, excerpt: excerptOf(text, new Set(queryTerms(query))) };
      });
      const unseen =
        places.length === 0
          ? "Tool calls and their output are not searched. For those, try tracedecay_sessions_for."
          : "";
      return answerOf(hits, places.length, index, unseen);
    });
  },
});

/** The stretch that holds the most different terms. */
function excerptOf(message: string, terms: Set<string>): string {
  const text = message.replace(/\s+/g, " ").trim();
  const matches = [...text.matchAll(/\S{1,40}/gu)].flatMap(({ 0: word, index: at }) =>
    termsIn(word).flatMap((term) => (terms.has(term) ? { term, at } : [])),
  );
  let best = { at: 0, variety: 0 };
  for (const [first, { at }] of matches.entries()) {
    const near = matches
      .slice(first, first + EXCERPT_CHARS)
      .filter((match) => match.at < at + EXCERPT_CHARS - LEAD_CHARS);
    const variety = new Set(near.map(({ term }) => term)).size;
    if (variety > best.variety) best = { at, variety };
  }
  const start = best.at > LEAD_CHARS ? Math.min(best.at, text.indexOf(" ", best.at - LEAD_CHARS) + 1) : 0;
  return `${start > 0 ? "…" : ""}${clip(text.slice(start), EXCERPT_CHARS)}`;
}
