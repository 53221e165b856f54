import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import {
  foreign,
  foreignAround,
  lambda,
  lastChild,
  nothing,
  plainName,
  unknown,
} from "../../resolve/extract/declarations.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import { callPossibly } from "../../resolve/possible-call.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { annotation, selfIn } from "./annotations.ts";
import { noteCall } from "./arguments.ts";
import { parameterName } from "./definitions.ts";
import { requestByName } from "./fixtures.ts";
import { readMembersInStrings } from "./reflection.ts";
import { notePath, noteSearchPath } from "./search-path.ts";
import { assign, receivers } from "./targets.ts";

/** How many of a literal's items say what it holds. */
const SAMPLED_ITEMS = 4;
const COLLECTORS = new Set(["list", "set", "frozenset", "sorted", "reversed", "iter"]);

const listOf = (file: Collector, item: Ref) => file.add("builtin", "list", [item]);
const lastName = (callee: Syntax | undefined) => (callee?.get("attribute") ?? callee)?.text;

const keywordOf = (argument: Syntax | undefined) =>
  argument?.type === "keyword_argument" ? argument.get("name")?.text : undefined;

const call: Handler = (file, node) => {
  const [callee, list] = [node.get("function"), node.get("arguments")];
  const given = list?.type === "argument_list" ? list.children : list ? [list] : [];
  if (callee?.text === "super") {
    file.visitAll(given);
    return file.add("super", selfIn(file));
  }
  const target = file.visit(callee, given.length);
  const values = given.map((argument, index) =>
    argument.type === "lambda"
      ? lambdaOf(file, argument, (position) => file.add("parameter", target, index, position))
      : passed(file, keywordOf(argument) ? argument.get("value") : argument),
  );
  noteLocalCall(file, callee, given, values);
  noteSearchPath(file, callee, given);
  readMembersInStrings(file, callee?.text ?? "", given, values);
  const name = lastName(callee);
  if (name === "usefixtures" || name === "getfixturevalue") requestByName(file, given);
  // FastAPI calls a dependency, and passes its result in place of this default.
  if (given[0] && values[0] !== undefined && (name === "Depends" || name === "Security")) {
    return callPossibly(file, values[0], given[0].get("attribute") ?? given[0]);
  }
  const args = values.map((value, index) => (keywordOf(given[index]) ? UNKNOWN : value));
  if (name === "cast" && given.length === 2) return annotation(file, given[0]);
  if (name === "TypeVar") {
    const bound = given.find((argument) => argument.get("name")?.text === "bound")?.get("value");
    return file.add("generic", given[0]?.text.slice(1, -1) ?? "", annotation(file, bound));
  }
  return builtinResult(file, callee?.text ?? "", args) ?? file.add("call", target, args);
};

/** `pool.map(mirror.pull, …)`: an attribute that is handed over may be a method, for the callee to call. */
const passed = (file: Collector, argument: Syntax | undefined): Ref =>
  file.visit(argument, argument?.type === "attribute" ? "any" : "value");

/** Notes a call that may reach a function of this file: `name(...)` or `self.name(...)`. */
function noteLocalCall(file: Collector, callee: Syntax | undefined, list: Syntax[], values: Ref[]): void {
  const receiver = receivers.get(file.scopeAt(file.enclosing("function") ?? 0));
  const isMethod = receiver !== undefined && callee?.get("object")?.text === receiver.name;
  if (list.length === 0 || !(isMethod || callee?.type === "identifier")) return;
  const splat = list.findIndex(({ type }) => type.endsWith("splat"));
  const given = values
    .slice(0, splat < 0 ? undefined : splat)
    .map((value, index): [number | string, Ref] => [keywordOf(list[index]) ?? index, value]);
  noteCall(file, { name: lastName(callee) ?? "", scope: isMethod ? receiver.type : file.scopeId, isMethod, given });
}

function builtinResult(file: Collector, name: string, args: Ref[]): Ref | undefined {
  const [first] = args;
  if (first === undefined) return undefined;
  const element = (of: Ref) => file.add("element", of);
  if (COLLECTORS.has(name)) return listOf(file, element(first));
  if (name === "next") return element(first);
  if (name === "type") return file.add("class", first);
  if (name === "copy.copy" || name === "copy.deepcopy") return first;
  if (name === "zip") return listOf(file, file.add("builtin", "tuple", args.map(element)));
  return name === "enumerate" ? listOf(file, file.add("builtin", "tuple", [UNKNOWN, element(first)])) : undefined;
}

function lambdaOf(file: Collector, node: Syntax, typeAt: (position: number) => Ref): Ref {
  for (const parameter of node.inside("parameters")) file.visit(parameter.get("value"));
  return lambda(file, () => {
    for (const [position, parameter] of node.inside("parameters").entries())
      file.local(parameterName(parameter), typeAt(position));
    return file.visit(node.get("body"));
  });
}

const comprehension: Handler = (file, node) => {
  const [body, ...clauses] = node.children;
  const outermost = file.visit(clauses[0]?.get("right"));
  return file.block(() => {
    for (const clause of clauses) {
      if (clause.type !== "for_in_clause") file.visit(clause);
      else {
        const iterated = clause === clauses[0] ? outermost : file.visit(clause.get("right"));
        assign(file, clause.get("left"), () => file.add("element", iterated), { from: node.start });
      }
    }
    const item = file.visit(body);
    return body?.type === "pair" ? file.add("builtin", "dict", [UNKNOWN, item]) : listOf(file, item);
  });
};

function itemsOf(file: Collector, node: Syntax): Ref {
  return file.either(file.visitAll(node.children).slice(0, SAMPLED_ITEMS));
}

const assignment: Handler = (file, node) => {
  const [type, targets] = [node.get("type"), [node.get("left")]];
  let right = node.get("right");
  // The grammar nests `a = b = 1`, though each name stands beside the others.
  for (; right?.type === "assignment"; right = right.get("right")) targets.push(right.get("left"));
  const read = () => {
    const isAlias =
      type?.text.endsWith("TypeAlias") ||
      (!type && /^(\w+\.)?(Union|Optional|Callable|Annotated)\[/.test(right?.type === "subscript" ? right.text : ""));
    if (isAlias) return annotation(file, right);
    const [declared, value] = [annotation(file, type), file.visit(right)];
    return declared === UNKNOWN ? value : declared;
  };
  const details = {
    statement: node,
    from: node.end,
    isAnnotated: type !== undefined,
    holdsLambda: right?.type === "lambda",
  };
  let value: Ref | undefined;
  for (const target of targets) {
    value = assign(file, target, () => value ?? read(), details);
    notePath(file, target, right);
  }
  return value ?? UNKNOWN;
};

export const EXPRESSIONS: Record<string, Handler> = {
  identifier: plainName,
  attribute(file, node, want) {
    const [object, name] = [file.visit(node.get("object")), node.get("attribute")];
    return name?.text === "__class__" ? file.add("class", object) : file.member(object, name, want);
  },
  call,
  assignment,
  named_expression: (file, node) =>
    assign(file, node.get("name"), () => file.visit(node.get("value")), { from: node.end }),
  subscript(file, node) {
    const [value = UNKNOWN] = file.visitAll(node.children);
    return node.ofType("slice") ? value : file.add("index", value);
  },
  lambda: (file, node) => lambdaOf(file, node, () => UNKNOWN),
  "parenthesized_expression await pair": lastChild,
  keyword_argument(file, node) {
    file.visit(node.get("value"));
    return UNKNOWN;
  },
  boolean_operator(file, node) {
    const [left = UNKNOWN, right = UNKNOWN] = file.visitAll(node.children);
    return node.has("or") ? file.either([left, right]) : right;
  },
  conditional_expression(file, node) {
    const [chosen = UNKNOWN, , otherwise = UNKNOWN] = file.visitAll(node.children);
    return file.either([chosen, otherwise]);
  },
  "tuple expression_list": (file, node) =>
    file.add("builtin", "tuple", node.children.length > 0 ? file.visitAll(node.children) : [UNKNOWN]),
  "list set": (file, node) => listOf(file, itemsOf(file, node)),
  dictionary: (file, node) => file.add("builtin", "dict", [UNKNOWN, itemsOf(file, node)]),
  "list_comprehension set_comprehension dictionary_comprehension generator_expression": comprehension,
  "string concatenated_string comparison_operator not_operator": foreignAround,
  "integer float true false": foreign,
  none: nothing,
  future_import_statement: unknown,
  type: (file, node) => annotation(file, node),
};
