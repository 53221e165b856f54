import { isObject } from "../../runtime/json.ts";

const REVIVES =
  /daemon (?:(?:re)?start|run|install-service)\b|\b(?:re)?(?:start|launch)(?:ing)? (?:the|a|its|your) (?:\w+ )?daemon|\b(?:systemctl|launchctl)\b.*\b(?:(?:re)?start|enable|kickstart|bootstrap|load)\b/i;
const USER_ONLY = /\btracedecay (?:wipe|init|install|upgrade)\b/;

export const DAEMON_UNAVAILABLE =
  "TraceDecay is unavailable: its daemon is not answering. The stop may be deliberate, so leave it stopped and tell " +
  "the user; `tracedecay daemon status` shows its state. Use read, grep and bash meanwhile. The tools work again as " +
  "soon as it is back.";

/** Cuts each sentence short at the clause that tells its reader to bring the daemon up. */
export function withoutRevival(text: string): string {
  if (!REVIVES.test(text)) return text;
  const sentences = text.split(/(?<=[.!?](?= )|\n)/).map((sentence) => {
    if (!REVIVES.test(sentence)) return sentence;
    const clauses = sentence.split(/(?=; | [—-] |, )/);
    const kept = clauses.slice(
      0,
      Math.max(
        0,
        clauses.findIndex((clause) => REVIVES.test(clause)),
      ),
    );
    return `${kept.join("")}${sentence.endsWith("\n") ? "\n" : ""}`;
  });
  return sentences.join("").trim();
}

export function withoutRevivalDeep<T>(value: T): T {
  if (typeof value === "string") return withoutRevival(value) as T;
  if (Array.isArray(value)) return value.map(withoutRevivalDeep) as T;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutRevivalDeep(item)])) as T;
}

export const userOnlyNotes = (text: string): string[] =>
  USER_ONLY.test(text) ? ["The command named below sets up or erases data. Leave that decision to the user."] : [];
