import { spawnSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT, scratch, writeFiles } from "../support/project.ts";

const START = `import "./bin/prepare-process.mjs";
const { forkModule } = await import("./src/process/own-code.ts");
const module = new URL("./src/child.ts", import.meta.url);
forkModule(module, { nodeFlags: ["--liftoff-only"] }).on("message", (word) => console.log(word));`;

const childSaying = (word) => `const word: string = "${word}";
process.send?.(word, () => process.exit());`;

test.each([
  ["with", ""],
  ["without", "--no-experimental-strip-types"],
])("under node_modules, %s type stripping, a child runs the current source", (_, NODE_OPTIONS) => {
  const root = join(scratch("a b"), "node_modules/pi-tracedecay");
  for (const part of ["package.json", "bin", "src/process", "src/workspace"])
    cpSync(join(PACKAGE_ROOT, part), join(root, part), { recursive: true });
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(root, "node_modules"));
  for (const word of ["old", "new"]) {
    writeFiles(root, { "start.mjs": START, "src/child.ts": childSaying(word) });
    const run = spawnSync(process.execPath, ["start.mjs"], { cwd: root, env: { NODE_OPTIONS }, encoding: "utf8" });
    expect(run).toMatchObject({ stdout: `${word}\n`, stderr: "", status: 0 });
  }
});

test("the stripper that stands in for Node's turns every source file into JavaScript", () => {
  const script = `import { globSync, readFileSync } from "node:fs";
    import { parseSync } from "oxc-parser";
    import { stripTypes } from "./bin/strip-types.mjs";
    const isBroken = (file) => parseSync("a.mjs", stripTypes(readFileSync(file, "utf8"))).errors.length > 0;
    const files = globSync("src/**/*.ts");
    console.log(files.length > 100, files.filter(isBroken));`;
  const args = ["--no-experimental-strip-types", "--no-warnings", "--input-type=module", "--eval", script];
  expect(spawnSync(process.execPath, args, { cwd: PACKAGE_ROOT, encoding: "utf8" })).toMatchObject({
    stdout: "true []\n",
    stderr: "",
  });
});
