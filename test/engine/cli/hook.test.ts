import { expect, test } from "vitest";
import { agentEventOf } from "../../../src/engine/cli/hook/agent-event.ts";
import { FERRY, HARMLESS, NEEDS_RATE, NEEDS_ZONE, PASSES_RATE, RATE_NOTE, ZONE_NOTE } from "../../support/ferry.ts";
import { engineAt, replaceIn, repository, scratch } from "../../support/project.ts";

const edit = (file_path) => ({ tool_name: "Edit", tool_input: { file_path } });
const bash = (command) => ({ tool_name: "Bash", tool_input: { command } });

function agentIn(root) {
  const { run } = engineAt(root);
  return (hook_event_name, fields) => {
    const { status, stdout, stderr } = run(
      ["hook"],
      JSON.stringify({ hook_event_name, session_id: "a", cwd: root, ...fields }),
    );
    expect([status, stderr]).toEqual([0, ""]);
    return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
  };
}

test("with hooks before the calls and after the batch, a message is judged as a whole, and told once", () => {
  const root = repository(FERRY);
  const fire = agentIn(root);
  fire("PostToolUse", edit("clock.ts"));
  replaceIn(root, ["board.ts", "{ now }", "{ now, never }"]);
  fire("PreToolUse", bash("./bump"));
  for (const each of [NEEDS_ZONE, NEEDS_RATE]) replaceIn(root, each);
  fire("PreToolUse", edit("trip.ts"));
  replaceIn(root, PASSES_RATE);
  expect(fire("PostToolBatch", { tool_calls: [bash("./bump"), edit("trip.ts")] })).toBe(ZONE_NOTE);
  replaceIn(root, HARMLESS);
  replaceIn(root, ["trip.ts", "{ fare }", "{ fare, users }"]);
  expect(fire("PostToolBatch", { tool_calls: [edit("clock.ts"), { tool_name: "ExitPlanMode" }] })).toBe("");
});

test("with only a hook after the call, a session's first command answers for the files that it names", () => {
  const root = repository(FERRY);
  for (const each of [NEEDS_ZONE, NEEDS_RATE]) replaceIn(root, each);
  expect(agentIn(root)("PostToolUse", bash("cat clock.ts && sed -i s/a/b/ fare.ts"))).toBe(RATE_NOTE);
});

test("it is silent outside git, and bad input never gives the code that blocks a call", () => {
  const root = scratch();
  expect(agentIn(root)("PostToolUse", edit("a.ts"))).toBe("");
  expect(engineAt(root).run(["hook", "--now"], "{")).toMatchObject({ status: 1, stdout: "" });
});

const nested = (hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext: "note" } });
const patch = "*** Begin Patch\n*** Update File: a.ts\n@@\n-a\n+b\n*** End Patch";

test.each([
  [
    "Codex",
    { hook_event_name: "PostToolUse", tool_name: "apply_patch", tool_input: { command: patch } },
    nested("PostToolUse"),
  ],
  [
    "Gemini CLI",
    { hook_event_name: "AfterTool", tool_name: "replace", tool_input: { file_path: "a.ts" } },
    nested("AfterTool"),
  ],
  [
    "Cursor",
    { hook_event_name: "postToolUse", conversation_id: "c", cwd: "", workspace_roots: ["/p"], ...edit("a.ts") },
    { additional_context: "note" },
  ],
  [
    "Copilot CLI",
    { sessionId: "s", toolName: "edit", toolArgs: '{"path":"a.ts"}', toolResult: {} },
    { additionalContext: "note" },
  ],
])("the event and the answer of %s", (_agent, event, answer) => {
  const read = agentEventOf({ cwd: "/p", ...event });
  expect(read).toMatchObject({
    moment: "after",
    isUnbounded: false,
    files: [{ path: expect.stringMatching(/p.a\.ts$/) }],
  });
  expect(read.answerWith("note")).toEqual(answer);
});
