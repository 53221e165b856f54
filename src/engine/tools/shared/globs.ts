import picomatch from "picomatch";
import { messageOf } from "../../base/message-of.ts";
import { Refusal } from "../../base/refusal.ts";
import { clip } from "./budget.ts";
import { isWithin } from "./paths.ts";
import { withinTime } from "./time-limit.ts";

const BASE_MS = 2000;
/** An ordinary glob matches some thousand paths in a millisecond. */
const PATHS_PER_MS = 50;
const TOO_SLOW =
  "The glob took too long and was stopped. Use fewer * in one name, and no nested groups such as +(a|+(b)).";

/** The paths that `glob` matches, as they are or as `alias` writes them. */
export function matchingGlob(glob: string, paths: readonly string[], alias?: (path: string) => string): string[] {
  if (glob === "") return [...paths];
  return withinTime(BASE_MS + Math.ceil(paths.length / PATHS_PER_MS), TOO_SLOW, () => {
    const isNegated = glob.startsWith("!");
    const matches = matcherFor(glob.replace(/^!+/, ""));
    return paths.filter((path) => (matches(path) || (alias !== undefined && matches(alias(path)))) !== isNegated);
  });
}

/** As in an ignore file, a glob without a slash matches at any depth, and a folder's name matches what it holds. */
function matcherFor(glob: string): (path: string) => boolean {
  const trimmed = glob.replace(/^\.?\/|\/$/g, "");
  if (trimmed === "" || trimmed === ".") return () => true;
  const anchored = glob.replace(/\/$/, "").includes("/") ? trimmed : `**/${trimmed}`;
  try {
    const matches = picomatch(anchored.endsWith("*") ? anchored : [anchored, `${anchored}/**/*`], { dot: true });
    return (path) => isWithin(trimmed, path) || matches(path);
  } catch (error) {
    const message = `The glob cannot be used: ${clip(messageOf(error), 200)}. Give a simpler one, such as src/**/*.ts.`;
    throw new Refusal("invalid_request", "invalid_pattern", message);
  }
}
