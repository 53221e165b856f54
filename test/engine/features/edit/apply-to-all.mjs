// Applies one edit that turns "old" into "new" in each named file of the current folder, or with no files only recovers.
// `a>b` also moves the file.
import { changeOf, moveOf } from "../../../../src/engine/features/edit/change.ts";
import { recoverEdits } from "../../../../src/engine/features/edit/recover.ts";
import { replaceText } from "../../../../src/engine/features/edit/replace-text.ts";
import { readSourceFile } from "../../../../src/engine/features/edit/source-file.ts";
import { previewOrApply } from "../../../../src/engine/tools/edit/two-calls.ts";

const root = process.cwd();
const [key, ...paths] = process.argv.slice(2);

function plan() {
  const changes = paths.flatMap((path) => {
    const [from, to] = path.split(">");
    const file = readSourceFile(root, from);
    const replacements = [replaceText(file, "old", "new")];
    return to ? moveOf(file, replacements, to) : changeOf(file, replacements);
  });
  return { changes, report: { title: "renew", notes: [], data: {} } };
}

if (key === undefined) recoverEdits(root);
else {
  const call = { kind: "renew", root, args: { idempotency_key: key, verify: false }, plan };
  const result = await previewOrApply(call).catch(({ code, message }) => ({ data: { code, message } }));
  console.log(JSON.stringify(result.data));
}
