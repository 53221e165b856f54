/** The `a` of `a()` or the `b` of `a.b()`: the declarations that a name stands for. */

import { isModule } from "./answers.ts";
import { declarationsOf, meaningOf, NO_MEANING, typeOf } from "./evaluate.ts";
import { membersNamed } from "./members.ts";
import { describedExports, exportsNamed, exportsOf, globalsNamed, isInScript } from "./modules.ts";
import { allMembers, type Meaning, type Node, type NodeOf, ownMembers } from "./node.ts";

export function findMeaning(node: Node): Meaning {
  if (node.is("member")) return meaningOfMember(node);
  if (node.is("narrowed")) return meaningOf(node.at(node.term.subject));
  if (node.is("copy")) {
    // A copy of something that has no symbol is a declaration in its own right.
    const meaning = meaningOf(node.at(node.term.target));
    const isWorthFollowing = meaning.declarations.some((each) => each.symbol || each.is("module") || each.is("class"));
    return isWorthFollowing || (meaning.doubt && !node.symbol) ? meaning : { declarations: [node] };
  }
  const meaning = node.is("module") ? { declarations: [node] } : merge(stepsFrom(node).map(meaningOf));
  return isGuess(node) ? { ...meaning, doubt: "guessed" } : meaning;
}

/** Whether this very step, from a name to what it refers to, is a guess. */
export function isGuess(node: Node): boolean {
  const { term, unit } = node;
  switch (term.kind) {
    case "module":
      return term.specifier !== "" && unit.program.specifiers.resolve(term.specifier, unit.path).isGuess === true;
    case "required":
      return isGuess(node.at(term.module));
    case "qualified":
    case "member": {
      const container = node.at(term.kind === "member" ? term.receiver : term.container);
      const isNamed = container.is("module") || container.is("binding") || container.is("required");
      return isNamed && declarationsOf(container).some((each) => each.is("module") && isGuess(each));
    }
    case "global":
      // Only a page's scripts share their globals for sure.
      return isModule(unit.facts) && stepsFrom(node).some(isInScript);
    default:
      return false;
  }
}

/** What a name refers to directly, before any of that is followed. */
export function stepsFrom(node: Node): readonly Node[] {
  const { term, unit } = node;
  switch (term.kind) {
    case "binding":
      return node.all(term.declarations);
    case "forward":
      return [node.at(term.target)];
    case "global":
      return globalsNamed(term.name, unit.program);
    case "required": {
      const module = node.at(term.module);
      const assigned = assignedExportOf(module);
      if (!assigned) return [module];
      return allMembers(exportsOf(assigned.unit)).length > 0 ? [assigned, module] : [assigned];
    }
    case "qualified":
      return declarationsOf(node.at(term.container)).flatMap((container) => staticMembers(container, term.name));
    default:
      return [];
  }
}

function assignedExportOf(module: Node): Node | undefined {
  const unit = module.is("module") ? module.unit.imported(module.term.specifier) : undefined;
  const assigned = unit?.facts.assigned;
  return assigned === undefined ? undefined : unit?.at(assigned);
}

function staticMembers(container: Node, name: string): readonly Node[] {
  if (container.is("namespace")) return ownMembers(container, name);
  if (!container.is("module")) return [];
  const unit = container.unit.imported(container.term.specifier);
  // Whatever comes from another package is that package, as far as the graph goes.
  if (!unit) {
    const described = describedExports(container.term.specifier, name, container.unit.program);
    return described.length > 0 ? described : [container];
  }
  const exported = exportsNamed(unit, name);
  if (exported.length > 0 || unit.facts.listsAllExports) return exported;
  const assigned = assignedExportOf(container);
  if (name === "default") return [assigned ?? container];
  if (!assigned) return [];
  const inNamespace = declarationsOf(assigned).flatMap((each) => (each.is("namespace") ? ownMembers(each, name) : []));
  return inNamespace.length > 0
    ? inNamespace
    : membersNamed(typeOf(assigned), name).flatMap((member) => member.declarations);
}

function meaningOfMember(node: NodeOf<"member">): Meaning {
  const members = membersNamed(typeOf(node.at(node.term.receiver)), node.term.name);
  const alternatives = members.map(({ declarations }) => merge(declarations.map(meaningOf)));
  const { declarations, doubt } = merge(alternatives);
  if (members.length === 0 || members.some(({ isOpen }) => isOpen)) return { declarations, doubt: "open" };
  const differ = alternatives.some(
    (each) => each.declarations.length > 0 && each.declarations.length < declarations.length,
  );
  return { declarations, doubt: isGuess(node) ? "guessed" : (doubt ?? (differ ? "one of" : undefined)) };
}

function merge(meanings: readonly Meaning[]): Meaning {
  if (meanings.length <= 1) return meanings[0] ?? NO_MEANING;
  const declarations = [...new Set(meanings.flatMap((meaning) => meaning.declarations))];
  return { declarations, doubt: meanings.find((meaning) => meaning.doubt)?.doubt };
}

/** Whether a framework may find a declaration of this name in any file, with no import. */
export function isImplicit(node: Node): node is NodeOf<"global" | "registered"> {
  if (!node.is("global")) return node.is("registered");
  const { program, path } = node.unit;
  return declarationsOf(node).length === 0 && program.specifiers.importsImplicitly(path);
}
