/** A model with a shell runs what it is told, so some of TraceDecay's advice must not reach it. */

import { isRecord } from "../../workspace/json.ts";

const REVIVES =
  /daemon (?:(?:re)?start|run|install-service)\b|\b(?:re)?(?:start|launch)(?:ing)? (?:the|a|its|your) (?:\w+ )?daemon|\b(?:systemctl|launchctl)\b.*\b(?:(?:re)?start|enable|kickstart|bootstrap|load)\b/i;
const USER_COMMAND = new RegExp(
  [
    // Between backticks, every command but those known to be harmless.
    /`(?:tracedecay (?!tool\b|status\b|sync\b|daemon status\b|--version\b|--help\b)|git config )[^`\n]*`/,
    /`[^`\n]* --yes\b[^`\n]*`/,
    // In plain words, up to the end of the clause.
    /\btracedecay (?:wipe|init|(?:re|un)?install|upgrade|update|migrate|storage|reset)\b(?:(?![.,;](?:\s|$))[^\n"`])*/,
    /\bgit config [^\n"`]*safe\.directory[^\n"`]*/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const WITHHELD = "[a command that only the user may run]";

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
    const firstAdvice = clauses.findIndex((clause) => REVIVES.test(clause));
    return `${clauses.slice(0, Math.max(0, firstAdvice)).join("")}${sentence.endsWith("\n") ? "\n" : ""}`;
  });
  return sentences.join("").trim();
}

export const withoutRevivalDeep = <T>(value: T): T => mapStrings(value, withoutRevival);

/** Takes out the commands that set up, replace or erase something, and hands each to `onCommand`. */
export const withoutUserCommands = <T>(value: T, onCommand?: (command: string) => void): T =>
  mapStrings(value, (text) =>
    text.replace(USER_COMMAND, (command) => {
      onCommand?.(command.replaceAll("`", "").trim());
      return WITHHELD;
    }),
  );

function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === "string") return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as T;
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)])) as T;
}
