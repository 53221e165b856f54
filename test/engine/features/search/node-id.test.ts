import { expect, test } from "vitest";
import { parseNodeId } from "../../../../src/engine/features/search/node-id.ts";
import { toolsOn } from "../../tools/shop.ts";

test.each([
  ["./src/a.ts:12:5", { path: "src/a.ts", line: 12, column: 5 }],
  ["C:\\app\\a.ts(12,5)", { path: "C:/app/a.ts", line: 12, column: 5 }],
  ["a.ts#L3-L9", { path: "a.ts", line: 3 }],
  ["t/test_a.py::TestA::test_f", { path: "t/test_a.py", name: "TestA.test_f" }],
  ["a.ts#Box.#lid", { path: "a.ts", name: "Box.#lid" }],
  ["`a::B::c()`", { name: "a.B.c" }],
])("%s is read first as %j", (typed, reading) => expect(parseNodeId(typed)[0]).toEqual(reading));

const project = toolsOn({
  "src/box.ts": [
    "// A box.",
    "export class Box {",
    "  open() {",
    "    return 1;",
    "  }",
    "}",
    "function left() {} function right() {}",
    "export function créer() {}",
    "export function cafe\u0301() {}",
    "export function twin(width: number) {}",
  ],
  "lib/größe.ts": "export function twin(label: string) {}\n",
  "settings.json": '{ "left": 1 }\n',
});
const idOf = async (node_id) => (await project("source_body", { node_id })).text.split(" ")[0];

test.each([
  ["src/box.ts:4", "src/box.ts#Box.open"],
  ["box.ts:6", "src/box.ts#Box"],
  ["./src/box.ts:7:30", "src/box.ts#right"],
  [`${project.root}/src/box.ts:7`, "src/box.ts#left"],
  ["src/box.ts:1", "src/box.ts"],
  ["./src/box.ts", "src/box.ts"],
  ["Box::open", "src/box.ts#Box.open"],
  ["box.Box.open()", "src/box.ts#Box.open"],
  ["./src/box.ts#Box::open", "src/box.ts#Box.open"],
  ["open()", "src/box.ts#Box.open"],
  ["left", "src/box.ts#left"],
  ["cre\u0301er", "src/box.ts#créer"],
  ["café", "src/box.ts#cafe\u0301"],
  ["lib/gro\u0308ße.ts#twin", "lib/größe.ts#twin"],
])("the node_id %s means %s", async (typed, id) => expect(await idOf(typed)).toBe(id));

test("an ambiguous name gets its candidates with their signatures", async () => {
  const { text, isError } = await project("callers", { node_id: "twin()" });
  expect(isError).toBe(true);
  expect(text).toMatch(/größe\.ts#twin .*label: string[\s\S]*box\.ts#twin .*width: number/);
});

test("a line past the end is refused with the file's length", async () => {
  expect(await project("callers", { node_id: "src/box.ts:99" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("1 to 10"),
  });
});
