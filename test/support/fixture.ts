/**
 * Resolver tests with no disk and no index. A fixture is several files in one string, indented as a whole if you like:
 *
 *     //- oven.py
 *     class Oven:
 *         def warm(self): ...
 *     //- bake.py
 *     from oven import Oven
 *     Oven().warm()  # -> Oven Oven.warm
 */
import fc from "fast-check";
import { expect, test } from "vitest";
import { LineMap } from "../../src/engine/base/line-map.ts";
import { changedAnswers } from "../../src/engine/index/link/changed-answers.ts";
import { Layout } from "../../src/engine/index/link/layout.ts";
import { RecordedLookups } from "../../src/engine/index/link/lookups.ts";
import { digestsOfParts } from "../../src/engine/index/link/manifest-parts.ts";
import { asksAny } from "../../src/engine/index/link/questions.ts";
import {
  groupOf,
  groupsSteeredBy,
  languageNamed,
  languageOf,
  loadLanguage,
} from "../../src/engine/languages/registry.ts";

const MARK = /(?:\/\/|#|--|\/\*) -> (.*?)(?: *(?:-->|\*\/}?))?$/;
/** How many edits are tried on each fixture. `FIXTURE_EDITS=1000` tries them all. */
const EDITS = Number(process.env.FIXTURE_EDITS ?? 3);

/** One test per row of `{ rule: fixture }`. */
export function testCalls(table) {
  test.each(Object.entries(table))("%s", (_, fixture) => expectCalls(fixture));
}

/**
 * A line that ends in `-> A.f g?` certainly calls `A.f`, possibly calls `g`, and calls nothing else; a line without a
 * mark calls nothing. A target is the end of an id, and the second namesake in a file is `f~2`.
 */
export async function expectCalls(fixture) {
  const { files, edges, syntaxErrors } = await linkFixture(fixture);
  expect(syntaxErrors).toEqual([]);
  const [marked, found] = [{}, {}];
  for (const [path, text] of Object.entries(files)) {
    for (const [index, line] of text.split(/\r?\n/).entries()) {
      const targets = MARK.exec(line)?.[1].trim().split(" ");
      if (targets) marked[`${path}:${index + 1}`] = targets.sort();
    }
  }
  const calls = edges.filter(({ relation }) => relation === "calls");
  for (const [place, here] of Map.groupBy(calls, ({ file, line }) => `${file}:${line}`)) {
    const isCertain = (id) => here.some(({ target, certain }) => certain && target === id);
    const targets = new Set(here.map(({ target }) => (isCertain(target) ? target : `${target}?`)));
    const markOf = (target) =>
      marked[place]?.find((mark) => target === mark || target.endsWith(`#${mark}`) || target.endsWith(`/${mark}`));
    found[place] = [...targets].map((target) => markOf(target) ?? target).sort();
  }
  expect(found).toEqual(marked);
}

/**
 * Links a fixture, or a map of paths to texts. `edges` has one entry per site, and `of(relation)` lists them as
 * `source -> target`, with `?` after a possible one. It also checks that edits relink every file that they should.
 */
export async function linkFixture(fixture) {
  const files = typeof fixture === "string" ? filesOf(fixture) : fixture;
  const project = await build(files);
  await expectSoundRelinking(files, project);
  const sources = [...project.states].filter(([, state]) => state.language);
  const edges = [...project.linked].flatMap(([path, { links }]) => sitesOf(project, path, links));
  const row = ({ source, target, certain }) => `${source} -> ${target}${certain ? "" : "?"}`;
  const located = (path, problems) => problems.map(({ line, message }) => `${path}:${line}: ${message}`);
  return {
    files,
    edges,
    of: (relation) => [...new Set(edges.filter((edge) => edge.relation === relation).map(row))].sort(),
    symbols: sources.flatMap(([, state]) => state.symbols),
    syntaxErrors: sources.flatMap(([path, state]) => located(path, state.syntaxErrors)),
    brokenImports: [...project.linked].flatMap(([path, { links }]) => located(path, links.brokenImports)),
    /** The other files that are linked again when `changes` are written. `undefined` deletes a file. */
    relinkedBy: async (changes) => [...(await relinked(project, await build({ ...files, ...changes }, project)))],
  };
}

export function filesOf(fixture) {
  const indent = /^( *)\/\/- /m.exec(fixture)[1];
  const [, ...parts] = fixture.replaceAll(`\n${indent}`, "\n").split(/^ *\/\/- (.+)\n?/m);
  return Object.fromEntries(parts.flatMap((part, at) => (at % 2 ? [] : [[part, `${parts[at + 1].trimEnd()}\n`]])));
}

const extractors = new Map();

async function stateOf(path, text) {
  const descriptor = languageOf(path, text);
  if (!descriptor) return groupsSteeredBy(path).length > 0 ? { text } : undefined;
  if (!extractors.has(descriptor)) extractors.set(descriptor, (await loadLanguage(descriptor)).loadExtractor());
  const { provides = [], ...stored } = JSON.parse(JSON.stringify((await extractors.get(descriptor))(path, text)));
  const parts = digestsOfParts(path, text);
  const state = {
    ...stored,
    path,
    text,
    parts,
    language: descriptor.name,
    provides: () => provides,
    open: () => state,
  };
  return state;
}

async function build(files, earlier) {
  const states = new Map();
  for (const path of Object.keys(files).sort()) {
    const known = earlier?.states.get(path);
    const state = files[path] === undefined || known?.text === files[path] ? known : await stateOf(path, files[path]);
    if (state && files[path] !== undefined) states.set(path, state);
  }
  const layout = new Layout(new Map([...states].map(([path, state]) => [path, state.language])));
  const snapshot = {
    root: "/no-such-folder",
    layout,
    open: (path) => states.get(path),
    read: (path) => files[path],
    providers: (group, key) => layout.group(group).sources.filter((path) => states.get(path).provides().includes(key)),
  };
  const linked = new Map();
  for (const group of new Set([...states.keys()].flatMap((path) => layout.groupOf(path) ?? []))) {
    const [language, lookups] = [await loadLanguage(languageNamed(group)), new RecordedLookups(snapshot, group)];
    const setup = lookups.traced(() => language.createLinker?.(lookups));
    for (const path of setup.value ? layout.group(group).sources : []) {
      const { value: links, trace } = lookups.traced(() => setup.value.link(path));
      trace.add(setup.trace);
      linked.set(path, { group, language, links, asked: trace.questions() });
    }
  }
  return { states, layout, snapshot, linked };
}

function sitesOf({ states, layout }, path, { edges, openCalls = [] }) {
  const symbols = layout.group(groupOf(states.get(path).language)).sources.flatMap((one) => states.get(one).symbols);
  const possible = openCalls.flatMap(({ source, name, reaches, offsets }) =>
    symbols
      .filter(
        (symbol) =>
          symbol.name === name && (reaches === "methods" ? /method/ : /method|function|class/).test(symbol.kind),
      )
      .map(({ id }) => ({ source, target: id, relation: "calls", certain: false, offsets })),
  );
  const map = new LineMap(states.get(path).text);
  return [...edges, ...possible].flatMap(({ offsets = [], ...edge }) =>
    offsets.map((offset) => ({ ...edge, file: path, offset, line: map.lineAt(offset) })),
  );
}

async function relinked(before, after) {
  const changes = [...new Set([...before.states.keys(), ...after.states.keys()])]
    .map((path) => ({ path, before: before.states.get(path), after: after.states.get(path) }))
    .filter((change) => change.before !== change.after);
  const paths = new Set();
  for (const [path, { group, language, asked }] of before.linked) {
    if (changes.some((change) => change.path === path)) continue;
    if (asksAny(asked, changedAnswers(group, language, after.snapshot, changes))) paths.add(path);
  }
  return paths;
}

/** Removes a file or a line, and puts it back. A file that is not relinked must have the links of a fresh build. */
async function expectSoundRelinking(files, whole) {
  if (Object.keys(files).length < 2) return;
  const edits = Object.entries(files).flatMap(([path, text]) => {
    const lines = text.split("\n");
    return [{ [path]: undefined }, ...lines.slice(1).map((_, at) => ({ [path]: lines.toSpliced(at, 1).join("\n") }))];
  });
  const count = Math.min(EDITS, edits.length);
  const [chosen] = fc.sample(fc.subarray(edits, { minLength: count, maxLength: count }), { seed: 7, numRuns: 1 });
  for (const edit of chosen) {
    const edited = await build({ ...files, ...edit }, whole);
    for (const [before, after] of [
      [whole, edited],
      [edited, whole],
    ]) {
      const again = await relinked(before, after);
      for (const [path, { links, asked }] of before.linked) {
        if (again.has(path) || path in edit) continue;
        const why = `${path} was not relinked when this ${before === whole ? "was written" : "was undone"}: ${Object.entries(edit)}`;
        expect(links, why).toEqual(after.linked.get(path).links);
        expect(asked, `${why}\nIt now asks other questions.`).toEqual(after.linked.get(path).asked);
      }
    }
  }
}
