/** Refuses a move after which code that runs when its file loads could see other values. */
import type { ModuleOutline, Statement } from "../../../languages/api/module-syntax.ts";
import type { MoveParts } from "./parts.ts";
import { refuse } from "./refuse.ts";

type OutlineOf = MoveParts["outlineOf"];

/** It does something to others when it runs: a call for its effect, or a change of what its file does not declare. */
export const actsOutside = ({ statements }: ModuleOutline, { atLoad }: Statement): boolean =>
  atLoad.isCommand === true ||
  [...atLoad.changes].some((name) => !statements.some(({ declares }) => declares.includes(name)));

/** The declarations that running a statement may read, through the functions that it calls and the project's imports. */
export function reachedBy(outlineOf: OutlineOf, path: string, statement: Statement): Set<Statement> {
  const reached = new Set<Statement>();
  const pending = [...statement.atLoad.reads]
    .filter((name) => statement.uses.has(name))
    .map((name) => ({ path, name }));
  const seen = new Set<string>();
  for (const { path: file, name } of pending) {
    if (seen.has(`${name} ${file}`)) continue;
    seen.add(`${name} ${file}`);
    const { statements, imports } = outlineOf(file);
    const isMeant = (each: Statement) => each.declares.includes(name) || (each.isDefaultExport && name === "default");
    for (const declaration of statements.filter(isMeant)) {
      reached.add(declaration);
      // Nothing runs the body of a function that is only named.
      if (!statement.atLoad.calls && !statement.atLoad.registers) continue;
      for (const used of declaration.uses) pending.push({ path: file, name: used });
    }
    for (const { target, items, isWildcard } of imports) {
      if (target && isWildcard) pending.push({ path: target, name });
      for (const { local, imported, submodule } of items) {
        if (local !== name) continue;
        if (target && imported && !submodule) pending.push({ path: target, name: imported });
        const module = imported ? submodule : target;
        const taken = module ? outlineOf(file).chains.filter(({ parts }) => parts[0]?.name === name) : [];
        for (const { parts } of taken) pending.push({ path: module as string, name: parts[1]?.name ?? "" });
      }
    }
  }
  reached.delete(statement);
  return reached;
}

/** What `reachedBy` finds that can change. */
export function stateReachedBy(outlineOf: OutlineOf, path: string, statement: Statement): Statement[] {
  const reached = [...reachedBy(outlineOf, path, statement)];
  const isAssigned = (name: string) => reached.some(({ assigns }) => assigns.has(name));
  return reached.filter(({ atLoad, declares }) => atLoad.holdsState || declares.some(isAssigned));
}

export const dependsOnEnvironment = (outlineOf: OutlineOf, path: string, statement: Statement): boolean =>
  statement.atLoad.evaluates === true &&
  [statement, ...(statement.atLoad.calls ? reachedBy(outlineOf, path, statement) : [])].some(
    ({ readsEnvironment }) => readsEnvironment,
  );

/** `crossed` are the statements of each file that the moved one may now run on the other side of. */
export function checkInitialiser(parts: MoveParts, moved: Statement, crossed: Map<string, Statement[]>): void {
  const { name, source, outlineOf } = parts;
  const isRebound = (used: string) =>
    source.outline.statements.some(
      ({ start, declares, assigns, isType }) =>
        (assigns.has(used) && !declares.includes(used)) ||
        (start > moved.start && !isType && parts.syntax.importsAreCopies && declares.includes(used)),
    );
  const rebound = [...moved.atLoad.reads].find(
    (used) =>
      used !== name &&
      moved.uses.has(used) &&
      isRebound(used) &&
      source.declarationsOf(used).some(({ start }) => start < moved.start),
  );
  if (rebound)
    throw refuse(
      `${name} reads "${rebound}" when its file loads, and that is assigned again. Move it with ordinary edits.`,
    );
  if (!moved.atLoad.evaluates && !moved.atLoad.holdsState) return;
  const state = stateReachedBy(outlineOf, source.file.path, moved);
  for (const [path, statements] of crossed) {
    const mayInterfere = (other: Statement) => {
      const { calls, changes, registers, holdsState } = other.atLoad;
      if (moved.atLoad.evaluates && actsOutside(outlineOf(path), other)) return true;
      // Two variables whose calls share a counter or a registry depend on their order.
      const takesTurns = holdsState && moved.atLoad.holdsState && (calls || moved.atLoad.calls);
      const mayChange =
        changes.size > 0 ||
        (registers && moved.atLoad.holdsState) ||
        (calls && !holdsState && other.declares.length === 0);
      return (takesTurns || mayChange) && stateReachedBy(outlineOf, path, other).some((each) => state.includes(each));
    };
    const rival = statements.find((other) => !other.isEntry && !state.includes(other) && mayInterfere(other));
    if (!rival) continue;
    throw refuse(
      `${name} is worked out when its file loads, and the code at ${parts.placeOf(path, rival.start)} may change what it sees. Move it with ordinary edits, together with that code.`,
    );
  }
}
