/** The time from a change in Django to a fresh `impact` answer, as medians of five.   tsx bench/relink.ts */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { product } from "./lib/engines.ts";
import { timed, warmMedian } from "./lib/measure.ts";
import { oneDecimal, script } from "./lib/script.ts";
import { openSession } from "./lib/session.ts";
import { checkOut } from "./lib/sources.ts";
import { ADDED_NAMES } from "./lib/workload.ts";

await script("relink", async () => {
  const root = checkOut("pip", "django==5.1.4");
  const session = openSession(product(), root);
  const ask = () => timed(() => session.call("tracedecay_impact", { node_id: "django/shortcuts.py#redirect" }));

  function insertAfter(path: string, anchor: string, text: string): void {
    const file = join(root, "django", path);
    const source = readFileSync(file, "utf8");
    if (!source.includes(anchor)) throw new Error(`${path} does not hold ${anchor}`);
    writeFileSync(file, source.replace(anchor, anchor + text));
  }

  const changes: Record<string, (name: string) => void> = {
    "a function": (name) => insertAfter("utils/text.py", "import re\n", `def ${name}(): pass\n`),
    "a method": (name) => insertAfter("db/models/query.py", "(AltersData):\n", `    def ${name}(self): pass\n`),
    "a parameter": (name) => insertAfter("shortcuts.py", "def redirect(to, ", `${name}=None, `),
    "a file": (name) => writeFileSync(join(root, `django/${name}_file.py`), `def ${name}(): pass\n`),
    "a base of QuerySet": (name) => insertAfter("db/models/query.py", "class QuerySet(", `${name}Base, `),
  };
  try {
    const cold = await ask();
    for (const [what, change] of Object.entries(changes)) {
      const milliseconds = await warmMedian(ADDED_NAMES, (name) => {
        change(name);
        return ask();
      });
      console.log(`adding ${what}: ${Math.round(milliseconds)} ms`);
    }
    return { ok: true, summary: `cold index ${oneDecimal(cold / 1000)} s; no target` };
  } finally {
    session.close();
  }
});
