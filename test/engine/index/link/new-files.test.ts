import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { engineIn } from "../../../support/engine.ts";
import { repository, writeFiles } from "../../../support/project.ts";

test.each([
  ["lib-*", "./src/*", "lib-cart", "src/cart.ts"],
  ["lib*", "./src/*", "libcart", "src/cart.ts"],
  ["@/*", "./src/*Impl.ts", "@/cart", "src/cartImpl.ts"],
])("with the alias %s for %s, the import of %s finds the new file %s", async (alias, target, specifier, path) => {
  const root = repository({
    "tsconfig.json": JSON.stringify({ compilerOptions: { paths: { [alias]: [target] } } }),
    "main.ts": `import { total } from "${specifier}"; total();`,
  });
  const { inspect } = engineIn(root);
  const callees = () =>
    inspect(async (project) => (await project.graph()).outgoing("main.ts").map((edge) => edge.target));
  expect(await callees()).toEqual([]);
  writeFiles(root, { [path]: "export function total() {}" });
  expect(await callees()).toContain(`${path}#total`);
});

test("an ignored file that appears behind an import leaves the graph equal to a fresh build", async () => {
  const files = {
    ".gitignore": "generated.ts",
    "main.ts": 'import { make } from "./generated"; class Door { open() {} } make().open();',
  };
  const root = repository(files);
  await engineIn(root).graph();
  const generated = { "generated.ts": "export function make() {}" };
  writeFiles(root, generated);
  const fresh = await engineIn(repository({ ...files, ...generated })).graph();
  expect(fresh.edges).toContainEqual(expect.objectContaining({ target: "main.ts#Door.open", confidence: "AMBIGUOUS" }));
  expect(await engineIn(root).graph()).toEqual(fresh);
});

test.each([
  ["ts", 'import "./generated";'],
  ["py", "from .generated import make"],
])("deleting an ignored .%s file breaks the import of it", async (ending, text) => {
  const root = repository({ ".gitignore": "generated.*", [`generated.${ending}`]: "", [`main.${ending}`]: text });
  const diagnostics = async () => (await engineIn(root).tool("diagnostics")).text;
  expect(await diagnostics()).not.toContain("generated");
  rmSync(join(root, `generated.${ending}`));
  expect(await diagnostics()).toMatch(/Cannot find the module .*generated/);
});
