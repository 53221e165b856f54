import { devNull } from "node:os";
import { expect, test, vi } from "vitest";
import { listGitFiles } from "../../src/workspace/git-files.ts";
import { repository } from "../support/project.ts";

test("git's refusal of another user's repository is named as such", async () => {
  const root = repository({ "a.ts": "" });
  vi.stubEnv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
  vi.stubEnv("GIT_CONFIG_GLOBAL", devNull);
  vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
  const heard = [];
  expect(await listGitFiles(root, [], new AbortController().signal, (text) => heard.push(text))).toBeUndefined();
  expect(heard).toEqual([expect.stringMatching(/another user owns it.*safe\.directory/)]);
});
