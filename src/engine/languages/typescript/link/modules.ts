import { isDeclarationFile } from "../file-kinds.ts";
import type { Node, NodeOf, Program, Reexports, Unit } from "./program.ts";

function tableOf(node: NodeOf<"namespace" | "shape">): Map<string, Node[]> {
  const { term } = node;
  node.members ??= Map.groupBy(node.all(term[0] === "shape" ? term[1] : term[2]), (member) => member.term[1] as string);
  return node.members;
}

/** The members that a namespace or a shape itself declares under `name`. */
export const ownMembers = (node: NodeOf<"namespace" | "shape">, name: string): readonly Node[] =>
  tableOf(node).get(name) ?? [];

export const ownNames = (node: NodeOf<"namespace" | "shape">): string[] => [...tableOf(node).keys()];

export const exportsOf = (unit: Unit) => unit.at(unit.facts.exports) as NodeOf<"namespace">;

export function exportsNamed(unit: Unit, name: string): readonly Node[] {
  const own = ownMembers(exportsOf(unit), name);
  if (own.length > 0 || name === "default" || unit.facts.wildcards.length === 0) return own;
  return reexportsOf(unit).byName.get(name) ?? [];
}

export function reexportsOf(unit: Unit): Reexports {
  if (unit.reexports) return unit.reexports;
  const reexports: Reexports = { byName: new Map(), isComplete: true };
  // Breadth first, so that a module's own export hides one that it re-exports.
  const reached = new Set([unit]);
  for (const current of reached) {
    reexports.isComplete &&= current.facts.listsAllExports;
    for (const [name, nodes] of tableOf(exportsOf(current)))
      if (!reexports.byName.has(name)) reexports.byName.set(name, nodes);
    for (const specifier of current.facts.wildcards) {
      const next = current.imported(specifier);
      if (next) reached.add(next);
      else reexports.isComplete = false;
    }
  }
  unit.reexports = reexports;
  return reexports;
}

/** Whether the module is known in full and has no such export. */
export function lacksExport(unit: Unit, name: string): boolean {
  if (!unit.facts.listsAllExports || exportsNamed(unit, name).length > 0) return false;
  // A declaration file may describe a CommonJS module, whose default import is the whole of it.
  if (name === "default") return !isDeclarationFile(unit.path);
  return reexportsOf(unit).isComplete && augmentationsNamed(name, unit.program).length === 0;
}

/** A global is built in, or is declared by a script or in `declare global`. */
export function globalsNamed(name: string, program: Program): readonly Node[] {
  let found = program.globals.get(name);
  if (!found) {
    const declaredIn = (unit: Unit | undefined) =>
      unit ? ownMembers(unit.at(unit.facts.globals) as NodeOf<"namespace">, name) : [];
    const builtin = declaredIn(program.builtins);
    const paths = builtin.length > 0 ? [] : program.symbols.globalFiles(name);
    const declared = paths.flatMap((path) => declaredIn(program.unit(path)));
    // Scripts that use the same name for their own functions are separate programs.
    const isAmbiguous =
      declared.filter(({ unit }) => !isDeclarationFile(unit.path) && !unit.facts.listsAllExports).length > 1;
    found = isAmbiguous ? [] : [...builtin, ...declared];
    program.globals.set(name, found);
  }
  return found;
}

/** The declarations of `name` in `declare module "x"` blocks, each with the module that it adds to. */
export function augmentationsNamed(name: string, program: Program): { module: Unit; added: readonly Node[] }[] {
  return program.symbols.augmentingFiles(name).flatMap((path) => {
    const unit = program.unit(path);
    return (unit?.facts.augmentations ?? []).flatMap((ref) => {
      const block = unit?.at(ref) as NodeOf<"namespace">;
      const module = block.unit.imported(block.term[1]);
      const added = ownMembers(block, name);
      return module && added.length > 0 ? [{ module, added }] : [];
    });
  });
}
