import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const message = (role, content, more = {}) => ({
  type: "message",
  timestamp: "2026-03-04T10:00:00.000Z",
  message: { role, content, ...more },
});

export const linesOf = (entries) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");

/** Saves a conversation as Pi does. Returns its file. */
export function saveConversation(agentFolder, cwd, id, entries) {
  const folder = join(agentFolder, "sessions", `--${cwd.slice(1).replaceAll("/", "-")}--`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${id}.jsonl`), linesOf([{ type: "session", version: 3, id, cwd }, ...entries]));
  return join(folder, `${id}.jsonl`);
}
