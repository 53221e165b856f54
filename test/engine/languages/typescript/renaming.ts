import { Layout } from "../../../../src/engine/index/link/layout.ts";
import { RecordedLookups } from "../../../../src/engine/index/link/lookups.ts";
import { languageOf, loadLanguage } from "../../../../src/engine/languages/registry.ts";
import { language } from "../../../../src/engine/languages/typescript/index.ts";
import { filesOf } from "../../../support/fixture.ts";

const MARK = /«(.*?)(?:\|(.*?))?»/g;
const mapped = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text, path)]));

/** Renames the first symbol with the first marked name. `wanted` is what the marks say that `files` should be. */
export async function renameIn(fixture, newName = undefined) {
  const marked = filesOf(fixture);
  const texts = mapped(marked, (text) => text.replace(MARK, "$1"));
  const opened = new Map();
  for (const path of Object.keys(texts).sort()) {
    const descriptor = languageOf(path);
    const extract = await (await loadLanguage(descriptor)).loadExtractor();
    opened.set(path, { ...extract(path, texts[path]), path, language: descriptor.name });
  }
  const snapshot = {
    root: "/no-such-folder",
    layout: new Layout(new Map([...opened].map(([path, file]) => [path, file.language]))),
    open: (path) => opened.get(path),
    read: (path) => texts[path],
    providers: (_, key) => [...opened.keys()].filter((path) => opened.get(path).provides?.includes(key)),
  };
  const [[, name]] = fixture.matchAll(MARK);
  const symbol = Object.keys(texts)
    .flatMap((path) => opened.get(path).symbols)
    .find((each) => each.name === name);
  const to = newName ?? (name.startsWith("#") ? "#next" : /^[A-Z]/.test(name) ? "Next" : "next");
  const { edits, ...plan } = language.planRename(new RecordedLookups(snapshot, "typescript"), symbol, to);
  const edited = (original, path) =>
    edits
      .filter(({ file }) => file === path)
      .reduceRight((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), original);
  const wanted = mapped(marked, (text) => text.replace(MARK, (_, __, written) => written ?? to));
  return { ...plan, opened, files: mapped(texts, edited), wanted };
}
