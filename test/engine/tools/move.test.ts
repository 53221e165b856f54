import { expect, test } from "vitest";
import { editorIn, filesIn } from "../../support/edits.ts";
import { engineIn } from "../../support/engine.ts";
import { repository } from "../../support/project.ts";

const FILES = {
  "ts/pool.ts": `import { join, sep } from 'node:path'
import * as log from './log.js'

const LIMIT = 4
export interface Slot { id: number }

/** Takes one. */
export function take(sep: string): Slot {
  log.note(join(sep))
  return { id: LIMIT }
}

export const size = () => LIMIT + sep.length
export const twice = () => size() * 2
export let count = 0
export const bump = () => count++
export const here = () => import.meta.url
`,
  "ts/log.ts": "export const note = (_: string) => {};\n",
  "ts/use.ts": "import {\r\n  size,\r\n  take as grab,\r\n} from './pool.js';\r\ngrab(String(size()));\r\n",
  "ts/index.ts": 'export * from "./pool.js";\n',
  "ts/deep/slots.ts": "export const LIMIT = 9;\n",
  "js/a.js": "export function one() {}\nexport function two() {\n  one();\n}\n",
  "js/b.js": 'import { one } from "./a.js";\n\nexport const three = one();\n',
  "js/old.js": "module.exports = {};\n",
  "shop/__init__.py": "from . import rules\nfrom .cart import total\n",
  "shop/cart.py": `"""Carts."""
from __future__ import annotations
import math
from .tax import RATE, Rule


# Rounds up.
def total(rule: "Rule", unit=1):
    return math.ceil(RATE * unit)


def empty():
    return RATE
`,
  "shop/tax.py": "RATE = 2\nclass Rule: pass\n",
  "shop/rules.py": "from . import tax\nfrom .tax import (\n    Rule,\n)\n",
  "shop/sums.py": '"""Sums."""\n\nif __name__ == "__main__":\n    pass\n',
  "main.py": 'def run():\n    from shop.cart import empty, total\n    total(empty())\nMOCKED = "shop.cart.total"\n',
  "a.go": "package a\nfunc Far() {}\n",
};
const { root, tool, preview, apply } = editorIn(engineIn(repository(FILES)));

/** The files that differ after the move, which is then rolled back. */
async function move(symbol, dest_file, update_references = true) {
  const { data, text } = await apply("move_symbol", { symbol, dest_file, update_references });
  const changed = Object.entries(filesIn(root)).filter(([path, text]) => FILES[path] !== text);
  await tool("source_edit_rollback", data.rollback);
  expect(filesIn(root)).toEqual(FILES);
  return { files: Object.fromEntries(changed), possible: data.possible, text };
}

test("TypeScript: to a new file, with what it needs, its importers and a barrel", async () => {
  expect((await move("take", "ts/deep/take.ts")).files).toEqual({
    "ts/deep/take.ts": `import { type Slot, LIMIT } from '../pool.js'
import * as log from '../log.js'
import { join } from 'node:path'

/** Takes one. */
export function take(sep: string): Slot {
  log.note(join(sep))
  return { id: LIMIT }
}
`,
    "ts/pool.ts": FILES["ts/pool.ts"]
      .replace(/join, |import \* .*\n|\/\*\* Takes[\s\S]*?\n\}\n\n/g, "")
      .replace("const LIMIT", "export $&"),
    "ts/use.ts":
      "import {\r\n  size,\r\n} from './pool.js';\r\nimport { take as grab } from './deep/take.js';\r\ngrab(String(size()));\r\n",
    "ts/index.ts": 'export * from "./pool.js";\nexport { take } from "./deep/take.js";\n',
  });
});

test("without update_references the old file passes the name on", async () => {
  expect((await move("note", "ts/deep/slots.ts", false)).files).toEqual({
    "ts/log.ts": 'export { note } from "./deep/slots.js";\n',
    "ts/deep/slots.ts": "export const LIMIT = 9;\n\nexport const note = (_: string) => {};\n",
  });
});

test("JavaScript: into a file that used it, above that use", async () => {
  expect((await move("one", "js/b.js")).files).toEqual({
    "js/a.js": 'import { one } from "./b.js";\n\nexport function two() {\n  one();\n}\n',
    "js/b.js": "\nexport function one() {}\n\nexport const three = one();\n",
  });
});

test("Python: relative, absolute and nested imports follow, and a string is listed", async () => {
  const { files, possible, text } = await move("shop/cart.py#total", "shop/sums.py");
  expect(possible).toEqual([{ file: "main.py", line: 4, reason: "It names shop/cart.py as the place of total." }]);
  expect(text).toContain("shop/cart.py still passes total on, since a string names it there.");
  expect(files).toEqual({
    "shop/__init__.py": "from . import rules\nfrom .sums import total\n",
    "shop/cart.py":
      '"""Carts."""\nfrom __future__ import annotations\nfrom .tax import RATE\nfrom .sums import total\n\n\ndef empty():\n    return RATE\n',
    "shop/sums.py": `"""Sums."""
from __future__ import annotations
from .tax import Rule, RATE
import math

# Rounds up.
def total(rule: "Rule", unit=1):
    return math.ceil(RATE * unit)


if __name__ == "__main__":
    pass
`,
    "main.py": FILES["main.py"].replace(", total\n", "\n    from shop.sums import total\n"),
  });
});

test("Python: a name joins an import of its module, and a package's submodule is no cycle", async () => {
  expect((await move("shop/cart.py#empty", "shop/rules.py")).files["shop/rules.py"]).toBe(
    "from . import tax\nfrom .tax import (\n    Rule,\n    RATE,\n)\n\n\ndef empty():\n    return RATE\n",
  );
});

test.each([
  ["take", "ts/deep/slots.ts", 'uses "LIMIT", which means something else'],
  ["ts/pool.ts#LIMIT", "ts/deep/slots.ts", 'already has a "LIMIT"'],
  ["size", "ts/new.ts", "closes a cycle"],
  ["count", "ts/new.ts", "is assigned by other code"],
  ["bump", "ts/new.ts", "assigns a variable"],
  ["here", "ts/new.ts", "depends on where its file is"],
  ["Slot.id", "ts/new.ts", "not at the top level"],
  ["take", "js/b.js", "cannot hold"],
  ["take", "ts/pool.ts", "is already in"],
  ["take", "../out.ts", "outside the project"],
  ["one", "js/old.js", "CommonJS"],
  ["Far", "b.go", "does not apply to go"],
])("refuses to move %s to %s", async (symbol, dest_file, reason) => {
  const { isError, text } = await preview("move_symbol", { symbol, dest_file, update_references: true });
  expect([isError, text]).toEqual([true, expect.stringContaining(reason)]);
});
