import { expect, test } from "vitest";
import { Engine } from "../../../../src/engine/api/engine.ts";
import { engineIn } from "../../../support/engine.ts";
import { scratch, writeFiles } from "../../../support/project.ts";

test("a manifest that is changed during a link and then changed back leaves no wrong edge", async () => {
  const manifest = { "go.mod": "module example.test/m\n" };
  const root = writeFiles(scratch(), {
    ...manifest,
    "lib/lib.go": "package lib\nfunc Wrap() {}\n",
    "a.go": 'package a\nimport "example.test/m/lib"\nfunc use() { lib.Wrap() }\n',
  });
  const engine = new Engine();
  const onProgress = ({ phase }) => phase === "linking" && writeFiles(root, { "go.mod": "module other.test/n\n" });
  await engine.call({ cwd: root, exclude: [], onProgress });
  writeFiles(root, manifest);
  expect((await engineIn(root, { engine }).tool("callers", { node_id: "Wrap" })).text).toContain("use");
  engine.close();
});
