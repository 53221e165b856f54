/**
 *     card |> Card.renew(2)
 *     Enum.map(cards, &renew/1)
 *
 * Nearly all of Elixir is written as calls. Those that declare something are told by their names.
 */
import type { Collector, Handler, Statement } from "../../resolve/extract/collector.ts";
import { foreign, scoped } from "../../resolve/extract/declarations.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import {
  addBehaviour,
  declareFunction,
  defineAttribute,
  defineDelegate,
  defineFunction,
  defineImplementation,
  defineModule,
  headOf,
  noteSpec,
  readQuote,
} from "./definitions.ts";
import { argumentsOf, functionNamed, ITSELF, moduleNamed, readAlias, readImport, readUse } from "./names.ts";

/** Goes before the name of a behaviour's callback. */
export const CALLBACK = "callback ";

const FORMS = new Map<string, Statement>(
  Object.entries({
    "defmodule defprotocol": defineModule,
    defimpl: defineImplementation,
    "def defp defmacro defmacrop defguard defguardp": defineFunction,
    defdelegate: defineDelegate,
    "alias require": readAlias,
    import: readImport,
    use: readUse,
    quote: readQuote,
  }).flatMap(([names, form]) => names.split(" ").map((name) => [name, form] as const)),
);
const DIRECTIVES = /^(doc|moduledoc|typedoc|impl|deprecated|derive|enforce_keys|compile|dialyzer|\w*tag|\w+_compile)$/;
/** `<.button>` and `<Forms.button>` in a template. */
const COMPONENT = /<((?:[A-Z]\w*\.)*[A-Z]\w*)?\.([a-z_]\w*)/g;

/** `f`, `Module.f` or `variable.f`, given so many arguments. */
function callee(file: Collector, written: Syntax | undefined, arity: number): void {
  const name = written?.type === "dot" ? written.get("right") : undefined;
  if (written?.type === "identifier") functionNamed(file, undefined, written, arity);
  else if (name?.type !== "identifier") file.visit(written);
  else {
    const owner = file.visit(written?.first);
    if (owner === UNKNOWN) file.member(owner, name, arity);
    else functionNamed(file, owner, name, arity);
  }
}

/** `piped` counts the argument that `|>` puts first. */
function call(file: Collector, node: Syntax, piped = 0): void {
  const [target = node, given, block] = [node.first, argumentsOf(node), node.ofType("do_block")];
  const form = target.type === "identifier" && !piped ? FORMS.get(target.text) : undefined;
  if (form) {
    form(file, node);
    return;
  }
  const isField = target.type === "dot" && !node.ofType("arguments") && !piped && !/^[A-Z_@]/.test(target.text);
  const [module, name, list] = given;
  if (isField) file.visit(target.first);
  else callee(file, target, given.length + piped + (block ? 1 : 0));
  if (target.text === "apply" && name?.type === "atom" && list?.type === "list" && !list.first?.has("|")) {
    functionNamed(file, file.visit(module), name.spanning(name.start + 1), list.children.length);
  }
  file.visitAll(block ? [...given, block] : given);
}

/** In a type, what looks like a call names another type. Only the modules are uses. */
function readType(file: Collector, node: Syntax): void {
  if (node.type === "alias") file.visit(node);
  else for (const child of node.children) readType(file, child);
}

function attribute(file: Collector, node: Syntax, written: Syntax): Ref {
  const [name = written, [value]] = [written.first, argumentsOf(written)];
  if (!value) return file.use(file.lookUp(`@${name.text}`, "value", name), name);
  const type = /^(typep?|opaque)$/.test(name.text) ? headOf(value).name : undefined;
  if (name.text === "spec") noteSpec(file, value);
  if (name.text === "behaviour") addBehaviour(file, value);
  else if (name.text === "spec") readType(file, value);
  else if (/^(macro)?callback$/.test(name.text))
    declareFunction(file, node, value, () => readType(file, value), CALLBACK);
  else if (type)
    file.declare({ node, name: type, kind: "type", exported: name.text !== "typep" }, () => readType(file, value));
  else if (DIRECTIVES.test(name.text)) file.visit(value);
  else defineAttribute(file, node, name, value);
  return UNKNOWN;
}

export const EXPRESSIONS: Record<string, Handler> = {
  alias: (file, node) => moduleNamed(file, node),
  identifier: (file, node) => (node.text === ITSELF ? file.lookUp(ITSELF, "type", node) : UNKNOWN),
  dot(file, node) {
    const [owner, name] = [file.visit(node.first), node.get("right")];
    return name?.type === "alias" ? moduleNamed(file, name, owner) : UNKNOWN;
  },
  unary_operator(file, node) {
    const { first: operand = node } = node;
    if (node.has("@")) return attribute(file, node, operand);
    const isCapture = node.has("&") && operand.has("/") && operand.last?.type === "integer";
    const captured = operand.first?.type === "call" ? operand.first.first : operand.first;
    if (isCapture) callee(file, captured, Number(operand.last?.text));
    else file.visit(node.first);
    return UNKNOWN;
  },
  "do_block body": scoped,
  // An Erlang module.
  atom: foreign,
};

export const STATEMENTS: Record<string, Statement> = {
  "<root>": (file, node) => file.block(() => file.visitAll(node.children)),
  call: (file, node) => call(file, node),
  binary_operator(file, node) {
    const { first: left, last: right } = node;
    file.visit(left);
    if (!node.has("|>")) file.visit(right);
    else if (right?.type === "call") call(file, right, 1);
    else callee(file, right, 1);
  },
  sigil(file, node) {
    const template = node.first?.text === "H" ? node.text : "";
    for (const { 0: tag, 1: module, 2: name = "", index } of template.matchAll(COMPONENT)) {
      const [start, end] = [node.start + index + 1, node.start + index + tag.length];
      const owner = module ? moduleNamed(file, node.spanning(start, start + module.length)) : undefined;
      functionNamed(file, owner, node.spanning(end - name.length, end), 1);
    }
    file.visitAll(node.allOfType("interpolation"));
  },
};
