import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { engineIn } from "../../../support/engine.ts";
import { everything, freshBuild } from "../../../support/fresh-build.ts";
import { scratch, writeFiles } from "../../../support/project.ts";

// Few names and few paths, so that random files often refer to each other, and shadow or replace each other.
const fn = fc.constantFrom("load", "save", "make");
const type = fc.constantFrom("Base", "Cache");
const method = fc.constantFrom("open", "close");

/** `code` is a template whose holes are arbitraries. */
const code = (pieces, ...holes) => fc.tuple(...holes).map((values) => String.raw({ raw: pieces }, ...values));

const from = fc.constantFrom("./a", "./b", "./c.js", "./lib", "../a", "@app/b");
const TYPESCRIPT = {
  paths: ["a.ts", "b.ts", "c.ts", "a.js", "lib.ts", "lib/index.ts", "lib/b.ts"],
  settings: {
    "tsconfig.json": ["./*", "./lib/*"].map((to) => JSON.stringify({ compilerOptions: { paths: { "@app/*": [to] } } })),
    ".gitignore": ["b.ts", "lib/", ""],
  },
  statement: fc.oneof(
    code`import { ${fn}, ${type} } from "${from}";`,
    code`import { ${fn} as alias } from "${from}"; alias().${method}();`,
    code`import * as all from "${from}"; all.${fn}().${method}();`,
    code`import main from "${from}"; main().${method}();`,
    code`export { ${fn} as ${fn} } from "${from}";`,
    code`export * from "${from}";`,
    code`export function ${fn}() { return ${fn}(); }`,
    code`export function ${fn}() { return new ${type}(); }`,
    code`export default function () { return new ${type}(); }`,
    code`export const ${fn} = () => ({ ${method}() {} });`,
    code`export class ${type} { ${method}() { this.${method}(); } }`,
    code`export class ${type} extends ${type} { ${method}() { super.${method}(); } }`,
    code`function use(value) { ${fn}().${method}(); value.${method}(); }`,
    code`const { ${fn} } = require("${from}"); ${fn}();`,
    code`module.exports = ${fc.oneof(code`require("${from}")`, code`{ ${fn}() { return new ${type}(); } }`)};`,
    code`export * as ${fn} from "${from}";`,
    code`import { ${fn} as space } from "${from}"; space.${fn}();`,
    code`declare module "${from}" { interface ${type} { ${method}(): void } }`,
    fc.constantFrom("// a comment", "function broken( {"),
  ),
};

const module = fc.constantFrom("a", "b", "lib", "lib.b", ".b");
const special = fc.constantFrom("__init__", "__call__", "__enter__", "__getitem__");
const PYTHON = {
  paths: ["a.py", "b.py", "lib.py", "lib/__init__.py", "lib/b.py", "src/a.py"],
  settings: { "data.json": ['{"load": 1}'], ".gitignore": ["b.py", ""] },
  statement: fc.oneof(
    code`from ${module} import ${fn}, ${type}`,
    code`from ${module} import *`,
    code`def ${fn}():\n    return ${fc.oneof(fn, type)}()`,
    code`class ${type}(${type}):\n    def ${method}(self):\n        self.${method}()`,
    code`def use(value):\n    ${fn}().${method}()\n    value.${method}()`,
    code`def ${fn}(value):\n    """:type value: ${type}"""\n    value.${method}()`,
    code`def ${fn}(value):\n    return value`,
    code`def caller():\n    ${fn}(${type}())`,
    code`from ${module} import ${fn} as ${fn}`,
    code`from ${module} import ${fn} as alias\nalias().${method}().${method}()`,
    code`import ${module} as all\nwith all.${fn}() as item:\n    item.${method}()\n    item[0].${method}()`,
    code`${fn} = ${fc.oneof(fn, type)}`,
    code`class ${type}:\n    def ${special}(self):\n        return ${type}()\n    def ${method}(self):\n        return self`,
    code`class ${type}:\n    def __init__(self):\n        self.${method} = ${fc.oneof(fn, type)}`,
    fc.constant("def __getattr__(name): ..."),
  ),
};

function scenarios({ paths, settings, statement }) {
  const path = fc.constantFrom(...paths);
  const lines = fc.array(statement, { minLength: 2, maxLength: 6 });
  const setting = fc.constantFrom(
    ...Object.entries(settings).flatMap(([name, texts]) => texts.map((text) => [name, text])),
  );
  const edit = fc.oneof(
    {
      weight: 5,
      arbitrary: fc.tuple(fc.constant("splice"), path, fc.nat(5), fc.nat(1), fc.array(statement, { maxLength: 1 })),
    },
    fc.tuple(fc.constant("write"), path, lines),
    fc.tuple(fc.constant("rename"), path, path),
    fc.tuple(fc.constant("remove"), path),
    setting.map(([name, text]) => ["write", name, [text]]),
  );
  // Edits pile up between two looks at the graph, and may be indexed without being linked.
  const step = fc.tuple(edit, fc.constantFrom("graph", "graph", "graph", "status", "nothing"));
  return fc.tuple(fc.dictionary(path, lines, { minKeys: 3 }), fc.array(step, { minLength: 6, maxLength: 12 }));
}

function editorOf(root, files) {
  const write = (path, lines) => {
    files[path] = lines;
    writeFiles(root, { [path]: lines });
  };
  return {
    write,
    splice: (path, at, removed, added) => write(path, (files[path] ?? []).toSpliced(at, removed, ...added)),
    remove(path) {
      rmSync(join(root, path), { force: true });
      files[path] = [];
    },
    rename(path, to) {
      if (!existsSync(join(root, path)) || path === to) return;
      mkdirSync(dirname(join(root, to)), { recursive: true });
      renameSync(join(root, path), join(root, to));
      [files[to], files[path]] = [files[path], []];
    },
  };
}

const RUNS = Number(process.env.PROPERTY_RUNS ?? 15);

test.each([
  ["TypeScript", TYPESCRIPT],
  ["Python", PYTHON],
])(
  "after any edits to %s, the updated graph equals a fresh build",
  async (_, language) => {
    let callsBetweenFiles = 0;
    const property = fc.asyncProperty(scenarios(language), async ([files, steps]) => {
      const { root, inspect, tool } = engineIn(writeFiles(scratch(), files));
      const editor = editorOf(root, { ...files });
      await inspect(everything);
      for (const [[action, ...details], look] of steps) {
        editor[action](...details);
        if (look === "status") await tool("status");
        if (look !== "graph") continue;
        const updated = await inspect(everything);
        expect(updated).toEqual(await freshBuild(root));
        const calls = updated.exported.edges.filter(({ relation }) => relation === "calls");
        callsBetweenFiles += calls.filter(({ source, target }) => source.split("#")[0] !== target.split("#")[0]).length;
      }
    });
    await fc.assert(property, { seed: 20, numRuns: RUNS });
    expect(callsBetweenFiles).toBeGreaterThan(RUNS);
  },
  RUNS * 10_000,
);
