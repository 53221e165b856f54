import { describe, expect, test } from "vitest";
import { filesIn } from "../support/edits.ts";
import { allowOnce, deny, piForTest } from "../support/pi.ts";
import { repository } from "../support/project.ts";

const FILES = {
  "price.ts": "\ufeffexport function price() {\r\n  return 1;\r\n}\r\n",
  "корзина 1.ts": 'import { price } from "./price";\nexport const cart = () => ({ price, total: price() });',
};
const EDITS = {
  tracedecay_str_replace: { path: "price.ts", old_str: "price()", new_str: "cost()" },
  tracedecay_replace_symbol: { symbol: "price", new_source: "export function cost() {\n  return 2;\n}" },
  tracedecay_rename_symbol: { node_id: "price.ts#price", new_name: "cost" },
};
const ROLLBACK = "tracedecay_source_edit_rollback";

describe.each(Object.entries(EDITS))("%s", (tool, edit) => {
  test("leaves the files alone when denied, and is undone byte for byte once allowed", async () => {
    const cwd = repository(FILES);
    const before = filesIn(cwd);
    const pi = await piForTest({ cwd, declare: [tool, ROLLBACK] });
    const found = async (name) =>
      (await pi.callTool("tracedecay_find_exact_symbol", { name })).structuredContent.matches.length;

    const preview = await pi.callTool(tool, { ...edit, dry_run: true });
    expect(preview.dialogs).toEqual([]);
    const { expected_state } = preview.structuredContent;
    const apply = { ...edit, dry_run: false, expected_state, idempotency_key: "edit" };
    const denied = await pi.callTool(tool, apply, { confirm: deny });
    expect(denied.dialogs[0].title).toMatch(/^\+.?export function cost\(\) \{$/m);
    expect([denied.isError, filesIn(cwd)]).toEqual([true, before]);

    const applied = await pi.callTool(tool, apply, { confirm: allowOnce });
    expect([await found("cost"), await found("price")]).toEqual([1, 0]);

    const undo = { ...applied.structuredContent.rollback, idempotency_key: "undo" };
    const undone = await pi.callTool(ROLLBACK, undo, { confirm: allowOnce });
    expect(undone.dialogs[0].title).toContain("It concerns this earlier edit");
    expect([undone.isError, filesIn(cwd)]).toEqual([false, before]);
    expect(await found("price")).toBe(1);
  });
});

test("an apply and Pi's own edit of one file both land, or the apply is refused as stale", async () => {
  const cwd = repository({ "a.ts": "export const a = 1;\nexport const b = 1;\n" });
  const tool = "tracedecay_str_replace";
  const pi = await piForTest({ cwd, declare: [tool], args: ["--tracedecay-allow", "str_replace"] });
  const edit = { path: "a.ts", old_str: "a = 1", new_str: "a = 2" };
  const { expected_state } = (await pi.callTool(tool, { ...edit, dry_run: true })).structuredContent;
  const [ours, pis] = await pi.callTools([
    { name: tool, args: { ...edit, expected_state, idempotency_key: "k" } },
    { name: "edit", args: { path: "a.ts", edits: [{ oldText: "b = 1", newText: "b = 2" }] } },
  ]);
  expect(pis.isError).toBe(false);
  if (ours.isError) expect(ours.text).toMatch(/stale|changed/);
  expect(filesIn(cwd)["a.ts"]).toBe(`export const a = ${ours.isError ? 1 : 2};\nexport const b = 2;\n`);
});
