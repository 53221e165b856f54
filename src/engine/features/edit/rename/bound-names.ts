/** The uses that a framework binds by a symbol's own name, such as `(click)="save()"` in a template or `settings.LIMIT`. */
import { LineMap } from "../../../base/line-map.ts";
import { compareText } from "../../../base/order.ts";
import { offsetsOfWord } from "../../../base/words.ts";
import { type CodeSymbol, isMember } from "../../../model/graph.ts";
import type { NameFact } from "../../../model/names.ts";
import type { Project } from "../../../model/project.ts";
import type { RenamePlan, Renaming } from "./model.ts";

/** Turns them from possible places into edits. */
export async function withBoundNames(
  project: Project,
  plan: RenamePlan,
  symbol: CodeSymbol,
  newName: string,
): Promise<RenamePlan> {
  const { names } = await project.graph();
  const family = new Set([symbol.id, ...plan.together]);
  const bound: NameFact[] = [];
  for (const use of names?.uses.filter(({ name }) => name === symbol.name) ?? []) {
    // A function may be registered under a name that only happens to be its own.
    const goesByOwnName =
      use.kind === "member" || use.kind === "setting" || (use.kind === "helper" && isMember(symbol));
    const targets = (goesByOwnName && (await names?.targetsOf(use))) || [];
    if (targets.length > 0 && targets.every(({ certain, definition }) => certain && family.has(definition.symbol)))
      bound.push(use);
  }

  const edits = [...plan.edits];
  const settled = new Set<string>();
  for (const [file, uses] of Map.groupBy(bound, (use) => use.file)) {
    const text = project.read(file);
    // The template may bind the new name itself.
    if (offsetsOfWord(text, newName).length > 0 && uses.some(({ kind }) => kind !== "setting")) continue;
    const lines = new LineMap(text);
    const starts = new Set(uses.map(({ line, column }) => (lines.startOf(line) ?? 0) + column - 1));
    const isEdited = (at: number) => plan.edits.some((edit) => edit.file === file && edit.start <= at && at < edit.end);
    for (const [line, offsets] of Map.groupBy(offsetsOfWord(text, symbol.name), (at) => lines.lineAt(at))) {
      const open = offsets.filter((at) => !isEdited(at));
      const edit = (start: number): Renaming => ({
        file,
        line,
        start,
        end: start + symbol.name.length,
        text: newName,
        nameOffset: 0,
        isDeclaration: false,
        isUse: true,
      });
      edits.push(...open.filter((at) => starts.has(at)).map(edit));
      if (open.length > 0 && open.every((at) => starts.has(at))) settled.add(`${line} ${file}`);
    }
  }
  if (edits.length === plan.edits.length) return plan;
  edits.sort((a, b) => compareText(a.file, b.file) || a.start - b.start);
  return { ...plan, edits, possible: plan.possible.filter(({ file, line }) => !settled.has(`${line} ${file}`)) };
}
