/** `const port = Number(process.env.PORT)` is worked out when its file loads, and `function port() {}` is not. */
import type { Node } from "oxc-parser";
import { anyOf } from "../../api/hooks.ts";
import type { AtLoad } from "../../api/module-syntax.ts";
import { addChildren } from "../syntax/nodes.ts";

const DEFERRED = /^(FunctionDeclaration|(Arrow)?FunctionExpression|TS(Type|Interface|Declare)\w+)$/;
const CALL = /^(Call|New|TaggedTemplate|Await|Import)Expression$/;
const CONSTANT = /^(Literal|TemplateLiteral|UnaryExpression|BinaryExpression|(Arrow)?FunctionExpression)$/;
/** What gives the same result whenever it runs, and tells nobody. */
const PURE = anyOf(`(Weak)?(Map|Set) RegExp Symbol \\w*Error Number String Boolean BigInt parse(Int|Float) freeze
  memo forwardRef createContext`);
/** These only note something on the class, for whoever is given it. */
const INERT_DECORATORS = anyOf(`Injectable Controller Module Global Catch Resolver NgModule Component Directive Pipe
  Api\\w+ Use[A-Z]\\w+ Roles SerializeOptions SetMetadata Expose Exclude Schema`);

export const ENVIRONMENT = anyOf("process globalThis global window document localStorage sessionStorage Deno Bun");

function lastNameOf(node: Node): string {
  if (node.type === "CallExpression" || node.type === "NewExpression") return lastNameOf(node.callee);
  if (node.type === "MemberExpression") return lastNameOf(node.property);
  return node.type === "Identifier" ? node.name : "";
}

function rootOf(node: Node): string {
  if (node.type === "MemberExpression") return rootOf(node.object);
  if (node.type === "Identifier") return node.name;
  return "expression" in node && typeof node.expression === "object" ? rootOf(node.expression) : "";
}

/** `declaration` is the statement without its `export`. */
export function atLoadOf(declaration: Node, declares: string[]): AtLoad {
  const found: AtLoad = { reads: new Set(), changes: new Set() };
  function visit(node: Node, isDecorator: boolean, isCalled: boolean): void {
    if (DEFERRED.test(node.type) && !isCalled) return;
    if (node.type === "Identifier" || node.type === "JSXIdentifier") found.reads.add(node.name);
    if (node.type === "Identifier" && ENVIRONMENT.test(node.name)) found.evaluates = true;
    if (node.type === "AssignmentExpression") found.changes.add(rootOf(node.left));
    if (node.type === "UpdateExpression" || (node.type === "UnaryExpression" && node.operator === "delete"))
      found.changes.add(rootOf(node.argument));
    const calls = CALL.test(node.type) && !PURE.test(lastNameOf(node));
    if (!isDecorator) {
      found.calls ||= calls;
      found.evaluates ||= calls || node.type === "MemberExpression" || node.type === "SpreadElement";
    }
    const children: Node[] = [];
    addChildren(node, children);
    const isFieldOfInstance = node.type === "PropertyDefinition" && !node.static;
    for (const child of children) {
      if (isFieldOfInstance && child === node.value) continue;
      // A function that is called on the spot, or handed to a call, may run at once.
      visit(child, isDecorator || child.type === "Decorator", calls && !isDecorator);
    }
  }
  visit(declaration, false, false);
  const inner = declaration.type === "ExportDefaultDeclaration" ? declaration.declaration : declaration;
  const decorators = inner.type === "ClassDeclaration" ? inner.decorators : [];
  found.registers = decorators.some(({ expression }) => !INERT_DECORATORS.test(lastNameOf(expression)));
  found.isCommand =
    declares.length === 0 && !declaration.type.startsWith("Export") && found.calls && !isAssignment(inner);
  found.holdsState =
    inner.type === "VariableDeclaration" &&
    (inner.kind !== "const" || inner.declarations.some(({ init }) => init && !CONSTANT.test(init.type)));
  if (declares.length > 0) found.changes.clear();
  return found;
}

const isAssignment = (node: Node): boolean =>
  node.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression";
