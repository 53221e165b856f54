import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { engineAt, scratch, writeFiles } from "../../support/project.ts";
import { chainOfFiles, startSession } from "../../support/session.ts";

const projectWith = (files) => engineAt(writeFiles(scratch(), files));
const find = (name, fields) => ({ tool: "tracedecay_find_exact_symbol", args: { name }, ...fields });
const filesOf = (document) => document.structuredContent.matches.map((match) => match.file);

test("serves pipelined requests in order, whatever fails among them", async () => {
  const { child, request, replies } = startSession(projectWith({ "a.ts": "function first() {}" }));
  child.stdin.write("not json\n");
  const requests = [{ tool: "nope" }, { cwd: "/missing" }, { exclude: "x" }, find("a\u2028b"), find("first")];
  const documents = await Promise.all(requests.map(request));
  const codes = documents.slice(0, 3).map((document) => document.structuredContent.problem.code);
  expect(codes).toEqual(["unknown_tool", "project_not_found", "malformed_request"]);
  expect(filesOf(documents.at(-1))).toEqual(["a.ts"]);
  expect(replies.filter((reply) => reply.document).map((reply) => reply.id)).toEqual([-1, 1, 2, 3, 4, 5]);
});

test("sees a change at once when asked to rescan, and within a second when not", async () => {
  const project = projectWith({ "a.ts": "" });
  const { request } = startSession(project);
  await request();
  writeFiles(project.root, { "b.ts": "function second() {}" });
  expect(filesOf(await request(find("second")))).toEqual(["b.ts"]);
  writeFiles(project.root, { "c.ts": "function third() {}" });
  await sleep(1050);
  expect(filesOf(await request(find("third", { rescan: false })))).toEqual(["c.ts"]);
});

test("keeps more projects apart than it holds open", async () => {
  const { request } = startSession(projectWith({}));
  const roots = [0, 1, 2, 3, 4, 5].map((index) => writeFiles(scratch(), { [`p${index}.ts`]: "function same() {}" }));
  for (const [index, cwd] of [...roots.entries(), ...roots.entries()]) {
    expect(filesOf(await request(find("same", { cwd })))).toEqual([`p${index}.ts`]);
  }
});

test("a shell run without the exclude list shares the index and misleads neither side", async () => {
  const project = projectWith({ "a.ts": "function same() {}", "gen/b.ts": "function same() {}" });
  const { request } = startSession(project);
  const search = { tool: "tracedecay_search", args: { query: "same" }, exclude: ["gen/"], rescan: false };
  const before = await request(search);
  expect(before.content[0].text).not.toContain("gen/b.ts");
  expect(project.tool("find_exact_symbol", { name: "same" }).data.matches).toHaveLength(2);
  expect(await request(search)).toEqual(before);
});

test("reports progress, and ends in the middle of indexing when stdin closes", async () => {
  const { child, request, waitFor, replies, exit } = startSession(projectWith(chainOfFiles(2000)));
  request();
  expect((await waitFor((reply) => reply.progress)).progress).toMatchObject({ phase: "parsing", total: 2000 });
  child.stdin.end();
  expect(await exit).toEqual([0, null]);
  expect(replies.filter((reply) => reply.document)).toEqual([]);
});

test("ends when nobody reads its answers", async () => {
  const { child, request, exit } = startSession(projectWith({}));
  child.stdout.destroy();
  request();
  expect(await exit).toEqual([0, null]);
});

test("tools that need no links answer during a cold index, and a cancelled index goes on later", async () => {
  const { child, request, waitFor, replies } = startSession(projectWith(chainOfFiles(2000)));
  const indexing = request();
  await waitFor((reply) => reply.progress);
  const ask = async (tool, args) => (await request({ tool, args, rescan: false })).structuredContent;
  expect((await ask("source_outline", { file: "step7.ts" })).symbols[0].id).toBe("step7.ts#step7");
  expect((await ask("files", { pattern: "step199*" })).count).toBe(11);
  const { results } = await ask("grep", { pattern: "function step77\\(" });
  expect(results).toMatchObject([{ file: "step77.ts", node_id: "step77.ts#step77" }]);
  expect(replies.filter((reply) => reply.id === 1 && reply.document)).toEqual([]);

  const queued = request(find("step1"));
  child.stdin.write('{"cancel":5}\n{"cancel":1}\n');
  for (const stopped of [queued, indexing]) expect((await stopped).structuredContent.problem.code).toBe("cancelled");
  const { files, parsed } = (await request()).structuredContent;
  expect([files, parsed < 2000]).toEqual([2000, true]);
});
