// The invariants of docs/architecture.md that are about imports.
import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { parseSync } from "oxc-parser";
import { expect, test } from "vitest";

const ENGINE = fileURLToPath(new URL("../../src/engine/", import.meta.url));

/** Each may import those before it. */
const LAYERS = "base model git syntax languages/api resolve languages frameworks index features tools api cli".split(
  " ",
);
/** `Project` hands these out. */
const TYPES_FROM_ABOVE = ["model/project.ts > index/text/text-index.ts", "model/project.ts > languages/api/lookups.ts"];

/** A new reader must take comments, strings and arguments from the syntax record, and then join this list. */
const READERS_OF_SOURCE = {
  "print it": `
    tools/source/source.ts tools/search/grep.ts tools/search/context-layout.ts tools/edit/rename-sites.ts
    features/edit/rename/plan.ts`,
  "find a word in it, for the record or the resolver to judge": `
    features/coverage/gaps.ts features/dead-code/outside-names.ts features/edit/rename/bound-names.ts
    features/edit/rename/other-spellings.ts features/edit/rename/survey.ts features/failures/locate.ts
    features/review/finders/new-names.ts features/review/finders/misfit-calls.ts features/review/finders/removed-strings.ts features/search/facades.ts
    features/graph/prototypes.ts features/tests/mentions.ts
    features/tests/rank.ts tools/conversations/sessions-for.ts features/graph/spellings.ts
    features/review/finders/missing-migrations.ts`,
  "cut it at the record's spans, or hand it to a parser": `
    features/edit/move/loading.ts features/edit/move/plan.ts features/edit/rename/family.ts
    features/graph/find-symbol.ts features/memory/digests.ts features/review/sources.ts features/search/priors.ts
    features/structure/source.ts features/tests/cases.ts`,
  "read manifests and other settings": `
    features/coverage/manifests.ts features/failures/workspaces.ts features/search/qualifiers.ts
    features/tests/commands.ts`,
};

const files = globSync("**/*.ts", { cwd: ENGINE }).map((name) => {
  const path = name.replaceAll("\\", "/");
  const text = readFileSync(ENGINE + path, "utf8");
  const { staticImports, staticExports, dynamicImports } = parseSync(path, text).module;
  const specifiers = [
    ...[...staticImports, ...staticExports.flatMap(({ entries }) => entries)].map(
      (one) => one.moduleRequest?.value ?? "",
    ),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => text.slice(start + 1, end - 1)),
  ];
  const imports = specifiers.filter((one) => one.startsWith(".")).map((one) => posix.join(posix.dirname(path), one));
  return { path, text, imports: imports.filter((one) => !one.startsWith("..")) };
});

const layerOf = (path) => LAYERS.findIndex((layer) => path.startsWith(`${layer}/`));
const importsWhere = (isWrong) =>
  files.flatMap(({ path, imports }) => imports.filter((to) => isWrong(path, to)).map((to) => `${path} > ${to}`)).sort();
const knowsLanguages = (path) => /^(languages\/(?!api\/)|frameworks\/)/.test(path);

test("every file is in a layer, and imports only from its own and those below", () => {
  expect(files.map(({ path }) => path).filter((path) => layerOf(path) < 0)).toEqual([]);
  expect(importsWhere((from, to) => layerOf(to) > layerOf(from))).toEqual(TYPES_FROM_ABOVE);
});

test("shared code reaches a language only through the registry", () => {
  expect(importsWhere((from, to) => !knowsLanguages(from) && /^languages\/(?!api\/).*\//.test(to))).toEqual([]);
});

test("shared code names no language, but for the migration of facts", () => {
  const name = /"(python|javascript|go|java|rust|ruby|php|csharp|cpp|kotlin|scala|swift|dart|lua|elixir|bash)"/;
  const naming = files.filter(({ path, text }) => !knowsLanguages(path) && name.test(text));
  expect(naming.map(({ path }) => path)).toEqual(["features/memory/former-digests.ts"]);
});

test("only the listed features and tools read a project's files as text", () => {
  const readers = files.filter(
    ({ path, text }) => /^(features|tools)\//.test(path) && /\b(project|head|base|other)\.read\(/i.test(text),
  );
  const listed = Object.values(READERS_OF_SOURCE).flatMap((list) => list.trim().split(/\s+/));
  expect(readers.map(({ path }) => path).sort()).toEqual(listed.sort());
});
