/** How Go's tools and libraries find code by its name. A type meets a library's interface without saying so. */
import type { CodeSymbol } from "../../model/graph.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { anyOf, type Hooks } from "../api/hooks.ts";
import type { Mention } from "../api/naming.ts";

export const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);

const TEST_FILE = /_test\.go$/;
/** These take any value, and call only what a rename refuses by name. */
const PRINTS = /^(fmt|log|errors|slices|maps|reflect|assert|require|[tb])\./;
const ENCODES = /^(Unm|M)arshal|^(En|De)code|^Execute|Bind|JSON|XML|^(Scan|Struct)/;
/** A value stays the same value inside these. */
const AROUND_VALUE =
  /^(qualified_type|pointer_type|slice_type|generic_type|composite_literal|unary_expression|parenthesized_\w+|expression_list|literal_element|keyed_element|literal_value|type_conversion_expression)$/;

export const hooks: Hooks = {
  plainBases: anyOf("(RW)?Mutex WaitGroup Once (Read|Write)*(Reader|Writer|Closer|Seeker) Stringer"),
  overridable: /^func \([^)]*\) \p{Lu}/u,
  isDuckTyped: ({ kind, name }, owner) => kind === "method" && isExported(name) && owner?.kind !== "interface",
  conventions: [
    ...["Test", "Benchmark", "Fuzz"].map((word) => ({
      by: "go test",
      file: TEST_FILE,
      name: new RegExp(`^${word}(?!\\p{Ll})`, "u"),
      isForm: true,
    })),
    { by: "go test, which ties an example to what it is named after", file: TEST_FILE, name: /^Example/ },
  ],
};

function* descendantsOf(node: Syntax): Generator<Syntax[]> {
  for (const child of node.children) {
    yield [child, node];
    for (const path of descendantsOf(child)) yield [...path, node];
  }
}

/** The functions and types that receive the value at `nodes[0]`. A variable is followed through its function. */
function receiversOf(nodes: Syntax[], followsVariables: boolean): Syntax[] {
  const isConversion = (node: Syntax, at: number) =>
    node.type === "call_expression" && (nodes[at - 1]?.field === "function" || node.get("function")?.text === "new");
  // `ink.NewPad` is a name, and `pad.Wet` another value.
  const isAround = ({ type }: Syntax, at: number) =>
    AROUND_VALUE.test(type) || (type === "selector_expression" && nodes[at - 1]?.field === "field");
  const isNew = (node: Syntax, at: number) => node.field === "arguments" && nodes[at + 1]?.first?.text === "new";
  const at = nodes.findIndex(
    (node, index) => index > 0 && !isAround(node, index) && !isConversion(node, index) && !isNew(node, index),
  );
  const holder = nodes[at];
  const literals = nodes
    .slice(1, at)
    .filter(({ type }, index) => type === "composite_literal" && nodes[index]?.field === "body");
  const around = nodes.find(({ type }) => /^(function_declaration|method_declaration|func_literal)$/.test(type));
  const found = literals.flatMap((literal) => literal.get("type") ?? []);
  if (holder?.type === "argument_list") return [...found, ...(nodes[at + 1]?.getAll("function") ?? [])];
  if (holder?.type === "return_statement") {
    const result = around?.get("result");
    const types = result?.type === "parameter_list" ? result.children.map((each) => each.get("type")) : [result];
    return [...found, ...types.flatMap((type) => type ?? [])];
  }
  if (holder?.type === "var_spec" && nodes[at - 1]?.field === "value") found.push(...holder.getAll("type"));
  const variables = holder?.type === "short_var_declaration" ? holder.inside("left") : (holder?.getAll("name") ?? []);
  if (!followsVariables || !around || holder === around || variables.length === 0) return found;
  const uses = descendantsOf(around).filter(([node]) => variables.some(({ text }) => node?.text === text));
  return [...found, ...uses.flatMap((path) => receiversOf(path, false))];
}

/** What a value of the type that is mentioned here is given to, of those that might call or read this member. */
export function handedTo({ nodes }: Mention, { kind, name, signature }: CodeSymbol): Syntax[] {
  const isTagged = kind === "field" && /:"\w/.test(signature);
  if (!isExported(name) || isTagged) return [];
  return receiversOf(nodes, true).filter((receiver) => {
    const isQualified = receiver.type === "qualified_type" || receiver.type === "selector_expression";
    const encodes = ENCODES.test(receiver.last?.text ?? "");
    return isQualified && (kind === "field" ? encodes : !encodes && !PRINTS.test(receiver.text));
  });
}
