/** `function bake(tin) { return oven.warm(tin) }` takes `oven` from the scope around it. */
import type { Node } from "oxc-parser";
import { declaredBy, namesIn } from "../extract/hoisting.ts";

/** The fields that hold a name which is no variable, unless the node is `computed`. */
const LABELS = new Set(["key", "property", "label", "exported", "qualifier", "meta"]);

export interface FreeNames {
  uses: Set<string>;
  assigns: Set<string>;
  /** It imports by a relative path or asks where its file is. */
  knowsItsFile: boolean;
}

interface Bound {
  values: ReadonlySet<string>;
  types: ReadonlySet<string>;
}

const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null && "type" in value;
const adding = (names: ReadonlySet<string>, more: string[]) => (more.length > 0 ? new Set([...names, ...more]) : names);

/** It may name too many, as a `var` that is used outside its block, and never too few. */
export function freeNamesIn(statement: Node): FreeNames {
  const found: FreeNames = { uses: new Set(), assigns: new Set(), knowsItsFile: false };
  function visit(node: Node, outer: Bound, isType: boolean): void {
    if (node.type === "Identifier" || node.type === "JSXIdentifier") {
      if (!(isType ? outer.types : outer.values).has(node.name)) found.uses.add(node.name);
    } else if (node.type === "JSXElement" || node.type === "JSXFragment") found.uses.add("React");
    else if (node.type === "MetaProperty") found.knowsItsFile ||= node.meta.name === "import";
    else if (node.type === "ImportExpression" || node.type === "TSImportType") {
      found.knowsItsFile ||= !/"value":"[^."]/.test(JSON.stringify(node, ["source", "argument", "literal", "value"]));
    }
    const assigned =
      node.type === "AssignmentExpression" ? node.left : node.type === "UpdateExpression" ? node.argument : null;
    for (const name of namesIn(assigned)) if (!outer.values.has(name)) found.assigns.add(name);

    const bound = { values: adding(outer.values, valuesBoundBy(node)), types: adding(outer.types, typesBoundBy(node)) };
    for (const [field, value] of Object.entries(node)) {
      if (isLabel(node, field)) continue;
      const namesType = field === "typeName" || (isType && field === "left");
      for (const child of Array.isArray(value) ? value : [value]) if (isNode(child)) visit(child, bound, namesType);
    }
  }
  visit(statement, { values: new Set(), types: new Set() }, false);
  found.knowsItsFile ||= ["require", "__dirname", "__filename"].some((name) => found.uses.has(name));
  return found;
}

export function isLabel(node: Node, field: string): boolean {
  if (LABELS.has(field)) return !("computed" in node && node.computed);
  if (field === "name") return node.type === "JSXAttribute" || node.type === "TSTypeParameter";
  return (field === "right" && node.type === "TSQualifiedName") || (field === "id" && node.type === "TSEnumMember");
}

function valuesBoundBy(node: Node): string[] {
  if (node.type === "BlockStatement" || node.type === "StaticBlock") return node.body.flatMap(declaredBy);
  if (node.type === "SwitchStatement") return node.cases.flatMap(({ consequent }) => consequent.flatMap(declaredBy));
  if (node.type === "ForStatement") return node.init ? declaredBy(node.init) : [];
  if (node.type === "ForInStatement" || node.type === "ForOfStatement") return declaredBy(node.left);
  if (node.type === "CatchClause") return namesIn(node.param);
  if (node.type === "TSIndexSignature") return node.parameters.map(({ name }) => name);
  const own = node.type === "FunctionExpression" || node.type === "ClassExpression" ? namesIn(node.id) : [];
  const isSignature = "params" in node && !node.type.startsWith("TSTypeParameter");
  return isSignature ? [...own, ...(node.params as Node[]).flatMap(namesIn)] : own;
}

function typesBoundBy(node: Node): string[] {
  if (node.type === "TSMappedType") return [node.key.name];
  const declared = "typeParameters" in node ? node.typeParameters : undefined;
  return declared?.params.map(({ name }) => name.name) ?? [];
}
