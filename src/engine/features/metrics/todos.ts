/** Finds the notes that comments leave for later, such as `TODO`. */
import { masked } from "../../base/secrets/mask.ts";
import type { Project } from "../../model/project.ts";
import type { Codebase, CodeFile, Within } from "../structure/codebase.ts";
import { perFile, sourceOf } from "../structure/source.ts";

/** Most urgent first. */
export const MARKERS = ["FIXME", "BUG", "XXX", "HACK", "TODO"];

export interface Todo {
  file: string;
  line: number;
  kind: string;
  /** From the marker to the end of its line. */
  text: string;
}

type File = Pick<CodeFile, "path" | "symbols">;

function find(project: Project, { path }: File, markers: readonly string[]): Todo[] {
  const marker = new RegExp(String.raw`(?<![\w-])(${markers.join("|")})(?![\w-]).*`, "g");
  const source = sourceOf(project, path);
  const { text } = source;
  if (text.search(marker) < 0) return [];
  const todos = source.syntax.comments.flatMap(({ start, end }) =>
    Array.from(text.slice(start, end).matchAll(marker), ({ 0: note, 1: kind = "", index }) => ({
      file: path,
      line: source.lines.lineAt(start + index),
      kind,
      text: masked(note.replace(/(\*\/|-->).*/, "").trimEnd()),
    })),
  );
  // A copy, since a slice would keep the whole text in memory.
  return structuredClone(todos);
}

const usualTodos = perFile((project, file: File) => find(project, file, MARKERS));

/** In the order of `markers`, then by place. A marker is a word of letters, digits and underscores. */
export function todosIn(
  project: Project,
  base: Codebase,
  within: Within,
  markers: readonly string[] = MARKERS,
): Todo[] {
  return [...project.files.values()]
    .filter(({ path }) => within(path) && base.files.get(path)?.role !== "generated")
    .flatMap(({ path }) => {
      const file = base.files.get(path) ?? { path, symbols: project.symbolsIn(path) };
      return markers === MARKERS ? usualTodos(project, file) : find(project, file, markers);
    })
    .sort((a, b) => markers.indexOf(a.kind) - markers.indexOf(b.kind));
}
