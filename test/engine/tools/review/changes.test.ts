import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { git, writeFiles } from "../../../support/project.ts";
import { ids, SHOP, toolsOn } from "../shop.ts";

const shop = toolsOn(SHOP);

describe("affected", () => {
  test.each([
    [{ files: ["src/money.ts"] }, ["test/money.test.ts", "test/checkout.test.ts"]],
    [{ files: ["src/money.ts"], depth: 2 }, ["test/money.test.ts"]],
    [{ files: ["src/cart.ts", "test/money.test.ts"] }, ["test/money.test.ts", "test/checkout.test.ts"]],
    [{ files: ["src/money.ts"], filter: "checkout.*" }, ["src/checkout.ts", "test/checkout.test.ts"]],
    [{ files: ["src/report.ts"] }, []],
  ])("%j", async (args, wanted) => expect((await shop("affected", args)).data.affected_tests).toEqual(wanted));

  test("says which files it could not follow", async () => {
    const { data, text } = await shop("affected", { files: ["gone.ts", "README.md"] });
    expect(data.not_indexed).toEqual(["gone.ts"]);
    expect(text).toContain("Not all that reads or uses these files is known: README.md.");
    expect(text).toContain("Not covered, being missing");
  });

  test.each([
    [
      "a.go",
      "a_test.go",
      {
        "go.mod": "module m\n",
        "a.go": "package m\nfunc Add() {}\n",
        "a_test.go": "package m\nfunc TestAdd() { Add() }\n",
        "b_test.go": "package m\nfunc TestOther() {}\n",
      },
    ],
    [
      "src/main/java/p/A.java",
      "src/test/java/p/ATest.java",
      {
        "src/main/java/p/A.java": "package p;\nclass A { static void add() {} }\n",
        "src/test/java/p/ATest.java": "package p;\nclass ATest { void adds() { A.add(); } }\n",
      },
    ],
    [
      "calc.py",
      "tests/test_calc.py",
      { "calc.py": "def add(): pass\n", "tests/test_calc.py": "from calc import add\ndef test_add(): add()\n" },
    ],
    [
      "src/lib.rs",
      "src/lib.rs",
      { "src/lib.rs": "fn add() {}\n#[cfg(test)]\nmod tests {\n  #[test]\n  fn adds() { super::add(); }\n}\n" },
    ],
  ])("%s is tested by %s", async (file, wanted, files) => {
    const tool = toolsOn(files);
    expect((await tool("affected", { files: [file] })).data.affected_tests).toEqual([wanted]);
    expect((await tool("test_map", { file })).data.test_files).toEqual([wanted]);
  });
});

describe("test_map", () => {
  test("tells what tests reach from what they do not", async () => {
    const { data, text } = await shop("test_map", { file: "src/money.ts" });
    expect([ids(data.coverage), ids(data.uncovered)]).toEqual([["src/money.ts#round"], ["src/money.ts#unused"]]);
    expect(text).toContain("test/money.test.ts:2, test/checkout.test.ts:2 (3 steps away)");
  });

  test("needs a file or a symbol", async () => {
    expect((await shop("test_map", { node_id: "total" })).data.test_files).toEqual(["test/checkout.test.ts"]);
    expect((await shop("test_map", {})).data.problem.code).toBe("missing_subject");
  });
});

describe("diff_context", () => {
  const edited = (path, from, to) => ({ [path]: SHOP[path].map((line) => line.replace(from, to)) });

  test("narrows to the symbols that differ from HEAD", async () => {
    const tool = toolsOn(SHOP);
    writeFiles(tool.root, { ...edited("src/pricing.ts", "1.2", "1.25"), ...edited("src/money.ts", /.*unused.*/, "") });
    const { data } = await tool("diff_context", { files: ["src/pricing.ts", "src/money.ts"] });
    expect(ids(data.modified_symbols)).toEqual(["src/pricing.ts#Tax.apply"]);
    expect(data.removed_symbols).toEqual(["src/money.ts#unused"]);
    expect(ids(data.impacted_symbols)).toEqual(["src/cart.ts#total", "src/checkout.ts#checkout"]);
    expect(data.affected_tests).toEqual(["test/checkout.test.ts", "test/money.test.ts"]);
  });

  test("says what a change would reach when the file equals HEAD, and when there is no repository", async () => {
    const tool = toolsOn(SHOP);
    for (const why of ["No code differs from git HEAD", "is no git repository"]) {
      const { data, text } = await tool("diff_context", { files: ["src/money.ts"] });
      expect([data.modified_symbols, text]).toEqual([[], expect.stringContaining(why)]);
      expect(ids(data.impacted_symbols)).toContain("src/cart.ts#total");
      rmSync(join(tool.root, ".git"), { recursive: true, force: true });
    }
  });

  test("runs no program that the repository configures", async () => {
    const tool = toolsOn({ ...SHOP, ".gitattributes": "*.ts filter=mark diff=mark\n" });
    for (const key of ["filter.mark.clean", "filter.mark.smudge", "diff.mark.textconv", "core.fsmonitor"]) {
      git(tool.root, "config", key, "touch ran");
    }
    writeFiles(tool.root, edited("src/pricing.ts", "1.2", "1.25"));
    expect((await tool("diff_context", { files: ["src/pricing.ts"] })).data.modified_symbols).toHaveLength(1);
    expect(existsSync(join(tool.root, "ran"))).toBe(false);
  });
});
