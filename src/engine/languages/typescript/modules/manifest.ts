import { parse } from "jsonc-parser";
import { isRecord } from "../../../../workspace/json.ts";

/** A package.json, a tsconfig or a part of one, of which nothing can be assumed. */
export type Manifest = Record<string, unknown>;

export const recordOf = (value: unknown): Manifest => (isRecord(value) ? value : {});

export const stringsIn = (value: unknown): string[] => [value].flat().filter((each) => typeof each === "string");

/** As much as can be read. The JSON language reports the syntax errors. */
export const parseManifest = (text = ""): Manifest => recordOf(parse(text, [], { allowTrailingComma: true }));

const LOCAL_VERSION = /^(workspace|file|link|portal):/;
/** The dependencies that change how names are resolved. */
const RESOLVING_TOOLS = ["@sveltejs/kit", "nuxt", "unplugin-auto-import"] as const;

/** What resolution reads of a package.json. */
export interface PackageManifest
  extends Record<"exports" | "imports" | "source" | "module" | "main" | "types" | "workspaces", unknown> {
  /** The dependencies that a package manager takes from the project itself. */
  localDependencies: string[];
  tools: (typeof RESOLVING_TOOLS)[number][];
}

export function packageParts(text: string): { name: unknown; resolution: PackageManifest } {
  const { name, exports, imports, source, module, main, types, workspaces, ...rest } = parseManifest(text);
  const versions = { ...recordOf(rest.devDependencies), ...recordOf(rest.dependencies) };
  const localDependencies = Object.keys(versions).filter((one) => LOCAL_VERSION.test(String(versions[one])));
  const tools = RESOLVING_TOOLS.filter((tool) => tool in versions);
  return { name, resolution: { exports, imports, source, module, main, types, workspaces, localDependencies, tools } };
}

/** What the `*` of a pattern stands for in `text`, if it matches. */
function matchPattern(pattern: string, text: string): string | undefined {
  const [before = "", after] = pattern.split("*");
  if (after === undefined) return undefined;
  const matches = text.length >= before.length + after.length && text.startsWith(before) && text.endsWith(after);
  return matches ? text.slice(before.length, text.length - after.length) : undefined;
}

/** The entry of `exports`, `imports` or `paths` that claims `key`: an exact one, or else the longest pattern. */
export function lookUp(table: Manifest, key: string): { pattern: string; targets: string[] } | undefined {
  if (Object.hasOwn(table, key)) return { pattern: key, targets: targetsIn(table[key]) };
  const patterns = Object.keys(table).filter((pattern) => matchPattern(pattern, key) !== undefined);
  const [pattern] = patterns.sort((a, b) => b.indexOf("*") - a.indexOf("*") || b.length - a.length);
  if (pattern === undefined) return undefined;
  const star = matchPattern(pattern, key);
  return { pattern, targets: targetsIn(table[pattern]).map((target) => target.split("*").join(star)) };
}

/** Under any condition: a `*source` one first, and declaration files last. */
function targetsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(targetsIn);
  if (!isRecord(value)) return stringsIn(value);
  const rank = (condition: string) =>
    condition.endsWith("source") ? 0 : /^(import|require|node|default)$/.test(condition) ? 1 : 2;
  return Object.keys(value)
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((condition) => targetsIn(value[condition]));
}
