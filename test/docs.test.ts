// Every link and anchor in the Markdown files leads somewhere, and so does every page that the code cites.
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../src/workspace/package.ts";

const ROOT = packagePath("");
const filesLike = (...patterns) => globSync(patterns, { cwd: ROOT }).map((path) => join(ROOT, path));
const PAGES = filesLike("*.md", "docs/**/*.md", "skills/*/*.md", "evals/*.md");

const proseOf = (page) => readFileSync(page, "utf8").replace(/^ *```[\s\S]*?^ *```/gm, "");

/** As GitHub names them. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );

function linksOf(page) {
  const text = proseOf(page).replace(/`[^`\n]*`/g, "");
  return [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([written, path, anchor]) => ({
    place: `${relative(ROOT, page)}: ${written}`,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

const LINKS = PAGES.flatMap(linksOf);

test("every link leads to a file, and every anchor to a heading", () => {
  const anchors = new Map(PAGES.map((page) => [page, anchorsOf(page)]));
  const broken = LINKS.filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchors.get(file)?.includes(anchor)),
  );
  expect(broken.map(({ place }) => place)).toEqual([]);
});

test("the README links to every page of the manual", () => {
  const linked = linksOf(join(ROOT, "README.md")).map(({ file }) => file);
  expect(filesLike("docs/**/*.md").filter((page) => !linked.includes(page))).toEqual([]);
});

test("the pages that the code cites exist", () => {
  const cited = filesLike("{src,bench,codegen,scripts}/**/*.ts").flatMap(
    (file) => readFileSync(file, "utf8").match(/\bdocs\/[\w/-]+\.md/g) ?? [],
  );
  expect(cited).toContain("docs/guard.md");
  expect(cited.filter((page) => !existsSync(join(ROOT, page)))).toEqual([]);
});
