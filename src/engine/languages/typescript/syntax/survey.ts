/** The one walk that every index makes for the record: it finds strings, branches, calls, imports and tests. */
import type { CallExpression, Node, TemplateElement } from "oxc-parser";
import type { Span } from "../../../base/spans.ts";
import type { ImportSyntax, TestBlock } from "../../../model/syntax.ts";
import { isFunction, requiredBy, stringIn } from "../extract/syntax.ts";
import { importOf, namesBoundBy } from "./imports.ts";
import { addChildren, spanOf } from "./nodes.ts";
import { testBlockOf } from "./test-blocks.ts";

/** Where a node stands. What is inside it stands there too, unless the node says otherwise. */
type Setting = "load" | "later" | "type";

export class Survey {
  readonly strings: Span[] = [];
  /** The text in JSX. */
  readonly markup: Span[] = [];
  readonly branches: number[] = [];
  readonly imports: ImportSyntax[] = [];
  readonly testBlocks: TestBlock[] = [];
  readonly calls: Node[] = [];
  /** The names that are used as values. */
  readonly values = new Set<string>();
  readonly #text: string;
  readonly #pending: Record<Setting, Node[]>;

  constructor(text: string, roots: readonly Node[]) {
    this.#text = text;
    this.#pending = { load: [...roots], later: [], type: [] };
    for (const setting of ["load", "later", "type"] as const) {
      const pending = this.#pending[setting];
      for (let node = pending.pop(); node; node = pending.pop()) {
        const inside = this.#visit(node, setting);
        if (inside) addChildren(node, this.#pending[setting === "type" ? setting : inside]);
      }
    }
    this.imports.sort((a, b) => a.start - b.start);
  }

  /** Gives the setting of the node's children, or nothing if they need no visit. */
  #visit(node: Node, setting: Setting): Setting | undefined {
    switch (node.type) {
      case "Identifier":
        if (setting !== "type") this.values.add(node.name);
        return node.typeAnnotation || node.decorators?.length ? setting : undefined;
      case "JSXIdentifier":
        this.values.add(node.name);
        return undefined;
      case "MemberExpression":
        if (node.computed) return setting;
        this.#pending[setting].push(node.object);
        return undefined;
      case "Literal":
        if (typeof node.value === "string" || "regex" in node) this.strings.push(node);
        return undefined;
      case "CallExpression":
        this.calls.push(node);
        return this.#call(node, setting);
      case "NewExpression":
      case "JSXElement":
      case "TaggedTemplateExpression":
        this.calls.push(node);
        return setting;
      case "TemplateLiteral":
      case "TSTemplateLiteralType":
        for (const quasi of node.quasis) this.strings.push(withDelimiters(quasi, node.quasis[0]?.start === node.start));
        return setting;
      case "JSXText":
        this.#markup(node);
        return undefined;
      case "ExpressionStatement":
        this.#test(node.expression);
        return setting;
      case "ArrowFunctionExpression":
        this.#test(node.body);
        return "later";
      case "FunctionDeclaration":
      case "FunctionExpression":
        return "later";
      case "PropertyDefinition":
        return node.static ? setting : "later";
      case "TSTypeReference":
      case "TSTypeQuery":
      case "TSInterfaceDeclaration":
      case "TSClassImplements":
        return "type";
      case "SwitchCase":
        if (node.test) this.branches.push(node.start);
        return setting;
      case "AssignmentExpression":
        if (node.operator === "??=" || node.operator === "||=" || node.operator === "&&=")
          this.branches.push(node.left.end);
        return setting;
      case "LogicalExpression":
        this.branches.push(node.left.end);
        return setting;
      case "IfStatement":
      case "ConditionalExpression":
      case "ForStatement":
      case "ForInStatement":
      case "ForOfStatement":
      case "WhileStatement":
      case "DoWhileStatement":
      case "CatchClause":
        this.branches.push(node.start);
        return setting;
      case "VariableDeclarator":
        return this.#variable(node, setting);
      case "ImportDeclaration":
      case "ExportAllDeclaration":
      case "ExportNamedDeclaration":
      case "TSImportEqualsDeclaration":
      case "ImportExpression":
      case "TSImportType": {
        const found = importOf(node);
        if (found) this.imports.push(found);
        const isForTypes = node.type === "ExportNamedDeclaration" && node.exportKind === "type";
        return (found && node.type !== "ImportExpression") || isForTypes ? "type" : setting;
      }
      default:
        return setting;
    }
  }

  #call(call: CallExpression, setting: Setting): Setting | undefined {
    const from = requiredBy(call);
    if (from !== undefined) this.imports.push({ ...spanOf(call), from, names: [], runsAtLoad: setting === "load" });
    if (!isFunction(call.callee)) return setting;
    // A function that is called on the spot runs when its call does.
    addChildren(call.callee, this.#pending[setting]);
    for (const argument of call.arguments) this.#pending[setting].push(argument);
    return undefined;
  }

  /** `const { bake } = require("./oven")` and `const oven = await import("./oven")` */
  #variable(node: Extract<Node, { type: "VariableDeclarator" }>, setting: Setting): Setting | undefined {
    const { id, init } = node;
    const loaded =
      init?.type === "AwaitExpression" && init.argument.type === "ImportExpression" ? init.argument : undefined;
    const from = loaded ? stringIn(loaded.source) : init ? requiredBy(init) : undefined;
    if (from === undefined || !init) return setting;
    this.imports.push({ ...spanOf(node), from, names: namesBoundBy(id), runsAtLoad: !loaded && setting === "load" });
    this.#pending[setting].push(id);
    this.calls.push(init);
    addChildren(loaded ?? init, this.#pending[setting]);
    return undefined;
  }

  #test(expression: Node): void {
    const block = testBlockOf(expression.type === "AwaitExpression" ? expression.argument : expression);
    if (block) this.testBlocks.push(block);
  }

  #markup(node: Span): void {
    const text = trimmed(this.#text, node);
    if (!text) return;
    this.strings.push(text);
    this.markup.push(text);
  }
}

/** `span` without the white space around it. Nothing if that is all it holds. */
export function trimmed(text: string, { start, end }: Span): Span | undefined {
  const rest = text.slice(start, end).trimStart();
  return rest ? { start: end - rest.length, end: end - rest.length + rest.trimEnd().length } : undefined;
}

/** The parser counts a template's backticks and braces as part of its text in TypeScript, and not in JavaScript. */
const withDelimiters = (quasi: TemplateElement, hasThem: boolean): Span =>
  hasThem ? quasi : { start: quasi.start - 1, end: quasi.end + (quasi.tail ? 1 : 2) };
