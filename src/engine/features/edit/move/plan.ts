import { groupOf, languageNamed, loadLanguage } from "../../../languages/registry.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Project } from "../../../model/project.ts";
import { contentsAfter, type FileChange } from "../change.ts";
import { readOrBegin, readSourceFile } from "../source-file.ts";
import { checkMove, importersOf, stateOf } from "./check.ts";
import { ModuleEditor } from "./module-editor.ts";
import { Move } from "./move.ts";
import { refuse } from "./refuse.ts";

/** The changes that move a top-level symbol to another file. Refuses unless every use still means what it did. */
export async function planMove(
  project: Project,
  symbol: CodeSymbol,
  requested: string,
  updatesImporters: boolean,
): Promise<{ changes: FileChange[]; to: string }> {
  const { root } = project;
  const { id, name, file: from } = symbol;
  const language = project.files.get(from)?.language ?? "";
  const { loadModuleSyntax } = await loadLanguage(languageNamed(language));
  if (!loadModuleSyntax) throw refuse(`A move does not apply to ${language} files. Use ordinary edits.`);
  if (symbol.parent !== from) throw refuse(`${id} is not at the top level of its file. Move ${symbol.parent} instead.`);
  const syntaxIn = (version: Project) => loadModuleSyntax(version.lookupsOf(groupOf(language)));
  const [syntax, graph] = [await syntaxIn(project), await project.graph()];
  const source = new ModuleEditor(syntax, readSourceFile(root, from));
  const target = readOrBegin(root, requested);
  const to = target.path;
  if (to === from) throw refuse(`${name} is already in ${to}. Give another dest_file.`);
  if (!syntax.canHold(from, to))
    throw refuse(`${to} cannot hold the code of ${from}. Give a dest_file with the same ending.`);

  const destination = new ModuleEditor(syntax, target, source.file.text);
  const paths = importersOf(graph, from).filter((path) => path !== to && path !== from);
  const importers = paths.map((path) => new ModuleEditor(syntax, readSourceFile(root, path)));
  const isUsedAtDestination = graph.sitesOf(id).some(({ file, certain }) => certain && file === to);
  const move = new Move({ syntax, name, source, destination, importers, updatesImporters, isUsedAtDestination });
  move.edit();
  // The destination is written first, so that the code is never in no file.
  const changes = [destination, source, ...importers].flatMap((editor) => editor.change() ?? []);

  const watched = [from, to, ...paths];
  const before = await stateOf(project, { name, home: from, pair: [from, to], watched });
  await project.asIf(contentsAfter(root, changes), async (other) => {
    const after = await stateOf(other, { name, home: to, pair: [from, to], watched });
    await checkMove({
      name,
      before,
      after,
      project: other,
      syntax: await syntaxIn(other),
      newImports: move.newImports,
    });
  });
  return { changes, to };
}
