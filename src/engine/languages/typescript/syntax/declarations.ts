/** Reads what is written around a symbol's name: its modifiers, decorators, bases and parameters. */
import type { Node } from "oxc-parser";
import { firstEndingAfter, type Span } from "../../../base/spans.ts";
import type { Header } from "../../../model/syntax.ts";
import type { Lexed } from "../../../syntax/prose.ts";
import { type Head, parameterOf, type WrittenParameter } from "../../../syntax/record.ts";
import { unwrap } from "../extract/syntax.ts";
import { type Step, spanOf, stepsTo } from "./nodes.ts";

const DECLARES =
  /(Declaration|Definition|Signature|Property|Declarator|DeclareFunction|EnumMember|(Function|Class|Assignment)Expression)$/;
const WRAPS = /^(VariableDeclaration|ExpressionStatement|Export(Named|Default)Declaration)$/;
const FLAGS = ["declare", "static", "override", "readonly", "async", "abstract"] as const;
const WORDS = /^(get|set|const|let|var|public|protected|private)$/;

/** The node that declares a symbol, then those around it that belong to it. None for one that no code declares. */
export function declarationAt(body: readonly Node[], symbol: Span, nameStart: number): Step[] {
  const steps = stepsTo(body, nameStart);
  const first = steps.findIndex(
    ({ node }, at) => DECLARES.test(node.type) && steps[at + 1]?.node.type !== "ObjectPattern",
  );
  const node = steps[first]?.node;
  if (!node || (node.start < symbol.start && node.end > symbol.end)) return [];
  let end = first + 1;
  while (WRAPS.test(steps[end]?.node.type ?? "")) end++;
  return steps.slice(first, end);
}

/** The function, class or type that a declaration names. */
function heldBy(node: Node): Node {
  const fields = node as Partial<Record<"declaration" | "init" | "value" | "right" | "typeAnnotation", Node | null>>;
  const inner = fields.declaration ?? fields.init ?? fields.value ?? fields.right ?? fields.typeAnnotation;
  if (node.type === "VariableDeclaration") return node.declarations[0] ? heldBy(node.declarations[0]) : node;
  // The `value` of a literal is no node, though that of a regular expression is an object.
  return inner?.type ? heldBy(unwrap(inner)) : node;
}

export function headOf(steps: Step[]): Head {
  const head: Head = { start: steps.at(-1)?.node.start ?? Infinity, modifiers: [], decorators: [], bases: [] };
  const nodes = steps.map(({ node }) => node);
  const held = nodes[0] && heldBy(nodes[0]);
  if (held && held !== nodes[0]) nodes.push(held);
  for (const node of nodes) {
    const fields = node as unknown as Record<string, unknown>;
    for (const flag of FLAGS) if (fields[flag] === true) head.modifiers.push(flag);
    for (const word of [fields.kind, fields.accessibility]) {
      if (typeof word === "string" && WORDS.test(word)) head.modifiers.push(word);
    }
    if (node.type.startsWith("TSAbstract")) head.modifiers.push("abstract");
    if (node.type === "TSPropertySignature" || node.type === "TSMethodSignature")
      head.modifiers.push(node.optional ? "optional" : "required");
    if (node.type.startsWith("Export")) head.modifiers.push("export");
    if (node.type === "ExportDefaultDeclaration") head.modifiers.push("default");
    if ("decorators" in node && node.decorators) head.decorators.push(...node.decorators);
  }
  if (held?.type === "TSInterfaceDeclaration") head.bases = held.extends ?? [];
  else if (held && "superClass" in held) {
    head.bases = [...(held.superClass ? [held.superClass] : []), ...(held.implements ?? [])];
  }
  return head;
}

/** Overloads and accessors follow the first declaration, up to the symbol's end. */
export function headersOf(steps: Step[], symbol: Span, lexed: Lexed): Header[] {
  const [first, last] = [steps[0], steps.at(-1)];
  if (!first || !last) return [];
  const { siblings = [] } = last;
  const later = siblings.slice(firstEndingAfter(siblings, last.node.end), firstEndingAfter(siblings, symbol.end));
  return [first.node, ...later].map(heldBy).flatMap((node) => {
    if (!("params" in node)) return [];
    const result = "returnType" in node ? node.returnType?.typeAnnotation : undefined;
    return {
      parameters: node.params.map((parameter) => parameterOf(writtenAs(parameter), lexed)),
      result: result && lexed.spaced(result),
      body: "body" in node && node.body ? spanOf(node.body) : undefined,
    };
  });
}

function writtenAs(node: Node): WrittenParameter {
  if (node.type === "TSParameterProperty") return { ...writtenAs(node.parameter), node };
  if (node.type === "AssignmentPattern") return { ...writtenAs(node.left), node, default: node.right };
  const target = node.type === "RestElement" ? node.argument : node;
  const name = target.type === "Identifier" ? target.name : undefined;
  const { typeAnnotation, optional } = node as { typeAnnotation?: { typeAnnotation: Span } | null; optional?: boolean };
  const passed = node.type === "RestElement" ? "rest" : name === "this" ? "receiver" : "position";
  return { node, name, type: typeAnnotation?.typeAnnotation, isOptional: optional, passed };
}
