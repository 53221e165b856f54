/** Turns each use of a name into edges to the symbols that it stands for. */

import type { CodeSymbol } from "../../../model/graph.ts";
import { TableReader } from "../../../resolve/packed.ts";
import type { FileLinks, Linker, Selection } from "../../api/language.ts";
import type { Lookups } from "../../api/lookups.ts";
import { type Facts, type Import, USE_RELATIONS, type UseRelation } from "../facts.ts";
import type { Use } from "../packing.ts";
import { computeType } from "./computed.ts";
import { meaningOf, typeOf } from "./evaluate.ts";
import { membersNamed } from "./members.ts";
import { lacksExport } from "./modules.ts";
import { findMeaning, isImplicit } from "./names.ts";
import { isTypeOnly, type Node } from "./node.ts";
import { Program, type Rules, type Unit } from "./program.ts";
import { functionsStoredIn } from "./stored.ts";
import { findType } from "./type-of.ts";

export const RULES: Rules = { type: findType, meaning: findMeaning, computed: computeType };

export function createLinker(lookups: Lookups<Facts>): Linker {
  const program = new Program(lookups, RULES);
  return {
    link(path, only) {
      const unit = program.unit(path);
      const links: Required<Pick<FileLinks, "edges" | "openCalls" | "brokenImports">> = {
        edges: [],
        openCalls: [],
        brokenImports: [],
      };
      if (!unit) return links;
      for (const each of only ? [] : unit.facts.imports) linkImport(unit, each, links);
      for (const relation of USE_RELATIONS) {
        const uses = new TableReader(unit.facts.uses[relation], unit.facts.strings);
        for (const use of uses.all()) if (!only || isSelected(unit, use, only)) linkUse(unit, use, relation, links);
      }
      return links;
    },
  };
}

function isSelected({ path, symbols }: Unit, [, owner, ...offsets]: Use, only: Selection): boolean {
  return offsets.some((offset) => only.hasUse(symbols[owner]?.id ?? path, offset));
}

function linkImport(
  { program, path: source }: Unit,
  { specifier, line, offset, names }: Import,
  links: FileLinks,
): void {
  const resolution = program.specifiers.resolve(specifier, source);
  const { path: target, isGuess } = resolution;
  if (program.specifiers.isBroken(resolution)) {
    links.brokenImports.push({ line, message: `Cannot find the module "${specifier}".` });
  }
  if (target === undefined) return;
  if (target !== source)
    links.edges.push({ source, target, relation: "imports", certain: !isGuess, offsets: [offset] });
  for (const { name, line } of isGuess ? [] : (names ?? [])) {
    const module = program.unit(target);
    if (module && lacksExport(module, name)) {
      links.brokenImports.push({ line, message: `"${specifier}" does not export "${name}".` });
    }
  }
}

function linkUse(unit: Unit, use: Use, relation: UseRelation, { edges, openCalls }: FileLinks): void {
  const [used, owner, ...offsets] = use;
  const source = owner < 0 ? unit.path : (unit.symbols[owner] as CodeSymbol).id;
  const node = unit.at(used);
  const { declarations, doubt } = meaningOf(node);
  const isCall = relation === "calls";
  const before = edges.length;
  for (const declaration of declarations) {
    if (isCall && (isTypeOnly(declaration) || declaration.is("namespace"))) continue;
    for (const { symbol } of isCall && declaration.is("class") ? withConstructor(declaration) : [declaration]) {
      if (symbol && (isCall || symbol.id !== source))
        edges.push({ source, target: symbol.id, relation, certain: !doubt, offsets });
    }
  }
  if (!isCall) return;
  if (isImplicit(node)) openCalls?.push({ source, name: node.term.name, reaches: "callables", offsets });
  // A member that only a doc comment or an assigned value describes has no symbol to stand for the methods behind it.
  const isUnnamed = edges.length === before && declarations.some((each) => each.unit.isJavaScript);
  for (const { id: target } of functionsStoredIn(node))
    edges.push({ source, target, relation, certain: false, offsets });
  if (!node.is("member")) return;
  const { name } = node.term;
  if ((doubt !== "open" && !isUnnamed) || name === "constructor") return;
  if (!name.startsWith("#")) openCalls?.push({ source, name, reaches: "methods", offsets });
  else {
    // No other file can hold a private name that this one sees.
    for (const { id: target } of unit.symbols.filter((each) => each.name === name && each.kind === "method")) {
      edges.push({ source, target, relation, certain: false, offsets });
    }
  }
}

/** A class, and the constructor that runs for it, which may be inherited. */
export const withConstructor = (node: Node): Node[] => [
  node,
  ...membersNamed(typeOf(node), "constructor").flatMap(({ declarations }) => declarations),
];
