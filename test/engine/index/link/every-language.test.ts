import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LANGUAGES, languageOf } from "../../../../src/engine/languages/registry.ts";
import { engineIn } from "../../../support/engine.ts";
import { everything, freshBuild } from "../../../support/fresh-build.ts";
import { git, repository, writeFiles } from "../../../support/project.ts";
import { SAMPLES } from "../../../support/samples.ts";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 2);
const TWINS = { open: "shut", shut: "open", build: "spare", spare: "build", door: "gate", gate: "door", house: "lib" };
const TWIN = new RegExp(Object.keys(TWINS).join("|"), "gi");

function twinOf(word) {
  const twin = TWINS[word.toLowerCase()];
  return /^[A-Z]/.test(word) ? twin[0].toUpperCase() + twin.slice(1) : twin;
}

/** Each edit takes two of the sample's paths, manifests among them, and a number that picks a line or a word. */
function editsOf(root, sample) {
  const read = (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : "");
  const write = (path, text) => writeFiles(root, { [path]: text });
  const change = (path, edit) => write(path, edit(read(path).split("\n")).join("\n"));
  const lineOf = (path, at) => sample[path].split("\n")[at % sample[path].split("\n").length];
  let branch = 0;
  return {
    dropLine: (path, _, at) => change(path, (lines) => lines.toSpliced(at % lines.length, 1)),
    repeatLine: (path, _, at) => change(path, (lines) => [...lines, lineOf(path, at)]),
    borrowLine: (path, other, at) => change(path, (lines) => [...lines, lineOf(other, at)]),
    swapName(path, _, at) {
      let seen = 0;
      const wanted = at % (read(path).match(TWIN)?.length ?? 1);
      write(
        path,
        read(path).replace(TWIN, (word) => (seen++ === wanted ? twinOf(word) : word)),
      );
    },
    restore: (path) => write(path, sample[path]),
    remove: (path) => rmSync(join(root, path), { force: true }),
    copy: (path, other) => write(posix.join(posix.dirname(other), `twin${posix.extname(path)}`), sample[path]),
    rename(path, other, at) {
      const to = join(root, dirname(other), at % 2 ? "moved" : ".", posix.basename(path).replace(TWIN, twinOf));
      mkdirSync(dirname(to), { recursive: true });
      if (existsSync(join(root, path))) renameSync(join(root, path), to);
    },
    switchBranch() {
      git(root, "add", "-A");
      git(root, "commit", "-q", "--allow-empty", "-m", "work");
      git(root, "checkout", "-q", ...(branch++ === 0 ? ["-b", "other", "HEAD~"] : ["-"]));
    },
  };
}

test("every resolved language has a sample", () => {
  const sampled = Object.values(SAMPLES).flatMap((files) => Object.keys(files).map((path) => languageOf(path)?.name));
  const resolved = LANGUAGES.filter(({ tier }) => tier === "resolved").map(({ name }) => name);
  expect(resolved.filter((name) => !sampled.includes(name))).toEqual([]);
});

test.each(Object.entries(SAMPLES))(
  "in %s, edits, renames and branch switches leave the graph equal to a fresh build",
  async (_, sample) => {
    const path = fc.constantFrom(...Object.keys(sample));
    const action = fc.constantFrom(...Object.keys(editsOf()), "swapName", "restore");
    const steps = fc.array(fc.tuple(action, path, path, fc.nat(50)), { minLength: 8, maxLength: 8 });
    const property = fc.asyncProperty(steps, async (sequence) => {
      const { root, inspect } = engineIn(repository(sample));
      const edits = editsOf(root, sample);
      const { exported, skipped } = await inspect(everything);
      const crosses = ({ source, target, relation }) =>
        relation === "calls" && source.split("#")[0] !== target.split("#")[0];
      expect([exported.edges.some(crosses), skipped]).toEqual([true, []]);
      for (const [name, ...details] of [...sequence, ["switchBranch"]]) {
        edits[name](...details);
        expect(await inspect(everything)).toEqual(await freshBuild(root));
      }
    });
    await fc.assert(property, { seed: 11, numRuns: RUNS, endOnFailure: true });
  },
  RUNS * 60_000,
);

test.each([
  ["typescript", "lib/door.ts", "export function oil() {}"],
  ["python", "src/house/door.py", "def oil(): ..."],
  ["go", "lib/door.go", "func Oil() {}"],
  ["java", "lib/Door.java", "class Oil {}"],
  ["rust", "src/door.rs", "pub fn oil() {}"],
  ["cpp", "lib/door.h", "inline void oil() {}"],
  ["ruby", "lib/door.rb", "class Oil; end"],
])("in %s, a declaration that nobody looked for relinks only its own file", async (group, path, addition) => {
  const { root, tool } = engineIn(repository(SAMPLES[group]));
  await tool();
  writeFiles(root, { [path]: `${SAMPLES[group][path]}${addition}\n` });
  expect((await tool()).data).toMatchObject({ parsed: 1, linked: 1 });
});
