/** `warm(oven)`, `new Oven()` and a tagged template. */

import type { CallExpression, NewExpression, Node, TaggedTemplateExpression } from "oxc-parser";
import { EXTERNAL, type Ref, UNKNOWN } from "../terms.ts";
import { readTypeArguments } from "./annotations.ts";
import { noteInlineHandler } from "./inline-handlers.ts";
import type { NodePlace } from "./place.ts";
import { readInheritance } from "./prototypes.ts";
import { requiredBy } from "./syntax.ts";
import { readType } from "./types.ts";
import { readUse } from "./uses.ts";

const TAKES_NO_CONTEXT = new Set(["Identifier", "MemberExpression", "Literal", "ThisExpression", "TemplateLiteral"]);

export function readCall(
  node: CallExpression | NewExpression | TaggedTemplateExpression,
  at: NodePlace,
  expected: Ref,
): Ref {
  const { file } = at;
  const specifier = requiredBy(node);
  if (specifier !== undefined) return file.share({ kind: "required", module: file.import(specifier, node) });

  if (node.type === "CallExpression") noteInlineHandler(node, at);
  const isTemplate = node.type === "TaggedTemplateExpression";
  const target = isTemplate ? node.tag : node.callee;
  const callee = readCallee(target, at);
  const kind = node.type === "NewExpression" || target.type === "Super" ? "new" : "call";
  const values = isTemplate ? [EXTERNAL] : [];
  const typeArguments = readTypeArguments(node.typeArguments, at);
  const call = file.add({ kind, callee, values, typeArguments, expected });
  for (const argument of isTemplate ? node.quasi.expressions : node.arguments) {
    const before = file.contextualParameters;
    const context =
      TAKES_NO_CONTEXT.has(argument.type) && !file.occurrences
        ? UNKNOWN
        : file.add({ kind: "argumentOf", owner: call, position: String(values.length) });
    const value = at.file.read.expression(argument, at, context);
    values.push(file.contextualParameters > before ? file.add({ kind: "contextual", operand: value }) : value);
  }
  if (node.type === "CallExpression" && file.isJavaScript) readInheritance(node, at);
  return call;
}

function readCallee(node: Node, at: NodePlace): Ref {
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
      for (const each of node.expressions.slice(0, -1)) at.file.read.expression(each, at);
      return readCallee(node.expressions.at(-1) as Node, at);
    }
    default:
      return readUse(node, "calls", at);
  }
}
