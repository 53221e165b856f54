/** Which skipped files could change an answer. A warning that is always there is never read. */
import { folderOf } from "../../base/folders.ts";
import { termsOf } from "../../index/text/terms.ts";
import { languageOf } from "../../languages/registry.ts";
import type { Graph, Project, SkippedFile } from "../../model/project.ts";
import { groupOfFile, isNeverOpened, kindOf } from "./file-kinds.ts";
import { holdsName } from "./file-words.ts";

export type Matters = (file: SkippedFile) => boolean;

/** `refreshToken` or `refresh_token`, which are no words of a sentence. */
const IDENTIFIER = /\b(?=\w*(?:[a-z][A-Z]|\w_\w))\w+/g;
const MAX_TASK_CHARS = 2000;

const isBundle = ({ reason }: SkippedFile) => reason.includes("minified");
const isHandWritten = (file: SkippedFile) => kindOf(file.path) === "code" && !isBundle(file);

/** For an answer about all the code. Styles and data hold no calls. */
export const isCode: Matters = ({ path }) => kindOf(path) === "code" && languageOf(path)?.tier !== "data";

export function mayDeclare(project: Project, name: string): Matters {
  const bare = name.match(/[\p{ID_Continue}-]+/gu)?.at(-1) ?? name;
  const isDeclared = project.symbolsNamed(bare).length > 0;
  return (file) => {
    const { path } = file;
    // Styles, data and bundles hold many plain words, and matter only when the code has no answer.
    if (isNeverOpened(path) || (isDeclared && !isHandWritten(file))) return false;
    const isListed = project.files.has(path) && project.symbolsIn(path).some((symbol) => symbol.name === bare);
    return !isListed && holdsName(project, path, bare);
  };
}

/** The text of a file that was parsed in part is searched in full, so there only a declaration can be missing. */
export function mayAnswer(project: Project, task: string): Matters {
  const text = task.trim().slice(0, MAX_TASK_CHARS);
  const names = /^\w+$/.test(text) ? [text] : (text.match(IDENTIFIER) ?? []);
  const terms = [...new Set(termsOf(text))];
  return (file) => {
    const { path } = file;
    const held = isNeverOpened(path) ? [] : names.filter((name) => holdsName(project, path, name));
    if (project.files.has(path) || !isHandWritten(file))
      return held.some((name) => project.symbolsNamed(name).length === 0);
    const shared = terms.filter((term) => holdsName(project, path, term, "terms"));
    return held.length > 0 || shared.length * 2 > terms.length;
  };
}

/** Whether calls from these files may be missing: they were parsed in part, or what they call was. */
export function mayBeCalledFrom(project: Project, graph: Graph, callers: ReadonlySet<string>): Matters {
  const groups = new Set(callers.values().map((path) => groupOfFile(project, path)));
  const folders = new Set(callers.values().map(folderOf));
  return (file) => {
    const { path } = file;
    if (path.endsWith("/")) return true;
    if (!isCode(file) || isBundle(file) || !groups.has(groupOfFile(project, path))) return false;
    if (!project.files.has(path) || folders.has(folderOf(path))) return true;
    return graph.boundTo(path).some(({ source }) => callers.has(project.symbol(source)?.file ?? ""));
  };
}
