// #[cfg(all(feature = "glaze", not(windows)))]
// mod coat;

import { posix } from "node:path";
import { escapedForPattern } from "../../base/words.ts";
import { declarationsIn, withoutComments } from "../api/testing/cases.ts";
import { allOf, anyOf, type Condition, named, not, switchesFor } from "../api/testing/conditions.ts";
import type { TestProject, TestSource } from "../api/testing/testing.ts";

const FEATURE = "feature=";
const MAX_TOKENS = 200;
const SYSTEM = ({ darwin: "macos", win32: "windows" } as Record<string, string>)[process.platform] ?? process.platform;
const FAMILY = SYSTEM === "windows" ? SYSTEM : "unix";
const HERE = new Set([
  "test",
  "debug_assertions",
  "panic=unwind",
  "target_endian=little",
  "target_pointer_width=64",
  FAMILY,
  `target_family=${FAMILY}`,
  `target_os=${SYSTEM}`,
  `target_arch=${process.arch === "arm64" ? "aarch64" : "x86_64"}`,
]);

/** What stands in `cfg(...)`. */
function parse(predicate: string): Condition {
  const tokens: string[] = predicate.match(/\w+(\s*=\s*"[^"]*")?|[()]/g)?.slice(0, MAX_TOKENS) ?? [];
  function single(): Condition {
    const name = (tokens.shift() ?? "").replace(/[\s"]/g, "");
    if (tokens[0] !== "(") return named(name);
    const parts: Condition[] = [];
    for (tokens.shift(); tokens.length > 0 && tokens.at(0) !== ")"; ) parts.push(single());
    tokens.shift();
    return name === "any" ? anyOf(parts) : name === "not" ? not(allOf(parts)) : allOf(parts);
  }
  return single();
}

const conditionsIn = (attributes: string): Condition[] =>
  Array.from(attributes.matchAll(/#!?\[\s*(cfg\s*\([^\]]*)\]/g), ([, predicate = ""]) => parse(predicate));

/** The conditions of a file: its own, and those on each `mod` that leads to it. */
function conditionsOfFile(path: string, project: TestProject): Condition[] {
  const own = conditionsIn(project.sourceOf(path).syntax.directives.join(""));
  const module = path.replace(/(\/mod)?\.rs$/, "");
  const folder = posix.dirname(module);
  const declaration = new RegExp(
    String.raw`((?:#\[[^\]]*\]\s*)*)(?:pub(?:\([^)]*\))?\s+)?\bmod\s+${escapedForPattern(posix.basename(module))}\s*;`,
  );
  if (/(^|\/)(lib|main)\.rs$/.test(path)) return own;
  for (const parent of [`${folder}.rs`, ...["mod.rs", "lib.rs", "main.rs"].map((name) => posix.join(folder, name))]) {
    const attributes = parent === path ? undefined : declaration.exec(withoutComments(project.sourceOf(parent)))?.[1];
    if (attributes !== undefined) return [...own, ...conditionsIn(attributes), ...conditionsOfFile(parent, project)];
  }
  return own;
}

function conditionsAround(source: TestSource, line: number): Condition[] {
  return declarationsIn(source)
    .filter(({ startLine, endLine }) => startLine <= line && line <= endLine)
    .flatMap(({ decorators }) => decorators.filter(({ name }) => name === "cfg"))
    .map((attribute) => parse(attribute.arguments.join()));
}

/**
 * Cargo's options under which the tests at `lines` of a file are compiled on this machine, or nothing if there are none.
 * `declared` is the manifest's table of features, and `required` what the test's target asks for.
 */
export function featureOptions(
  file: string,
  lines: number[],
  project: TestProject,
  declared: Record<string, unknown>,
  required: string[],
): string[] | undefined {
  const source = project.sourceOf(file);
  const condition = allOf([
    ...conditionsOfFile(file, project),
    ...required.map((feature) => named(FEATURE + feature)),
    ...lines.flatMap((line) => conditionsAround(source, line)),
  ]);
  const defaults = new Set(["default"]);
  for (const feature of defaults) for (const other of [declared[feature] ?? []].flat()) defaults.add(String(other));
  const optionsWith = (on: Set<string>) =>
    switchesFor(condition, (name) =>
      name.startsWith(FEATURE) ? on.has(name.slice(FEATURE.length)) || undefined : HERE.has(name),
    )?.map((name) => `--features=${name.slice(FEATURE.length)}`);
  const bare = optionsWith(new Set());
  return optionsWith(defaults) ?? (bare && ["--no-default-features", ...bare]);
}
