import { expect, test } from "vitest";
import { engineAt, writeFiles } from "../../../support/project.ts";
import { popular, toolsOn } from "../shop.ts";

const MAX_ANSWER = 12_000;
const project = toolsOn(popular(300));
const plain = (cursor) => ({ cursor });
const inMeta = (cursor) => ({ meta: { cursor, projection: "evidence", order: "source_position" } });

test.each([
  ["callers", { node_id: "log" }, "items", inMeta, 300],
  ["impact", { node_id: "log" }, "nodes", plain, 300],
  ["grep", { pattern: "log\\(\\);", max_results: 1000 }, "results", plain, 300],
  ["search", { query: "incoming request", limit: 70 }, "results", plain, 200],
])("%s gives every result once, in pages that keep the budget", async (tool, args, key, withCursor, total) => {
  const seen = [];
  let cursor = null;
  do {
    const { text, data } = await project(tool, { ...args, ...(cursor && withCursor(cursor)) });
    cursor = data.next_cursor;
    expect(text.length).toBeLessThan(MAX_ANSWER);
    expect(text).toContain(cursor ? `"${cursor}"` : `-${total} of ${total}`);
    seen.push(...data[key].map((item) => JSON.stringify(item)));
  } while (cursor);
  expect([seen.length, new Set(seen).size]).toEqual([total, total]);
});

test("a cursor works in another process", async () => {
  const { next_cursor: cursor } = (await project("impact", { node_id: "log" })).data;
  const args = { node_id: "log", cursor };
  expect(engineAt(project.root).tool("impact", args).data).toEqual((await project("impact", args)).data);
});

test("a cursor is refused with other arguments, in another project, and after a change", async () => {
  const own = toolsOn(popular(300));
  const { next_cursor: cursor } = (await own("impact", { node_id: "log" })).data;
  const codeOf = async (tool, args) => (await tool("impact", { node_id: "log", cursor, ...args })).data.problem?.code;
  expect(await codeOf(own, { max_depth: 1 })).toBe("cursor_foreign");
  expect(await codeOf(own, { cursor: "nonsense" })).toBe("cursor_foreign");
  expect(await codeOf(project)).toBe("cursor_foreign");
  writeFiles(own.root, { "new.ts": "export const added = 1;\n" });
  expect(await codeOf(own)).toBe("cursor_stale");
});

test("a grep cursor is refused after a change to a file that is not source", async () => {
  const own = toolsOn({ "notes.txt": "a\na\na\n" });
  const args = { pattern: "a", max_results: 1 };
  const { next_cursor: cursor } = (await own("grep", args)).data;
  writeFiles(own.root, { "notes.txt": "b\na\na\n" });
  expect((await own("grep", { ...args, cursor })).data.problem.code).toBe("cursor_stale");
});

test("a long body is cut after a line, and retrieve gives the rest in that project only", async () => {
  const lines = ["function long() {", ...Array.from({ length: 2000 }, (_, index) => `  step(${index});`), "}"];
  const own = toolsOn({ "long.ts": lines });
  const { text, data } = await own("source_body", { node_id: "long" });
  expect(text.length).toBeLessThan(MAX_ANSWER);
  const args = JSON.parse(/tracedecay_retrieve (\{.*\})/.exec(text)[1]);
  expect(args.handle).toBe(data.handle);

  let whole = text.slice(0, text.lastIndexOf("\n") + 1);
  for (let { offset } = args; offset !== null; ) {
    const page = (await own("retrieve", { ...args, offset })).data;
    whole += page.content;
    offset = page.next_offset;
  }
  expect(whole.split("\n").slice(1)).toEqual(lines);
  expect(await project("retrieve", args)).toMatchObject({
    isError: true,
    text: expect.stringContaining("Run the original query"),
  });
});
