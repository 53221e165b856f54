import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Engine } from "../../../src/engine/api/engine.ts";
import { askDraft, earlyAndSettledCalls } from "../../support/early.ts";
import { engineIn } from "../../support/engine.ts";
import { filesOf } from "../../support/fixture.ts";
import { engineAt, scratch, writeFiles } from "../../support/project.ts";
import { SAMPLES } from "../../support/samples.ts";
import { chainOfFiles } from "../../support/session.ts";

/** In each, `warm` is called from files that never spell its name. */
const HANDED_ON = {
  typescript: `
    //- oven.ts
    export function warm() {}
    export default function cool() {}
    //- index.ts
    export {
      warm as heat,
    } from "./oven";
    export { default } from "./oven";
    //- bake.ts
    import chill, { heat as fire } from "./index";
    export const kitchen = { hook: fire };
    export function bake() {
      fire();
      chill();
    }
    //- legacy.js
    const { heat: roast } = require("./index");
    function dinner() { roast(); }
    //- serve.ts
    import { kitchen } from "./bake";
    export function serve() { kitchen.hook(); }`,
  vue: `
    //- oven.ts
    export function warm() {}
    //- parts.ts
    export { warm as HeatLamp, warm as heat } from "./oven";
    //- kitchen.vue
    <script setup>
    import * as parts from "./parts";
    import { heat as fire } from "./parts";
    const bake = () => fire();
    </script>
    <template><button @click="fire()">{{ parts.heat() }}</button></template>
    //- counter.vue
    <script setup>
    import { HeatLamp } from "./parts";
    </script>
    <template>
      <heat-lamp />
    </template>`,
  python: `
    //- oven.py
    def warm(): ...
    def pick():
        chosen = warm
        return chosen
    //- kitchen/__init__.py
    from oven import (
        warm as heat,
    )
    default = heat
    //- bake.py
    from kitchen import heat as fire, default
    def bake():
        fire()
        default()
    //- serve.py
    from oven import pick
    def serve():
        step = pick()
        step()`,
  go: `
    //- oven.go
    package kitchen
    type Stove struct{ light func() }
    var hook func() = warm
    func warm() {}
    func New() *Stove { return &Stove{light: warm} }
    //- bake.go
    package kitchen
    func bake(s *Stove) {
      s.light()
      hook()
    }`,
};

const projectOf = (files) => writeFiles(scratch(), files);

test.each(Object.entries(HANDED_ON))("an early answer follows a function under other names: %s", async (_, fixture) => {
  const { early, settled } = await earlyAndSettledCalls(projectOf(filesOf(fixture)));
  expect(early).toEqual(settled);
  const [, callers] = Object.entries(early).find(([key]) => /^callers oven\.\w+#warm$/.test(key));
  expect(callers.flat().join()).toContain("#bake");
});

test.each(Object.entries(SAMPLES))("early calls equal settled ones, also after edits: %s", async (_, files) => {
  const lines = Object.entries(files).flatMap(([path, text]) => text.split("\n").map((_, at) => [path, at]));
  const words = Object.values(files)
    .join()
    .match(/\b(open|shut|build|spare)\b/gi);
  const word = fc.constantFrom(...words);
  const edits = fc.sample(fc.tuple(fc.constantFrom(...lines), word, word), { seed: 26, numRuns: 1 });
  const edited = edits.map(([[path, at], from, to]) => ({
    ...files,
    [path]: files[path].split("\n").toSpliced(at, 1).join("\n").replace(from, to),
  }));
  for (const version of [files, ...edited]) {
    const { early, settled } = await earlyAndSettledCalls(projectOf(version));
    expect(early).toEqual(settled);
    if (version === files) expect(Object.values(early).flat(2)).not.toEqual([]);
  }
});

test("a draft parses only what it needs, and leaves a common name to the index", async () => {
  const root = projectOf(chainOfFiles(30));
  const known = new Map();
  const { text } = await askDraft(root, "callers", { node_id: "step7" }, { known });
  expect(text).toContain("step6.ts#step6 at L2");
  expect(text).toContain("uses by URL, template or key may be missing");
  expect([...known.keys()].map((key) => key.split(" ")[1]).sort()).toEqual(["step6.ts", "step7.ts", "step8.ts"]);
  const budget = (bytes) => bytes / 2;
  expect(await askDraft(root, "callers", { node_id: "step7.ts#helper0" }, { budget })).toBeUndefined();
});

test("each tool answers before the index, which then goes on by itself", async () => {
  const root = projectOf({
    ...chainOfFiles(210),
    "oven.ts": "/** Heats the stone. */\nexport function warmOven() {}\n",
  });
  const calls = [
    ["context", { task: "heat the stone of the oven" }, (data) => data.symbols[0].id],
    ["search", { query: "warm oven" }, (data) => data.results[0].id],
    ["find_exact_symbol", { name: "step7" }, (data) => data.matches],
    ["source_body", { node_id: "step7" }, (data) => data.body],
    ["callers", { node_id: "step7" }, (data) => data.items],
    ["callees", { node_id: "step7" }, (data) => data.items],
  ];
  const engine = new Engine();
  const { tool } = engineIn(root, { engine });
  const ask = () => Promise.all(calls.map(async ([name, args]) => (await tool(name, args)).data));
  const early = await ask();
  expect(early.map((data) => data.early)).toEqual([true, true, undefined, undefined, true, true]);
  await vi.waitFor(async () => expect((await tool("callers", { node_id: "step7" })).data.early).toBeUndefined(), {
    timeout: 60_000,
    interval: 500,
  });
  const settled = await ask();
  engine.close();
  const essence = (answers) => answers.map((data, at) => calls[at][2](data));
  expect(essence(early)).toEqual(essence(settled));
});

test("the command line answers early, and leaves the index to be built behind it", async () => {
  const { tool } = engineAt(projectOf(chainOfFiles(210)));
  const callers = () => tool("callers", { node_id: "step7" }).data;
  expect(callers()).toMatchObject({ early: true, total: 1 });
  await vi.waitFor(() => expect(callers().early).toBeUndefined(), { timeout: 60_000, interval: 1000 });
});
