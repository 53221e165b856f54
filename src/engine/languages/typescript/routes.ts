/** Reduces JavaScript and TypeScript to what decides routes. */
import type { Class, ImportDeclaration, Node } from "oxc-parser";
import { parse } from "../../syntax/oxc/parse.ts";
import type { Lookups } from "../api/lookups.ts";
import { at, type Code, declare, literal, memberOf, named, type Shape } from "../api/routing/code.ts";
import type { ReadCode, Routing } from "../api/routing/routing.ts";
import type { FunctionLiteral } from "./extract/syntax.ts";
import type { Facts } from "./facts.ts";
import { Specifiers } from "./modules/specifiers.ts";

const CONDITIONAL = /^(If|Switch|Try|While|For|Conditional|Logical)/;
const EXPORTS = /^(?:module\.exports|(?:module\.)?exports\.(\w+))$/;

const keyOf = (key: Node): string =>
  key.type === "Literal" ? String(key.value) : "name" in key ? String(key.name) : "";
const isNode = (value: unknown): value is Node =>
  typeof value === "object" && value !== null && "type" in value && "start" in value;

const readCode: ReadCode = (path, text) => {
  const lower = (node: Node): Code => ({ start: node.start, end: node.end, ...shapeOf(node) });
  const all = (nodes: readonly (Node | null | undefined)[]): Code[] =>
    nodes.flatMap((node) => (node ? lower(node) : []));
  const other = (parts: Code[]): Shape => ({ kind: "other", parts });
  const moduleOf = (source: Node, asValue = false) => at(source, { kind: "import", module: keyOf(source), asValue });

  /** A function takes the name of what holds it, which is also its symbol's. */
  function held(node: Node, name: string): Code {
    const code = lower(node);
    return code.kind === "function" ? { ...code, name: code.name ?? name, isMember: true } : code;
  }

  function functionOf(node: FunctionLiteral): Extract<Shape, { kind: "function" }> {
    const { body, params, id, type } = node;
    return {
      kind: "function",
      name: id?.name,
      isMember: type !== "FunctionDeclaration",
      self: type === "ArrowFunctionExpression" ? undefined : "this",
      parameters: params.map((param) => {
        const written = text.slice(param.start, param.end);
        return { name: /^(?:(?:private|public|protected|readonly) )*([\w$]*)/.exec(written)?.[1] ?? "", text: written };
      }),
      body: !body
        ? []
        : body.type === "BlockStatement"
          ? all(body.body)
          : [at(body, { kind: "return", value: lower(body) })],
    };
  }

  const classOf = ({ id, body, superClass, decorators, abstract }: Class): Shape => ({
    kind: "class",
    name: id?.name ?? "default",
    body: all(body.body),
    bases: all([superClass]),
    decorators: all(decorators),
    isAbstract: abstract,
  });

  const importsOf = ({ specifiers, source }: ImportDeclaration): Code[] =>
    specifiers.map((one) => {
      const module = moduleOf(source, one.type === "ImportDefaultSpecifier");
      return declare(
        one,
        one.local.name,
        one.type === "ImportSpecifier" ? memberOf(one.imported, module, keyOf(one.imported)) : module,
      );
    });

  function shapeOf(node: Node): Shape {
    switch (node.type) {
      case "Literal":
        return typeof node.value === "string" ? { kind: "text", value: node.value } : other([]);
      case "TemplateLiteral":
        return {
          kind: "sum",
          parts: node.quasis.flatMap((quasi, index) => [
            literal(quasi, quasi.value.cooked ?? ""),
            ...all([node.expressions[index]]),
          ]),
        };
      case "BinaryExpression":
        return { kind: node.operator === "+" ? "sum" : "other", parts: all([node.left, node.right]) };
      case "Identifier":
        return { kind: "name", name: node.name };
      case "ThisExpression":
        return { kind: "name", name: "this" };
      case "MemberExpression":
        if (node.computed && node.property.type !== "Literal")
          return { kind: "member", owner: lower(node.object), name: "[]" };
        return { kind: "member", owner: lower(node.object), name: keyOf(node.property) };
      case "ImportExpression":
        return node.source.type === "Literal" ? moduleOf(node.source, true) : other([]);
      case "CallExpression":
      case "NewExpression": {
        const [first] = node.arguments;
        if (keyOf(node.callee) === "require" && first?.type === "Literal") return moduleOf(first, true);
        // A bound method is the same handler.
        if (node.callee.type === "MemberExpression" && keyOf(node.callee.property) === "bind")
          return lower(node.callee.object);
        return { kind: "call", callee: lower(node.callee), args: all(node.arguments) };
      }
      case "ArrayExpression":
      case "ArrayPattern":
        return { kind: "list", items: all(node.elements) };
      case "ObjectExpression":
      case "ObjectPattern":
        return { kind: "record", items: all(node.properties) };
      case "Property":
        return { kind: "pair", key: keyOf(node.key), value: held(node.value, keyOf(node.key)) };
      case "SpreadElement":
        return { kind: "spread", value: lower(node.argument) };
      case "AwaitExpression":
        return lower(node.argument);
      case "ExpressionStatement":
      case "ChainExpression":
      case "Decorator":
      case "TSAsExpression":
      case "TSSatisfiesExpression":
      case "TSNonNullExpression":
        return lower(node.expression);
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        return functionOf(node);
      case "ClassDeclaration":
      case "ClassExpression":
        return classOf(node);
      case "MethodDefinition":
        return { ...functionOf(node.value), name: keyOf(node.key), isMember: false, decorators: all(node.decorators) };
      case "PropertyDefinition":
        return node.value ? declare(node, keyOf(node.key), held(node.value, keyOf(node.key))) : other([]);
      case "TSEnumDeclaration": {
        const pairs = node.body.members.flatMap(({ id, initializer }) =>
          initializer ? at(id, { kind: "pair", key: keyOf(id), value: lower(initializer) }) : [],
        );
        return declare(node, node.id.name, at(node, { kind: "record", items: pairs }));
      }
      case "VariableDeclarator":
        return node.init
          ? { kind: "assign", target: lower(node.id), value: held(node.init, keyOf(node.id)), declares: true }
          : other([]);
      case "AssignmentExpression": {
        const exported = EXPORTS.exec(text.slice(node.left.start, node.left.end));
        const name = exported ? (exported[1] ?? "default") : "";
        if (exported) return declare(node, name, held(node.right, name));
        const value = node.operator === "=" ? lower(node.right) : at(node, other(all([node.right])));
        return { kind: "assign", target: lower(node.left), value };
      }
      case "ReturnStatement":
        return node.argument ? { kind: "return", value: lower(node.argument) } : other([]);
      case "ForOfStatement": {
        const target =
          node.left.type === "VariableDeclaration" ? (node.left.declarations[0]?.id ?? node.left) : node.left;
        return { kind: "loop", target: lower(target), list: lower(node.right), body: [lower(node.body)] };
      }
      case "BlockStatement":
        return { kind: "other", parts: all(node.body), hasScope: true };
      case "ImportDeclaration":
        return other(importsOf(node));
      case "ExportDefaultDeclaration":
        return declare(
          node,
          "default",
          node.declaration.type === "FunctionDeclaration" && node.declaration.id
            ? lower(node.declaration)
            : held(node.declaration, "default"),
        );
      case "ExportAllDeclaration":
        return declare(node, node.exported ? keyOf(node.exported) : `*${node.start}`, moduleOf(node.source));
      case "ExportNamedDeclaration": {
        const { declaration, specifiers, source } = node;
        if (declaration) return lower(declaration);
        const from = (local: Node) =>
          source ? memberOf(local, moduleOf(source), keyOf(local)) : named(local, keyOf(local));
        return other(specifiers.map((one) => declare(one, keyOf(one.exported), from(one.local))));
      }
      default: {
        const children = /^(TS|JSX)/.test(node.type) ? [] : Object.values(node).flat().filter(isNode);
        return { kind: "other", parts: all(children), isConditional: CONDITIONAL.test(node.type) };
      }
    }
  }

  return all(parse(path, text).body);
};

export const routing: Routing = {
  loadReader: async () => readCode,
  moduleFinder(lookups) {
    const specifiers = new Specifiers(lookups as Lookups<Facts>);
    return { find: (specifier, from) => specifiers.resolve(specifier, from).path };
  },
  wholeExport: "default",
};
