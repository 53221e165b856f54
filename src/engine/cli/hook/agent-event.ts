/** Reads the hook events of Claude Code, Codex, Gemini CLI, Cursor and Copilot CLI, and words the answer that each takes. */
import { resolve } from "node:path";
import { type JsonObject, parseObject, stringAt, stringsAt, valueAt } from "../../../runtime/json.ts";
import { isRecord } from "../../../workspace/json.ts";
import { commandsIn, onlyReads } from "../../../workspace/shell-commands.ts";
import type { NamedFile } from "../../model/protocol.ts";

export interface AgentEvent {
  moment: "prompt" | "before" | "after";
  /** It comes once for all the calls of a message. */
  isBatch: boolean;
  session: string;
  cwd: string;
  /** The files that its calls were told to write. */
  files: NamedFile[];
  /** A call may write any file. */
  isUnbounded: boolean;
  /** The paths that its commands spell, which are the best guess of what they wrote. Absent if none ran. */
  spelled?: NamedFile[];
  answerWith(note: string): JsonObject;
}

const MOMENTS: [RegExp, AgentEvent["moment"]][] = [
  [/^(UserPromptSubmit|BeforeAgent|beforeSubmitPrompt|SessionStart)$/i, "prompt"],
  [/^(PreToolUse|BeforeTool)$/i, "before"],
  [/^(PostToolUse(Failure)?|PostToolBatch|AfterTool)$/i, "after"],
];
const READING_TOOL = /^(read|view|grep|glob|ls$|list|search|web|todo|google_web|ToolSearch|ask)/i;
const FILE_TOOL = /edit|write|replace|create|delete/i;
/** A line of Codex's patches. */
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

/** Nothing for an event of another kind. */
export function agentEventOf(event: JsonObject): AgentEvent | undefined {
  // Copilot's own events carry no name.
  const unnamed = "toolResult" in event ? "postToolUse" : "toolName" in event ? "preToolUse" : "userPromptSubmit";
  const name = stringAt(event, "hook_event_name") ?? ("sessionId" in event ? unnamed : "");
  const moment = MOMENTS.find(([names]) => names.test(name))?.[1];
  if (!moment) return undefined;
  const cwd = resolve(stringAt(event, "cwd") || (stringsAt(event, "workspace_roots")[0] ?? "."));
  const ids = ["session_id", "conversation_id", "sessionId"].map((key) => stringAt(event, key));
  const read: AgentEvent = {
    moment,
    isBatch: "tool_calls" in event,
    session: `${ids.find(Boolean) ?? ""} ${stringAt(event, "agent_id") ?? ""}`,
    cwd,
    files: [],
    isUnbounded: false,
    answerWith(note) {
      if ("sessionId" in event || "tool_result" in event) return { additionalContext: note };
      if ("conversation_id" in event) return { additional_context: note };
      return { hookSpecificOutput: { hookEventName: name, additionalContext: note } };
    },
  };
  const calls = Array.isArray(event.tool_calls) ? event.tool_calls.filter(isRecord) : [event];
  for (const call of moment === "prompt" ? [] : calls) addCall(read, call);
  return read;
}

function addCall(event: AgentEvent, call: JsonObject): void {
  const tool = stringAt(call, "tool_name") ?? stringAt(call, "toolName") ?? "";
  const given = call.tool_input ?? call.toolArgs;
  const input = typeof given === "string" ? parseObject(given) : given;
  const command = stringAt(input, "command");
  const path = ["file_path", "notebook_path", "path"].map((key) => stringAt(input, key)).find(Boolean);
  const named = (file = "") => ({ path: resolve(event.cwd, file) });
  const patched = tool === "apply_patch" ? [...(command ?? "").matchAll(PATCHED_FILE)] : [];
  if (patched.length > 0) event.files.push(...patched.map(([, file]) => named(file)));
  else if (path && FILE_TOOL.test(tool)) {
    const original = valueAt(call, "tool_response.originalFile");
    const earlier = typeof original === "string" ? Buffer.from(original).toString("base64") : undefined;
    const file = { ...named(path), earlier };
    if (!event.files.some((other) => other.path === file.path)) event.files.push(file);
  } else if (!READING_TOOL.test(tool) && !(command !== undefined && onlyReads(command))) {
    event.isUnbounded = true;
    if (command === undefined) return;
    event.spelled ??= [];
    const writers = commandsIn(command).filter(({ words }) => !onlyReads(words[0] ?? "") && words[0] !== "git");
    event.spelled.push(...writers.flatMap(({ words }) => words.slice(1).map((word) => named(word))));
  }
}
