/** Plans the move of a top-level symbol to another file. It refuses unless the program would mean the same. */
import { cached } from "../../../base/cached.ts";
import { LineMap } from "../../../base/line-map.ts";
import type { ModuleOutline } from "../../../languages/api/module-syntax.ts";
import { groupOf, languageNamed, loadLanguage } from "../../../languages/registry.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Project } from "../../../model/project.ts";
import { loadOutsideReaders } from "../../structure/outside-readers.ts";
import { contentsAfter, type FileChange } from "../change.ts";
import { objectionToName } from "../rename/obstacles.ts";
import { readOrBegin, readSourceFile, type SourceFile } from "../source-file.ts";
import { bindingsOf, checkBindings } from "./bindings.ts";
import { importersOf, Loading, loadsOf } from "./loading.ts";
import { ModuleEditor } from "./module-editor.ts";
import { Move } from "./move.ts";
import type { MoveParts } from "./parts.ts";
import { conventionsOf, isWatchedSubclass } from "./readers.ts";
import { refuse } from "./refuse.ts";
import { type OldPlace, oldPlacesOf } from "./strings.ts";

export interface MovePlan {
  changes: FileChange[];
  to: string;
  /** Why the old file passes the name on though its importers are updated, as the end of a sentence. */
  whyPassedOn?: string;
  possible: OldPlace[];
}

export async function planMove(
  project: Project,
  symbol: CodeSymbol,
  requested: string,
  updatesImporters: boolean,
): Promise<MovePlan> {
  const { root } = project;
  const { id, name, file: from } = symbol;
  const language = project.files.get(from)?.language ?? "";
  const { loadModuleSyntax, naming } = await loadLanguage(languageNamed(language));
  if (!loadModuleSyntax || !naming) throw refuse(`A move does not apply to ${language} files. Use ordinary edits.`);
  if (symbol.parent !== from) throw refuse(`${id} is not at the top level of its file. Move ${symbol.parent} instead.`);
  const syntaxIn = (version: Project) => loadModuleSyntax(version.lookupsOf(groupOf(language)));
  const syntax = await syntaxIn(project);
  const graph = await project.graph("code");
  const target = readOrBegin(root, requested);
  const to = target.path;
  if (to === from) throw refuse(`${name} is already in ${to}. Give another dest_file.`);
  if (!syntax.canHold(from, to))
    throw refuse(`${to} cannot hold the code of ${from}. Give a dest_file with the same ending.`);

  const textOf = (path: string) => (path === to ? target.text : project.read(path));
  const outlines = new Map<string, ModuleOutline>();
  const outlineOf = (path: string) =>
    cached(outlines, path, () => syntax.read(path, textOf(path), project.syntaxOf(path)));
  const editorOf = (file: SourceFile, model?: string) =>
    new ModuleEditor(syntax, { ...project.syntaxOf(file.path), ...file }, outlineOf(file.path), model);
  const editorsOf = (paths: string[]) =>
    [...new Set(paths)]
      .filter((path) => path !== to && path !== from)
      .map((path) => editorOf(readSourceFile(root, path)));
  const sites = project
    .symbolsIn(from)
    .flatMap((each) => (each.name === name && each.parent === from ? graph.sitesOf(each.id) : []))
    .filter(({ certain }) => certain);
  const source = editorOf(readSourceFile(root, from));
  const parts: MoveParts = {
    syntax,
    isReserved: (word) =>
      objectionToName({ ...symbol, name: `${word}_`, kind: "variable" }, word, [naming], []) !== undefined,
    name,
    source,
    destination: editorOf(target, source.file.text),
    importers: editorsOf([...importersOf(graph, from), ...sites.map(({ file }) => file)]),
    sites,
    updatesImporters,
    newImports: [],
    outlineOf,
    placeOf: (path, offset) => `${path}:${new LineMap(textOf(path)).lineAt(offset)}`,
  };
  const oldPlaces = oldPlacesOf(project, parts);
  const readers = await loadOutsideReaders(project, [from]);
  const move = new Move(parts, {
    conventions: conventionsOf(readers, symbol, to),
    foreignBases: readers.foreignBasesOf(symbol).filter((base) => !naming.hooks?.plainBases?.test(base)),
    isWatchedSubclass: isWatchedSubclass(project, graph, syntax, symbol),
    sourceImporters: importersOf(graph, from),
    destinationImporters: editorsOf(importersOf(graph, to)),
    spelled: new Set(oldPlaces.map((place) => place.name)),
  });
  move.edit();
  // The destination is written first, so that the code is never in no file.
  const changes = [parts.destination, source, ...parts.importers].flatMap((editor) => editor.change() ?? []);

  const edited = changes.map(({ path }) => path);
  const watched = new Set([...edited, ...parts.importers.map(({ file }) => file.path)]);
  for (const path of [...edited]) for (const importer of importersOf(graph, path)) watched.add(importer);
  for (const path of watched) {
    const passesOn = project.syntaxOf(path).imports.some(({ names }) => names.some(({ local }) => local === "*"));
    if (passesOn) for (const importer of importersOf(graph, path)) watched.add(importer);
  }
  const scope = { name, pair: [from, to], watched: [...watched] };
  const before = await bindingsOf(project, { ...scope, holder: from });
  const loads = await project.asIf(contentsAfter(root, changes), async (other) => {
    checkBindings(scope, before, await bindingsOf(other, { ...scope, holder: to }));
    const otherGraph = await other.graph("code");
    const otherSyntax = await syntaxIn(other);
    return new Map(edited.map((path) => [path, loadsOf(other, otherGraph, otherSyntax, path)]));
  });
  new Loading(project, await project.graph("code"), { ...parts, syntax: await syntaxIn(project) }, loads).check();
  const stillHolds = (place: OldPlace) => place.name !== name || updatesImporters || move.registers;
  return { changes, to, whyPassedOn: move.whyPassedOn, possible: oldPlaces.filter(stillHolds) };
}
