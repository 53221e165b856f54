import { expect, test } from "vitest";
import { escapeControls } from "../../../src/workspace/escape-controls.ts";
import { engineAt, repository } from "../../support/project.ts";

test.each([
  ["a colour", "\x1b[31m", "\\u001b[31m"],
  ["a reset and a bell", "\x1bc\x07", "\\u001bc\\u0007"],
  ["a one-byte introducer", "\x9b2J", "\\u009b2J"],
  ["overwriting", "a\rb\b\x7f", "a\\u000db\\u0008\\u007f"],
  ["reordering", "\u202eabc", "\\u202eabc"],
  ["ordinary text", "é\t寻\r\n👩‍💻\n", "é\t寻\r\n👩‍💻\n"],
])("%s", (_, text, shown) => expect(escapeControls(text)).toBe(shown));

test("no control from a file reaches a pipe, and JSON keeps its value", () => {
  const line = 'export const banner = "\x1b[2J\x9b1m";';
  const { run } = engineAt(repository({ "ban\x1b[1m.ts": [line] }));
  const grep = ["tool", "grep", "--pattern", "banner"];
  const runs = [run(grep), run([...grep, "--json"]), run(["tool", "source_body", "--node-id", "bannr"])];
  for (const { stdout, stderr } of runs) expect(stdout + stderr).not.toMatch(/(?!\n)\p{Cc}/u);
  expect(runs[0].stdout).toContain("\\u001b[2J\\u009b1m");
  expect(JSON.parse(runs[1].stdout).content[0].text).toContain(line);
});
