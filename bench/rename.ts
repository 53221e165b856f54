/**
 * Renames exported functions and classes, picked with a fixed seed, and counts the errors that this adds to `tsc`.
 *
 *   tsx bench/rename.ts [-v] [zod@4.1.12 ...]
 */
import { relative } from "node:path";
import { type ProductEngine, product } from "./lib/engines.ts";
import { rankOf } from "./lib/refactoring.ts";
import { oneLine, script } from "./lib/script.ts";
import { checkOut } from "./lib/sources.ts";
import { compile, ts } from "./truth/compiler.mjs";

const CORPORA = ["rxjs@7.8.2", "zod@4.1.12"];
const RENAMES = 20;

/** The compiler picks, so that the engine has no say in what it is asked. */
function pickExports(root: string): { id: string; name: string }[] {
  const { program, paths } = compile(root);
  const exports = paths.flatMap((path) =>
    program
      .getSourceFile(path)
      .statements.filter((node) => (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) && node.name)
      .filter((node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export)
      .map(({ name }) => ({ id: `${relative(root, path)}#${name.text}`, name: name.text })),
  );
  const unique = [...new Map(exports.map((each) => [each.id, each])).values()];
  return unique.sort((a, b) => rankOf(a.id).localeCompare(rankOf(b.id))).slice(0, RENAMES);
}

/** By place and code, since a message may quote the old name. A rename moves no line. */
function errorsIn(root: string): Map<string, string> {
  const errors = ts.getPreEmitDiagnostics(compile(root).program).map(({ file, start, code, messageText }) => {
    const place = file ? `${relative(root, file.fileName)}:${file.getLineAndCharacterOfPosition(start).line + 1}` : "";
    return [`${place} TS${code}`, ts.flattenDiagnosticMessageText(messageText, " ")];
  });
  return new Map(errors);
}

/** The number of files changed, or why the engine refused. */
function rename(engine: ProductEngine, root: string, id: string, name: string): number | string {
  const args = { node_id: id, new_name: `${name}Renamed` };
  const preview = engine.tool<{ expected_state: string }>(root, "rename_symbol", args);
  if (preview.isError) return preview.text;
  const apply = { ...args, dry_run: false, expected_state: preview.data.expected_state, idempotency_key: id };
  const { isError, text, data } = engine.tool<{ files: unknown[] }>(root, "rename_symbol", apply);
  if (isError) throw new Error(text);
  return data.files.length;
}

await script("rename", ({ verbose, args }) => {
  const counts = { renamed: 0, refused: 0, errors: 0 };
  for (const spec of args.length > 0 ? args : CORPORA) {
    const [engine, root] = [product(), checkOut("npm", spec)];
    const before = errorsIn(root);
    for (const { id, name } of pickExports(root)) {
      const outcome = rename(engine, root, id, name);
      counts[typeof outcome === "number" ? "renamed" : "refused"]++;
      if (typeof outcome === "string") console.log(`refused ${id}: ${oneLine(outcome)}`);
      else if (verbose) console.log(`renamed ${id} in ${outcome} files`);
    }
    const added = [...errorsIn(root)].filter(([place]) => !before.has(place));
    for (const [place, message] of added) console.log(`NEW  ${place}: ${oneLine(message)}`);
    console.log(`${added.length === 0 ? "ok  " : "MISS"} ${spec}: ${before.size} errors before, ${added.length} added`);
    counts.errors += added.length;
  }
  const { renamed, refused, errors } = counts;
  return { ok: renamed > 0 && errors === 0, summary: `${renamed} renamed, ${refused} refused, ${errors} errors added` };
});
