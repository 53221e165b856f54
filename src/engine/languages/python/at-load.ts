/** `MODE = os.getenv("MODE")` is worked out when its module loads, and the body of a `def` is not. */
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { anyOf } from "../api/hooks.ts";
import type { AtLoad } from "../api/module-syntax.ts";
import { hooks } from "./hooks.ts";

const CONSTANT = /^(string|concatenated_string|integer|float|true|false|none|lambda)$/;
const ENVIRONMENT = anyOf("environ getenv getcwd cwd argv");
/** What gives the same result whenever it runs, and tells nobody. */
const PURE = anyOf(`compile frozenset set dict list tuple object int float str range len TypeVar NewType ParamSpec
  namedtuple timedelta Decimal getLogger field auto Depends`);
/** These wrap or mark a function, for whoever is given it. */
const INERT_DECORATORS = anyOf(`\\w+_required \\w+_exempt require_\\w+ never_cache cache_\\w+ atomic method_decorator
  parametrize skip\\w* xfail usefixtures django_db asyncio patch object override_settings unique runtime_checkable`);

/** Most decorators of a method leave it to its class. These do not. */
const REGISTERS_METHOD = anyOf("receiver listens_for connect\\w* route get post put delete register\\w* on \\w*task");

function lastNameOf(node: Syntax | undefined): string {
  if (node?.type === "call") return lastNameOf(node.get("function"));
  return (node?.get("attribute") ?? node)?.text ?? "";
}

const isConstant = (node: Syntax | undefined): boolean =>
  !node ||
  CONSTANT.test(node.type) ||
  (/_operator$|^tuple$|^parenthesized/.test(node.type) && node.children.every(isConstant));

const rootOf = (node: Syntax): string => (node.first ? rootOf(node.first) : node.text);

const isMember = (node: Syntax | undefined): node is Syntax => node?.type === "attribute" || node?.type === "subscript";

export const readsEnvironment = (node: Syntax): boolean =>
  node.type === "identifier" ? ENVIRONMENT.test(node.text) : node.children.some(readsEnvironment);

export function atLoadOf(statement: Syntax): AtLoad {
  const found: AtLoad = { reads: new Set(), changes: new Set() };
  /** Decorators, bases and annotations name things, and work out no value. */
  function visit(node: Syntax, onlyNames: boolean, isInClass: boolean): void {
    if (node.type === "identifier") found.reads.add(node.text);
    if (node.type === "decorator" && !isInClass) {
      found.evaluates ||= readsEnvironment(node);
      const name = lastNameOf(node.first);
      found.registers ||= !hooks.plainDecorators?.test(name) && !INERT_DECORATORS.test(name);
    }
    if (node.type === "decorator" && isInClass) found.registers ||= REGISTERS_METHOD.test(lastNameOf(node.first));
    if (node.type === "expression_statement" && !isInClass) found.isCommand ||= node.first?.type === "call";
    const targets = node.type === "delete_statement" ? node.children : node.getAll("left");
    if (/assignment$|^delete_/.test(node.type))
      for (const each of targets.filter(isMember)) found.changes.add(rootOf(each));
    if (node.type === "assignment" && !isInClass) found.holdsState ||= !isConstant(node.get("right"));
    if (!onlyNames) {
      const calls = node.type === "call" && !PURE.test(lastNameOf(node));
      found.calls ||= calls;
      found.evaluates ||= calls || isMember(node);
    }
    for (const child of node.children) {
      const isDeferred = child.field === "body" && (node.type === "function_definition" || node.type === "lambda");
      if (isDeferred || child.field === "attribute" || child.field === "name") continue;
      const isPureCallee = child.field === "function" && PURE.test(lastNameOf(child));
      const names = isPureCallee || /^(decorator|type)$/.test(child.type) || child.field === "superclasses";
      visit(child, onlyNames || names, isInClass || node.type === "class_definition");
    }
  }
  visit(statement, false, false);
  return found;
}
