/** Whether new code uses a name that surely does not exist: of a module, of a type, or by itself. */
import { posix } from "node:path";
import { spanAt } from "../../../base/spans.ts";
import { offsetsOfWord } from "../../../base/words.ts";
import { fileNode } from "../../../index/project-files.ts";
import type { NameUse } from "../../../languages/api/uses.ts";
import { isTestPath } from "../../../languages/test-code.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Project } from "../../../model/project.ts";
import { relativesOf } from "../../graph/lineage.ts";
import type { Source } from "../source.ts";
import { lastName, usesIn } from "../uses.ts";

/** A module that a build writes is not there until it has run. */
const BUILT = /(^|[^a-z])(generated|gen|dist|build|out|pb2?|_?version|config\.h)([^a-z]|$)|[$+]types/i;

/** True if it surely does not exist, false if it may not, and nothing if there is no reason to speak. */
export async function isNoSuchName(use: NameUse, file: Source, head: Project): Promise<boolean | undefined> {
  if (use.isModule) return use.isSurelyMissing ? !BUILT.test(use.name) : undefined;
  // One that is surely missing is told at its import.
  if (use.owner === undefined) return (!use.isSurelyMissing && (await isUndefined(use, file, head))) || undefined;
  if (use.isSurelyMissing) return true;
  if (use.isOpen) return undefined;
  const owner = head.symbol(use.owner);
  if (use.owner.includes("#") && owner?.kind !== "module")
    return (owner && (await lacksMethod(owner, use, file, head))) || undefined;
  return (file.checks.hasClosedModules && !mayDeclare(owner ? [owner.file] : [], use, head)) || undefined;
}

async function isUndefined(use: NameUse, { checks, wildcards, path, text }: Source, head: Project): Promise<boolean> {
  if (!checks.listsAllBuiltins || checks.isBuiltin?.(use.name) || use.isImport || wildcards.length > 0) return false;
  if (!/^\w+$/.test(use.name)) return false;
  // Code without imports may be run with names that its host supplies.
  if (checks.isDynamic)
    return (
      head.syntaxOf(path).imports.length > 0 &&
      !checks.makesNames?.test(text) &&
      !path.endsWith(".ipynb") &&
      !(await mayBind(path, text, use, head))
    );
  // Generated code that is not indexed may be part of the package.
  const isBeside = (other: string) => other !== path && posix.dirname(other) === posix.dirname(path);
  const beside = head.allPaths.filter((other) => isBeside(other) && (use.isCall || !head.files.has(other)));
  return !mayDeclare(beside, use, head);
}

/** Whether the file has the name where it is no use of nothing, and so perhaps gives it a value. */
async function mayBind(path: string, text: string, { name }: NameUse, head: Project): Promise<boolean> {
  const { comments, strings } = head.syntaxOf(path);
  const unbound = new Set((await usesIn(head, path)).flatMap(({ state, at }) => (state === "missing" ? at : [])));
  return offsetsOfWord(text, name).some(
    (at) => !unbound.has(at) && text[at - 1] !== "." && !spanAt(comments, at) && !spanAt(strings, at),
  );
}

async function lacksMethod(type: CodeSymbol, use: NameUse, file: Source, head: Project): Promise<boolean> {
  const { impliedMethods, makesNames, addsMembers, keepsSignature, isDynamic } = file.checks;
  if (!use.isCall || file.isLenient || !impliedMethods || impliedMethods.test(use.name)) return false;
  if (!/^(class|interface)$/.test(type.kind) || use.outsideBases?.length) return false;
  // A test may give a mock the type of what it stands for.
  if (isDynamic && isTestPath(file.path)) return false;
  const graph = await head.graph("code");
  const lineage = [type, ...relativesOf(head, graph, type, "above")];
  const known = new Set(lineage.map(({ name }) => name));
  const isClosed = (each: CodeSymbol) => {
    const position = head.symbolsIn(each.file).findIndex(({ id }) => id === each.id);
    const { bases = [], decorators = [] } = head.syntaxOf(each.file).symbols[position] ?? {};
    const mayAdd = (name: string) => addsMembers?.test(name) ?? (keepsSignature && !keepsSignature.test(name));
    return (
      bases.every((base) => known.has(lastName(base))) &&
      !decorators.some(({ name }) => mayAdd(lastName(name))) &&
      !file.checks.lenientFiles?.test(each.file) &&
      !makesNames?.test(head.read(each.file))
    );
  };
  // The value may be of a subtype, and a mixin that nothing constructs counts on its siblings.
  const below = relativesOf(head, graph, type, "below");
  const isMade = graph.boundTo(type.id).some(({ relation, certain }) => certain && relation === "calls");
  if (isDynamic ? below.length > 0 || !isMade : below.length > 0 && head.symbolsNamed(use.name).length > 0)
    return false;
  const isSetHere = offsetsOfWord(file.text, use.name).some((at) => !file.calls.some((call) => call.at === at));
  const homes = lineage.flatMap((each) => (each.file === file.path ? [] : each.file));
  return lineage.every(isClosed) && !isSetHere && !mayDeclare(homes, use, head);
}

/** A macro in one of `paths` may declare it, and so may a file that was not read. */
const mayDeclare = (paths: string[], { name }: NameUse, project: Project): boolean =>
  [...paths, ...project.skipped.map(({ path }) => path)].some((path) => holdsWord(project, path, name));

function holdsWord(project: Project, path: string, word: string): boolean {
  try {
    return offsetsOfWord(project.read(path), word).length > 0;
  } catch {
    return true;
  }
}

export function describeNewName({ name, owner, isModule }: NameUse, path: string, head: Project) {
  const holder = isModule ? undefined : head.symbol(owner ?? "");
  const lack = isModule || owner ? "does not exist" : "is neither defined nor imported";
  const message = holder ? `has no \`${name}\`, which is asked of it` : `asks for \`${name}\`, which ${lack}`;
  return { kind: "import" as const, symbol: holder ?? fileNode({ path }), message };
}
