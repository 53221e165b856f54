import type {
  CallExpression,
  Decorator,
  JSXElement,
  JSXElementName,
  JSXFragment,
  NewExpression,
  Node,
  TaggedTemplateExpression,
} from "oxc-parser";
import { EXTERNAL, type Ref, UNKNOWN, type UseRelation } from "../facts.ts";
import { readInheritance } from "./assignments.ts";
import { readExpression, readUse } from "./expressions.ts";
import type { Place } from "./place.ts";
import { VALUE } from "./scope.ts";
import { isNamed, stringIn } from "./syntax.ts";
import { readType, readTypeArguments } from "./types.ts";

const TAKES_NO_CONTEXT = new Set(["Identifier", "MemberExpression", "Literal", "ThisExpression", "TemplateLiteral"]);

export function readCall(
  node: CallExpression | NewExpression | TaggedTemplateExpression,
  at: Place,
  expected: Ref,
): Ref {
  const { file } = at;
  const specifier = requiredBy(node);
  if (specifier !== undefined) return file.share(["required", file.import(specifier, node)]);

  const isTemplate = node.type === "TaggedTemplateExpression";
  const target = isTemplate ? node.tag : node.callee;
  const callee = readCallee(target, at);
  const kind = node.type === "NewExpression" || target.type === "Super" ? "new" : "call";
  const values = isTemplate ? [EXTERNAL] : [];
  const typeArguments = readTypeArguments(node.typeArguments, at);
  const call = file.add([kind, callee, values, typeArguments, expected]);
  for (const argument of isTemplate ? node.quasi.expressions : node.arguments) {
    const before = file.contextualParameters;
    const context = TAKES_NO_CONTEXT.has(argument.type)
      ? UNKNOWN
      : file.add(["argumentOf", call, String(values.length)]);
    const value = readExpression(argument, at, context);
    values.push(file.contextualParameters > before ? file.add(["contextual", value]) : value);
  }
  if (node.type === "CallExpression" && file.isJavaScript) readInheritance(node, at);
  return call;
}

/** The specifier of `require("x")`. A local `require` counts too, since `createRequire` makes one. */
export function requiredBy(node: Node): string | undefined {
  return node.type === "CallExpression" && isNamed(node.callee, "require") ? stringIn(node.arguments[0]) : undefined;
}

function readCallee(node: Node, at: Place): Ref {
  switch (node.type) {
    case "Super": {
      const superclass = at.self?.superclass ?? UNKNOWN;
      at.file.use("calls", superclass, at.owner, node);
      return superclass;
    }
    case "TSAsExpression":
    case "TSTypeAssertion":
    case "TSSatisfiesExpression":
      readCallee(node.expression, at);
      return readType(node.typeAnnotation, at);
    case "SequenceExpression": {
      // Compilers write `(0, module.f)()`.
      for (const each of node.expressions.slice(0, -1)) readExpression(each, at);
      return readCallee(node.expressions.at(-1) as Node, at);
    }
    default:
      return readUse(node, "calls", at);
  }
}

export function readDecorators(decorators: readonly Decorator[] | undefined, at: Place): void {
  for (const { expression } of decorators ?? []) readExpression(expression, at);
}

export function readJsx(node: JSXElement | JSXFragment, at: Place): Ref {
  const { file } = at;
  const props = node.type === "JSXElement" ? readOpeningTag(node, at) : UNKNOWN;
  const children = props === UNKNOWN ? UNKNOWN : file.share(["member", "children", props]);
  for (const child of node.children) readExpression(child, at, children);
  return EXTERNAL;
}

/** Returns the type of the props that the tag expects. */
function readOpeningTag({ openingElement, closingElement }: JSXElement, at: Place): Ref {
  const { file } = at;
  const { name, attributes, typeArguments } = openingElement;
  const isIntrinsic =
    name.type === "JSXNamespacedName" || (name.type === "JSXIdentifier" && /^[a-z]|-/.test(name.name));
  let props = UNKNOWN;
  if (!isIntrinsic) {
    const component = readTagName(name, "calls", at);
    if (closingElement) readTagName(closingElement.name, undefined, at);
    const call = file.add(["call", component, [UNKNOWN], readTypeArguments(typeArguments, at), UNKNOWN]);
    props = file.add(["argumentOf", call, "0"]);
  }
  for (const attribute of attributes) {
    if (attribute.type === "JSXSpreadAttribute") {
      readExpression(attribute.argument, at);
      continue;
    }
    let expected = isIntrinsic ? EXTERNAL : UNKNOWN;
    if (!isIntrinsic && attribute.name.type === "JSXIdentifier") {
      expected = file.share(["member", attribute.name.name, props]);
      file.occurs(attribute.name, expected);
    }
    if (attribute.value) readExpression(attribute.value, at, expected);
  }
  return props;
}

function readTagName(name: JSXElementName, relation: UseRelation | undefined, at: Place): Ref {
  if (name.type === "JSXNamespacedName") return UNKNOWN;
  if (name.type === "JSXIdentifier" && name.name === "this") return at.self?.value ?? UNKNOWN;
  const word = name.type === "JSXIdentifier" ? name : name.property;
  const ref =
    name.type === "JSXIdentifier"
      ? at.scope.resolve(word.name, VALUE)
      : at.file.share(["member", word.name, readTagName(name.object, relation && "references", at)]);
  if (relation) at.file.use(relation, ref, at.owner, word);
  at.file.occurs(word, ref);
  return ref;
}
