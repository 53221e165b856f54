import type { CodeSymbol, Edge, Problem, Relation } from "../../../model/graph.ts";
import type { FileLinks, Linker, LinkProject } from "../../language.ts";
import type { Facts, UseRelation } from "../facts.ts";
import { isJavaScriptFile } from "../file-kinds.ts";
import { membersNamed } from "./members.ts";
import { lacksExport } from "./modules.ts";
import { isTypeOnly, meaningOf } from "./names.ts";
import { type Node, Program, type Unit } from "./program.ts";
import { typeOf } from "./type-of.ts";

const RELATIONS: UseRelation[] = ["calls", "inherits", "overrides", "references"];

interface Target {
  symbol: CodeSymbol;
  certain: boolean;
}

export function createLinker(project: LinkProject<Facts>): Linker {
  const program = new Program(project);
  return {
    link(path) {
      const unit = program.unit(path);
      if (!unit) return { edges: [], brokenImports: [] };
      const links = linkImports(unit);
      const imported = new Set(links.edges.map(({ target }) => target));
      return {
        ...links,
        edges: [...links.edges, ...RELATIONS.flatMap((relation) => linkUses(unit, relation, imported))],
      };
    },
  };
}

function linkImports(unit: Unit): FileLinks {
  const edges: Edge[] = [];
  const brokenImports: Problem[] = [];
  let importsUnindexed = false;
  for (const { specifier, line, names = [] } of unit.facts.imports) {
    const resolution = unit.program.specifiers.resolve(specifier, unit.path);
    const { path, isGuess = false } = resolution;
    const isBroken = unit.program.specifiers.isBroken(resolution);
    if (resolution.tried && !isBroken) importsUnindexed = true;
    if (isBroken) brokenImports.push({ line, message: `Cannot find the module "${specifier}".` });
    if (path === undefined) continue;
    if (path !== unit.path)
      edges.push({ source: unit.path, target: path, relation: "imports", certain: !isGuess, lines: [line] });
    for (const [name, line] of names) {
      const module = unit.program.unit(path);
      if (module && !isGuess && lacksExport(module, name))
        brokenImports.push({ line, message: `"${specifier}" does not export "${name}".` });
    }
  }
  return { edges, brokenImports, importsUnindexed };
}

function linkUses(unit: Unit, relation: UseRelation & Relation, imported: ReadonlySet<string>): Edge[] {
  const symbols = unit.program.project.symbols(unit.path);
  const edges: Edge[] = [];
  for (const [name, index, ...lines] of unit.facts.uses[relation]) {
    const source = symbols[index]?.id ?? unit.path;
    for (const { symbol, certain } of targetsOf(unit.at(name), relation, imported)) {
      if (symbol.id !== source || relation === "calls")
        edges.push({ source, target: symbol.id, relation, certain, lines });
    }
  }
  return edges;
}

function targetsOf(name: Node, relation: UseRelation, imported: ReadonlySet<string>): Target[] {
  const { declarations, doubt } = meaningOf(name);
  const meant = relation === "calls" ? declarations.flatMap(calledBy) : declarations;
  const targets = meant.flatMap(({ symbol }) => (symbol ? [{ symbol, certain: doubt === undefined }] : []));
  if (relation !== "calls" || !name.is("member")) return targets;
  // A member that only a doc comment or an assigned value describes has no symbol to stand for the methods behind it.
  const isUnnamed = targets.length === 0 && declarations.some(({ unit }) => isJavaScriptFile(unit.path));
  if (doubt !== "open" && !isUnnamed) return targets;
  const namesakes = name.unit.program.symbols.namesakes(name.term[1], name.unit.path, imported);
  return [...targets, ...namesakes.map((symbol) => ({ symbol, certain: false }))];
}

/** A call reaches the value among merged declarations, and for a class also the constructor that runs. */
function calledBy(declaration: Node): readonly Node[] {
  if (isTypeOnly(declaration) || declaration.is("namespace")) return [];
  if (!declaration.is("class")) return [declaration];
  return [declaration, ...membersNamed(typeOf(declaration), "constructor").flatMap(({ declarations }) => declarations)];
}
