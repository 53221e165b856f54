import { planRename } from "../../src/engine/features/edit/rename/plan.ts";
import { engineIn } from "./engine.ts";
import { filesOf } from "./fixture.ts";
import { scratch, writeFiles } from "./project.ts";

const MARK = /«(.*?)(?:\|(.*?))?»/g;
const mapped = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text, path)]));

/** Renames the first symbol with the first marked name. `wanted` is what the marks say that `files` should be. */
export async function renameIn(fixture, newName = undefined) {
  const marked = filesOf(fixture);
  const texts = mapped(marked, (text) => text.replace(MARK, "$1"));
  const [[, name]] = fixture.matchAll(MARK);
  const to = newName ?? (name.startsWith("#") ? "#next" : /^[A-Z]/.test(name) ? "Next" : "next");
  const { edits, ...plan } = await engineIn(writeFiles(scratch(), texts)).inspect((project) => {
    const symbols = Object.keys(texts).flatMap((path) => project.symbolsIn(path));
    const symbol = symbols.find((each) => each.name === name);
    return planRename(project, symbol, to);
  });
  const edited = (original, path) =>
    edits
      .filter(({ file }) => file === path)
      .reduceRight((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), original);
  const wanted = mapped(marked, (text) => text.replace(MARK, (_, __, written) => written ?? to));
  return { ...plan, texts, files: mapped(texts, edited), wanted };
}
