/** `fixtures/facts-v1` holds a store and an export that the release 7809ea3 wrote, with one fact for each entity. */
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { readFactsFile } from "../../../../src/engine/features/memory/facts-file.ts";
import { exportFacts, importFacts } from "../../../../src/engine/features/memory/transfer.ts";
import { engineIn } from "../../../support/engine.ts";
import { PACKAGE_ROOT, repository, scratch, writeFiles } from "../../../support/project.ts";

const FIXTURE = join(PACKAGE_ROOT, "test/fixtures/facts-v1");
const FILES = JSON.parse(readFileSync(join(FIXTURE, "files.json"), "utf8"));
const EXPORT = readFactsFile(readFileSync(join(FIXTURE, "export.json"), "utf8"));

beforeEach(() => {
  process.env.PI_TRACEDECAY_HOME = scratch("home");
});

async function withFormerFacts(from: "store" | "export") {
  const { root, tool } = engineIn(repository(FILES));
  importFacts(root, EXPORT);
  const [{ file }] = (await tool("memory_status")).data.scopes;
  if (from === "store") copyFileSync(join(FIXTURE, "store.sqlite"), file);
  async function changed() {
    const { hits } = (await tool("fact_store_list", { limit: 50 })).data;
    expect(hits).toHaveLength(EXPORT.facts.length);
    return hits.filter((hit) => hit.code_changed).map((hit) => hit.content);
  }
  const edit = (path, old, next) => writeFiles(root, { [path]: FILES[path].replace(old, next) });
  return { root, tool, changed, edit };
}

test.each(["store", "export"] as const)(
  "the facts of an earlier %s still hold, and are judged by the parser from then on",
  async (from) => {
    const { root, changed, edit } = await withFormerFacts(from);
    expect(await changed()).toEqual([]);
    const withoutDigests = ({ facts }) =>
      JSON.stringify(facts, (key, value) => (/^(code|header)$/.test(key) ? "" : value));
    expect(withoutDigests(exportFacts(root))).toBe(withoutDigests(EXPORT));

    edit("scale.go", "below zero", "negative");
    edit("deploy.yaml", "TLS", "secure");
    edit("oven.py", "return 20", "return (\n            20\n            // 2\n        )");
    expect(await changed()).toEqual(["A note on oven.py#Oven.heat."]);
    edit("oven.py", "return 20", "return (\n            20\n        )");
    expect(await changed()).toEqual([]);
  },
);

test("an earlier fact notices an edit and follows a rename that were made before it was first read", async () => {
  const { root, tool, changed, edit } = await withFormerFacts("store");
  edit("Gate.java", "12", "16");
  writeFiles(root, { "weigh.go": FILES["scale.go"].replace("func Tare", "func Zero") });
  rmSync(join(root, "scale.go"));
  const { hits } = (await tool("fact_store_probe", { entity: "weigh.go#Zero" })).data;
  expect(hits).toMatchObject([{ content: "A note on scale.go#Tare.", code_changed: false }]);
  expect(await changed()).toEqual(["A note on Gate.java#Gate.admit."]);
  edit("Gate.java", "", "");
  expect(await changed()).toEqual([]);
});
