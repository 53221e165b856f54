import type { Collector } from "../../resolve/extract/collector.ts";
import { variable } from "../../resolve/extract/declarations.ts";
import { store } from "../../resolve/extract/stores.ts";
import { type Ref, type ScopeFacts, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** For each function, the names that its `global` and `nonlocal` statements hand to an outer scope. */
const outerNames = new WeakMap<ScopeFacts, Map<string, number>>();
/** For each method, the name of its first parameter and its class. */
export const receivers = new WeakMap<ScopeFacts, { name: string; type: number }>();

export const isPublic = (name: Syntax): boolean => !name.text.startsWith("_") || name.text.endsWith("__");

export function declareOuter(file: Collector, node: Syntax): void {
  let scope = node.type === "global_statement" ? 0 : (file.scope.parent ?? 0);
  while (scope > 0 && file.scopeAt(scope).kind !== "function") scope = file.scopeAt(scope).parent ?? 0;
  const names = outerNames.get(file.scope) ?? new Map();
  for (const name of node.children) names.set(name.text, scope);
  outerNames.set(file.scope, names);
}

export interface Assignment {
  /** The whole statement, when the name is to become a symbol outside functions. */
  statement?: Syntax;
  from: number;
  isAnnotated?: boolean;
  holdsLambda?: boolean;
}

/** Binds the names in an assignment's target to the value that `read` gives. */
export function assign(file: Collector, target: Syntax | undefined, read: () => Ref, assignment: Assignment): Ref {
  const { statement, from, isAnnotated, holdsLambda } = assignment;
  const isInClass = file.scope.kind === "type";
  if (target?.type === "identifier" && statement && (!file.isLocal || holdsLambda)) {
    const kind = holdsLambda ? (isInClass ? "method" : "function") : isInClass ? "field" : "variable";
    const declared = {
      node: statement,
      name: target,
      kind,
      exported: isPublic(target) && !file.isLocal,
      overloads: true,
    } as const;
    return variable(file, declared, read, { from, until: file.branchEnd, weak: isInClass && !isAnnotated });
  }
  const value = read();
  if (target?.type === "identifier") bindName(file, target, value, from);
  else if (target?.type === "attribute") bindAttribute(file, target, value, isAnnotated);
  else if (target?.type === "subscript") file.visitAll(target.children);
  else if (target?.type === "as_pattern_target") assign(file, target.first, () => value, assignment);
  else {
    for (const [index, part] of target?.children.entries() ?? []) {
      const item = target?.type.includes("splat") ? UNKNOWN : file.add("part", value, index);
      assign(file, part, () => item, { statement, from });
    }
  }
  return value;
}

function bindName(file: Collector, name: Syntax, value: Ref, from: number): void {
  const outer = outerNames.get(file.scope)?.get(name.text);
  if (outer === undefined) file.local(name, value, from);
  else file.bind({ name: name.text, role: "value", value, from, until: from }, outer);
}

function bindAttribute(file: Collector, target: Syntax, value: Ref, isAnnotated = false): void {
  const receiver = receivers.get(file.scope);
  const name = target.get("attribute")?.text;
  if (name && receiver && target.get("object")?.text === receiver.name) {
    // No offset reaches it, so the class body does not see it as a plain name.
    file.bind({ name, role: "value", value, weak: !isAnnotated, from: file.root.end + 1 }, receiver.type);
  }
  store(file, file.visit(target), value);
}
