import type { SessionsForArgs } from "../../../generated/builtin-types.ts";
import { ConversationIndex, type EntryPlace } from "../../features/conversations/conversation-index.ts";
import { speechIn, type ToolCall, toolCallsIn } from "../../features/conversations/entries.ts";
import { entryAt } from "../../features/conversations/reading.ts";
import { findSymbol } from "../../features/graph/find-symbol.ts";
import { type Code, CodeFinder } from "../../features/memory/anchors.ts";
import { identifiersIn } from "../../index/text/terms.ts";
import { name, object } from "../schema.ts";
import { clip } from "../shared/budget.ts";
import { defineTool } from "../tool.ts";
import { answerOf, DEFAULT_LIMIT, EXCERPT_CHARS, isEarlier, LIMIT } from "./hits.ts";

/** A shorter piece of an edit could stand in any function. */
const MIN_TELLING_EDIT = 12;
const UNSEEN = "Not seen: shell commands, and calls that used an earlier path of the file.";

export const sessionsFor = defineTool<SessionsForArgs>({
  name: "tracedecay_sessions_for",
  description: "Finds Pi's earlier conversations that read or changed a file or symbol.",
  parameters: object({ node_id: name("A node id, a name or a path"), limit: LIMIT }, "node_id"),
  read_only: true,
  group: "sessions",
  async run({ node_id, limit = DEFAULT_LIMIT }, { project, signal }) {
    const meant = new CodeFinder(project).meant(node_id);
    const code = (meant.length === 1 && meant[0]) || findSymbol(project, node_id);
    const body = code.kind === "file" ? "" : project.read(code.file).slice(code.start, code.end);
    const names = code.kind === "file" ? [] : [code.name, code.id.slice(code.file.length + 1)];
    return ConversationIndex.use(project.root, signal, async (index) => {
      const places = index.touching([code.file, ...names]).filter(isEarlier);
      const touches = places.flatMap((place) => {
        const call = toolCallsIn(entryAt(place)).find(({ id }) => id === place.call);
        return call ? { place, call, isExact: concerns(call, code, body) } : [];
      });
      const weight = ({ call, isExact }: (typeof touches)[number]) =>
        2 * Number(isExact) + Number(call.action === "changed");
      const strongest = [...Map.groupBy(touches, ({ place }) => place.file).values()]
        .map((own) => own.reduce((best, touch) => (weight(touch) > weight(best) ? touch : best)))
        .sort((a, b) => weight(b) - weight(a));
      const hits = strongest.slice(0, limit).map(({ place, call, isExact }) => ({
        place,
        label: `${call.action} ${isExact ? "it" : "its file"}`,
        excerpt: excerptOf(index.promptBefore(place), place),
      }));
      return answerOf(hits, strongest.length, index, UNSEEN);
    });
  },
});

/** Whether the call was about this very symbol, and not only about its file. */
function concerns({ target, texts }: ToolCall, code: Code, body: string): boolean {
  const isNamed = (text: string) => identifiersIn(text).includes(code.name);
  const isInside = (text: string) => text.trim().length >= MIN_TELLING_EDIT && body.includes(text.trim());
  return (
    code.kind === "file" ||
    isNamed(target.replace(code.file, "")) ||
    texts.some((text) => isNamed(text) || isInside(text))
  );
}

function excerptOf(...places: (EntryPlace | undefined)[]): string {
  const said = places.flatMap((place) => (place && speechIn(entryAt(place))?.text) ?? []);
  return clip(said.join(" … ").replace(/\s+/g, " "), EXCERPT_CHARS);
}
