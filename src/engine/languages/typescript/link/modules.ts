/** What `import { a } from "./b"` finds in that module, and what a name that no scope declares finds in the project. */

import { PROVIDES } from "../facts.ts";
import { isDeclarationFile } from "../file-kinds.ts";
import { PARTS } from "./answers.ts";
import { type Node, type NodeOf, ownMembers } from "./node.ts";
import type { Program, Reexported, Unit } from "./program.ts";

export const exportsOf = (unit: Unit) => unit.at(unit.facts.exports) as NodeOf<"namespace">;

const globalsOf = (unit: Unit) => unit.at(unit.facts.globals) as NodeOf<"namespace">;

export function exportsNamed(unit: Unit, name: string): readonly Node[] {
  const own = ownMembers(exportsOf(unit), name);
  if (own.length > 0 || name === "default") return own;
  // Nearest first, so that a module's own export hides one that it re-exports. Only those that have it are opened.
  for (const { distances } of reexportsOf(unit)) {
    const offering = unit.program.providers(PROVIDES.export(name)).filter((path) => distances.has(path));
    for (const path of offering.sort((a, b) => Number(distances.get(a)) - Number(distances.get(b)))) {
      const module = unit.program.unit(path);
      const found = module ? ownMembers(exportsOf(module), name) : [];
      if (found.length > 0) return found;
    }
  }
  const declared = declarationFileOf(unit);
  return declared ? exportsNamed(declared, name) : [];
}

/** The `oven.d.ts` beside an `oven.js` has the types that importers see. */
function declarationFileOf({ program, path }: Unit): Unit | undefined {
  const beside = path.replace(/\.([cm]?)js$/, ".d.$1ts");
  return beside === path ? undefined : program.unit(beside);
}

/** The modules behind `export *`, in rounds that each go twice as far, so that a long chain is kept in few pieces. */
function* reexportsOf(unit: Unit): Generator<Reexported> {
  unit.reexported ??= unit.program.lookups.memo((round: number) => reexportedIn(unit, round));
  for (let round = 0; ; round++) {
    const found = unit.reexported(round);
    if (found.distances.size > 0 || found.isPartial) yield found;
    if (found.farthest.length === 0) return;
  }
}

function reexportedIn({ program, path, reexported }: Unit, round: number): Reexported {
  const earlier = Array.from({ length: round }, (_, index) => reexported?.(index) as Reexported);
  const distances = new Map<string, number>();
  const isNew = (file: string) =>
    file !== path && !distances.has(file) && !earlier.some((each) => each.distances.has(file));
  let farthest = earlier.at(-1)?.farthest ?? [path];
  let isPartial = false;
  for (let step = 0; step < 2 ** (round - 1) && farthest.length > 0; step++) {
    const next: string[] = [];
    for (const from of farthest) {
      const module = program.unit(from);
      module?.ask(PARTS.wildcards);
      const declared = module && round > 0 ? declarationFileOf(module) : undefined;
      const targets = (module?.facts.wildcards ?? []).map((each) => program.specifiers.resolve(each, from).path);
      for (const target of declared ? [declared.path, ...targets] : targets) {
        if (target === undefined) isPartial = true;
        else if (isNew(target)) {
          distances.set(target, step);
          next.push(target);
        }
      }
    }
    farthest = next;
  }
  return { distances, farthest, isPartial };
}

/** Whether the module is known in full and has no such export. */
export function lacksExport(unit: Unit, name: string): boolean {
  const { program, facts, path } = unit;
  const declared = declarationFileOf(unit);
  if (declared && !lacksExport(declared, name)) return false;
  if (!facts.listsAllExports || exportsNamed(unit, name).length > 0) return false;
  // A declaration file may describe a CommonJS module, whose default import is the whole of it.
  if (name === "default") return !isDeclarationFile(path);
  const isKnown = ({ distances, isPartial }: Reexported) =>
    !isPartial && distances.keys().every((each) => program.unit(each)?.facts.listsAllExports);
  return reexportsOf(unit).every(isKnown) && augmentationsNamed(name, program).length === 0;
}

/** Whether a global is declared by a plain script, and not in a declaration file or in `declare global`. */
export const isInScript = ({ unit }: Node): boolean => !isDeclarationFile(unit.path) && !unit.facts.listsAllExports;

export const builtinsNamed = (name: string, program: Program) => ownMembers(globalsOf(program.builtins), name);

/** A global is built in, or is declared by a script or in `declare global`. */
export function globalsNamed(name: string, program: Program): readonly Node[] {
  const builtin = builtinsNamed(name, program);
  if (builtin.length > 0) return builtin;
  const declared: Node[] = [];
  for (const path of program.providers(PROVIDES.global(name))) {
    declared.push(...ownMembers(globalsOf(program.unit(path) as Unit), name));
    // Scripts that use the same name for their own functions are separate programs.
    if (declared.filter(isInScript).length > 1) return [];
  }
  return declared;
}

/** The declarations of `name` in `declare module "x"` blocks, each with the module that it adds to. */
export function augmentationsNamed(name: string, program: Program): { module: Unit; added: readonly Node[] }[] {
  return program.augmenters(name).flatMap((path) => {
    const unit = program.unit(path) as Unit;
    return unit.facts.augmentations.flatMap((ref) => {
      const block = unit.at(ref) as NodeOf<"namespace">;
      const module = unit.imported(block.term.name);
      const added = ownMembers(block, name);
      return module && added.length > 0 ? [{ module, added }] : [];
    });
  });
}

/** The few exports of other packages that are described with the built-in types. */
export function describedExports(specifier: string, name: string, { builtins }: Program): readonly Node[] {
  const blocks = builtins.facts.augmentations.map((ref) => builtins.at(ref) as NodeOf<"namespace">);
  return blocks.filter(({ term }) => term.name === specifier).flatMap((block) => ownMembers(block, name));
}
