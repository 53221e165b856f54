import { expect, test } from "vitest";
import { FERRY, NEEDS_RATE, PASSES_RATE } from "../../support/ferry.ts";
import { engineAt, git, replaceIn, repository, scratch, writeFiles } from "../../support/project.ts";

const FOUND = "trip.ts:2: error: fare needs `rate`, which these calls lack";

function checking(root, GITHUB_ACTIONS = "") {
  const { run, env } = engineAt(root);
  env.GITHUB_ACTIONS = GITHUB_ACTIONS;
  return (...args) => run(["check", ...args]);
}

test("check exits 1 for a certain break of the staged work or the branch, 0 for none, and 2 with no base", () => {
  const root = repository(FERRY);
  const check = checking(root);
  git(root, "branch", "-M", "main");
  git(root, "switch", "-c", "rate");
  replaceIn(root, NEEDS_RATE);
  git(root, "add", "-A");
  replaceIn(root, PASSES_RATE);
  expect(check("--staged")).toMatchObject({ status: 1, stdout: expect.stringContaining(FOUND) });
  expect(check()).toMatchObject({ status: 0, stdout: expect.stringContaining("No break was found") });
  git(root, "commit", "-m", "rate");
  git(root, "restore", ".");
  const { status, stdout } = check("main", "--json");
  expect([status, JSON.parse(stdout).breaking]).toMatchObject([1, [{ id: "fare.ts#fare", certain: true }]]);
  expect(check("trunk")).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining('no commit "trunk"') });
  expect(checking(writeFiles(scratch(), FERRY))().status).toBe(2);
});

test.skipIf(process.platform === "win32")("on GitHub Actions it annotates, and a file's name gives no command", () => {
  const name = "::error a,b%0A\n::add-mask::##[error].ts";
  const root = repository({ ...FERRY, [name]: FERRY["trip.ts"] });
  replaceIn(root, NEEDS_RATE);
  const lines = checking(root, "true")("HEAD").stdout.trimEnd().split("\n");
  const token = lines[0].replace("::stop-commands::", "");
  const told = ",line=2,title=pi-tracedecay::fare needs `rate`, which these calls lack";
  expect(lines).toContain(FOUND);
  expect(lines.slice(lines.indexOf(`::${token}::`) + 1)).toEqual([
    `::error file=%3A%3Aerror a%2Cb%250A%0A%3A%3Aadd-mask%3A%3A##[error].ts${told}`,
    `::error file=trip.ts${told}`,
  ]);
});
