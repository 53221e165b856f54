/** `<Oven heat={high}>`: a tag calls its component, and its attributes are members of the component's parameter. */
import type { JSXElement, JSXElementName, JSXFragment } from "oxc-parser";
import type { UseRelation } from "../facts.ts";
import { EXTERNAL, type Ref, UNKNOWN } from "../terms.ts";
import { readTypeArguments } from "./annotations.ts";
import { VALUE } from "./hoisting.ts";
import type { NodePlace } from "./place.ts";

export function readJsx(node: JSXElement | JSXFragment, at: NodePlace): Ref {
  const { file } = at;
  file.embedded.get(node.start)?.(at);
  const props = node.type === "JSXElement" ? readOpeningTag(node, at) : UNKNOWN;
  const children = props === UNKNOWN ? UNKNOWN : file.share({ kind: "member", name: "children", receiver: props });
  for (const child of node.children) at.file.read.expression(child, at, children);
  return EXTERNAL;
}

/** Returns the type of the props that the tag expects. */
function readOpeningTag({ openingElement, closingElement }: JSXElement, at: NodePlace): Ref {
  const { file } = at;
  const { name, attributes, typeArguments } = openingElement;
  const isIntrinsic =
    name.type === "JSXNamespacedName" || (name.type === "JSXIdentifier" && /^[a-z]|-/.test(name.name));
  let props = UNKNOWN;
  if (!isIntrinsic) {
    const component = readTagName(name, "calls", at);
    if (closingElement) readTagName(closingElement.name, undefined, at);
    const call = file.add({
      kind: "call",
      callee: component,
      values: [UNKNOWN],
      typeArguments: readTypeArguments(typeArguments, at),
      expected: UNKNOWN,
    });
    props = file.add({ kind: "argumentOf", owner: call, position: "0" });
    file.flows(openingElement, UNKNOWN, props);
  }
  for (const attribute of attributes) {
    if (attribute.type === "JSXSpreadAttribute") {
      file.flows(attribute, file.read.expression(attribute.argument, at), props);
      continue;
    }
    let expected = isIntrinsic ? EXTERNAL : UNKNOWN;
    if (!isIntrinsic && attribute.name.type === "JSXIdentifier") {
      expected = file.share({ kind: "member", name: attribute.name.name, receiver: props });
      file.occurs(attribute.name, expected);
    }
    if (attribute.value) at.file.read.expression(attribute.value, at, expected);
  }
  return props;
}

function readTagName(name: JSXElementName, relation: UseRelation | undefined, at: NodePlace): Ref {
  if (name.type === "JSXNamespacedName") return UNKNOWN;
  if (name.type === "JSXIdentifier" && name.name === "this") return at.self?.value ?? UNKNOWN;
  const word = name.type === "JSXIdentifier" ? name : name.property;
  const ref =
    name.type === "JSXIdentifier"
      ? at.scope.resolve(word.name, VALUE)
      : at.file.share({
          kind: "member",
          name: word.name,
          receiver: readTagName(name.object, relation && "references", at),
        });
  if (relation) at.file.use(relation, ref, at.owner, word);
  at.file.occurs(word, ref);
  return ref;
}
