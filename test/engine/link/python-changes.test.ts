import { expect, onTestFinished, test, vi } from "vitest";
import { LinkTable } from "../../../src/engine/store/link-table.ts";
import { engineIn } from "../../support/engine.ts";
import { repository, writeFiles } from "../../support/project.ts";

const DOORS = "class Door:\n    def open(self): ...\nclass Gate:\n    def open(self): ...\n";
const house = (members) => `from doors import Door, Gate\nclass House:\n    def paint(self): ...\n${members}`;
const FILES = {
  "doors.py": DOORS,
  "house.py": house("    def __getitem__(self, side):\n        return Door()\n"),
  "build.py": "from house import House\ndef build():\n    return House()\n",
  "visit.py": "from build import build\nbuild()[0].open()\n",
  "other.py": "def unrelated(thing):\n    thing.lock()\n",
};

/** The files that `change` has linked again. The graph must equal a fresh build's. */
async function relinkedBy(change, files = FILES) {
  const root = repository(files);
  const { graph } = engineIn(root);
  await graph();
  const put = vi.spyOn(LinkTable.prototype, "put");
  onTestFinished(() => put.mockRestore());
  writeFiles(root, change);
  const updated = await graph();
  const paths = put.mock.calls.map(([{ path }]) => path);
  expect(updated).toEqual(await engineIn(repository({ ...files, ...change })).graph());
  return paths;
}

test("a new function links only its own file", async () => {
  expect(await relinkedBy({ "doors.py": `def oil(): ...\n${DOORS}` })).toEqual(["doors.py"]);
});

test("a new method also links the files that may call it", async () => {
  const added = { "house.py": `${FILES["house.py"]}    def lock(self): ...\n` };
  expect(await relinkedBy(added)).toEqual(["house.py", "other.py"]);
});

test("a new file links itself and the files that spell its name", async () => {
  const files = { ...FILES, "main.py": "import tools\ntools.oil()\n" };
  expect(await relinkedBy({ "tools.py": "def oil(): ...\n" }, files)).toEqual(["main.py", "tools.py"]);
});

test.each(["tools/oil.py", "__init__.py", "setup.py"])(
  "%s changes where imports lead, and links everything",
  async (path) => {
    expect(await relinkedBy({ [path]: "" })).toHaveLength(6);
  },
);

test("a special method reaches files that spell neither it nor its class", async () => {
  const changed = { "house.py": house("    def __getitem__(self, side):\n        return Gate()\n") };
  expect(await relinkedBy(changed)).toEqual(["build.py", "house.py", "visit.py"]);
});

test("a file whose names share too much to describe one by one links everything", async () => {
  const count = 200;
  const chain = Array.from({ length: count }, (_, n) => `    v${n + 1} = v${n}.next\n`).join("");
  const tangled = `class Chain:\n    v0 = 0\n${chain}`;
  const files = { ...FILES, "chain.py": tangled };
  expect(await relinkedBy({ "chain.py": `${tangled}def oil(): ...\n` }, files)).toHaveLength(6);
});
