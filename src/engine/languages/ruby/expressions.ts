import { callWith, construct, impliedParameter, pass } from "../../resolve/extract/calls.ts";
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { foreign, foreignAround, lambda, lastChild, nothing, variable } from "../../resolve/extract/declarations.ts";
import { ANY_COUNT, FOREIGN, NOTHING, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { bindLocal, bindParameters, contextOf, readLocal, SINGLETON } from "./context.ts";
import { defineMadeType } from "./definitions.ts";
import { DIRECTIVES, mixIntoIncluder } from "./directives.ts";
import { callIndirectly, callOnOtherSelf, enterBlock } from "./indirect.ts";

function send(file: Collector, receiver: Ref, name: Syntax, given: Syntax[]): Ref {
  if (name.text === "new") return construct(file, file.instance(receiver), given, name);
  if (name.text === "class") return file.add("class", receiver);
  const callee = file.member(receiver, name, ANY_COUNT);
  const block = given.at(-1);
  if (block?.field === "block") pass(block, callee, -1);
  return callWith(file, callee, given);
}

function callSuper(file: Collector, node: Syntax, given: Syntax[] = []): Ref {
  const { self, method, variables, classMethods } = contextOf(file);
  const owner = variables === classMethods.scope ? file.select(self, SINGLETON, "value") : self;
  return callWith(file, file.use(file.select(file.add("super", owner), method?.name ?? "", ANY_COUNT), node), given);
}

const call: Handler = (file, node) => {
  const [receiver, name] = [node.get("receiver"), node.get("method")];
  const given = [...node.inside("arguments"), ...node.getAll("block")];
  if (name?.type === "super") return callSuper(file, name, given);
  const { self, method } = contextOf(file);
  const directive = receiver ? undefined : DIRECTIVES.get(name?.text ?? "");
  // In a method or a block, `include` is as likely a test matcher.
  if (directive && (name?.text.startsWith("require") || (!method && file.scope.kind !== "function"))) {
    directive(file, given, node);
    return FOREIGN;
  }
  if (mixIntoIncluder(file, node, given)) return FOREIGN;
  const owner = receiver ? file.visit(receiver) : self;
  if (!name) return callWith(file, owner, given);
  callIndirectly(file, node, owner, name, given);
  if (!receiver || receiver.type === "self") callOnOtherSelf(file, name);
  return send(file, owner, name, given);
};

function assign(file: Collector, target: Syntax | undefined, value: Ref, from: number): void {
  if (target?.type === "identifier") bindLocal(file, target, value, from);
  else if (target?.type === "instance_variable") {
    file.bind({ name: target.text, role: "value", value, private: file.scope.key === "" }, contextOf(file).variables);
  } else if (target?.type === "call") {
    file.use(
      file.select(file.visit(target.get("receiver")), `${target.get("method")?.text}=`, ANY_COUNT),
      target.get("method") ?? target,
    );
  } else if (/assignment|exception_variable/.test(target?.type ?? "")) {
    for (const part of target?.children ?? []) assign(file, part, UNKNOWN, from);
  } else file.visit(target);
}

const assignment: Handler = (file, node) => {
  const [name, right] = [node.get("left"), node.get("right")];
  const read = () => file.visit(right);
  const isConstant = name?.type === "constant" || name?.type === "scope_resolution";
  const made = isConstant && right ? defineMadeType(file, node, name, right) : undefined;
  if (made !== undefined) return made;
  if (name?.type === "constant") {
    // In `A = B = 1`, `B` is no part of `A`.
    const chained = right?.type === "assignment" ? read() : undefined;
    return variable(file, { node, name, kind: "variable", exported: true }, () => chained ?? read());
  }
  const value = read();
  // `+=` and its kin keep the variable's type.
  if (node.type === "assignment" || node.has("||=")) assign(file, name, value, node.end);
  else file.visit(name);
  return value;
};

/** What is assigned in one branch may not hold after it. */
const branches: Handler = (file, node) => {
  const outer = file.branchEnd;
  const values = node.children.flatMap((child) => {
    const isTest = child.field === "condition" || child.field === "value" || child.field === "pattern";
    file.branchEnd = isTest ? outer : child.end;
    const value = file.visit(child);
    return isTest ? [] : [value];
  });
  file.branchEnd = outer;
  return file.either(values);
};

const block: Handler = (file, node) =>
  lambda(file, () => {
    enterBlock(file, node);
    bindParameters(file, node.inside("parameters"), (index) => impliedParameter(file, node, index));
    return file.visit(node.get("body"));
  });

export const EXPRESSIONS: Record<string, Handler> = {
  identifier(file, node) {
    const local = readLocal(file, node);
    if (local !== undefined) return local;
    callOnOtherSelf(file, node);
    return send(file, contextOf(file).self, node, []);
  },
  constant: (file, node) => file.name(node, "value"),
  scope_resolution(file, node) {
    const scope = node.get("scope");
    return file.member(scope ? file.visit(scope) : file.add("namespace", ""), node.get("name"), "value");
  },
  self: (file) => contextOf(file).self,
  super: (file, node) => callSuper(file, node),
  instance_variable: (file, node) => file.select(contextOf(file).self, node.text, "value"),
  call,
  "assignment operator_assignment": assignment,
  "block do_block": block,
  lambda: (file, node) =>
    lambda(file, () => {
      bindParameters(file, node.inside("parameters"));
      return file.visit(node.get("body")?.get("body"));
    }),
  block_argument(file, node) {
    if (node.first?.type !== "simple_symbol") return file.visit(node.first);
    return file.member(impliedParameter(file, node, 0), node.first.spanning(node.first.start + 1), ANY_COUNT);
  },
  "if unless elsif conditional case when while until if_modifier unless_modifier rescue_modifier": branches,
  rescue(file, node) {
    const type = file.either(file.visitAll(node.inside("exceptions")));
    assign(file, node.get("variable")?.first, file.instance(type), node.get("variable")?.end ?? node.start);
    return file.visit(node.get("body"));
  },
  for(file, node) {
    assign(file, node.get("pattern"), file.add("element", file.visit(node.get("value")?.first)), node.start);
    return file.visit(node.get("body"));
  },
  return(file, node) {
    const [value = NOTHING] = file.visitAll(node.first?.children);
    contextOf(file).method?.results.push(value);
    return NOTHING;
  },
  binary(file, node) {
    const values = file.visitAll(node.children);
    return node.has("||") || node.has("or") ? file.either(values) : UNKNOWN;
  },
  element_reference: (file, node) => file.add("index", file.visitAll(node.children)[0] ?? UNKNOWN),
  array: (file, node) => file.add("builtin", "list", [file.either(file.visitAll(node.children).slice(0, 8))]),
  "body_statement block_body then else begin parenthesized_statements": lastChild,
  "string heredoc_body regex hash range": foreignAround,
  "integer float simple_symbol heredoc_beginning true false": foreign,
  nil: nothing,
};
