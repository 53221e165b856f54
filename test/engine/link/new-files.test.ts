import { expect, test } from "vitest";
import { filesThatMayImport } from "../../../src/engine/link/possible-importers.ts";
import { engineIn } from "../../support/engine.ts";
import { repository, writeFiles } from "../../support/project.ts";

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

test("a glob in a manifest does not make an unrelated new file link everything again", () => {
  const project = {
    read: () => JSON.stringify({ scripts: { test: 'mocha "spec/**/*-spec.ts"' }, files: ["*-node.js"] }),
  };
  const files = { inventory: { usablePaths: [] } };
  expect(filesThatMayImport(project, files, [], ["cart.ts"], [{ path: "package.json" }])).toEqual(new Set());
});
