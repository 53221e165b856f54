/** `alias: { "@": path.resolve(__dirname, "src") }` in a bundler's configuration, which is read and never run. */

import { posix } from "node:path";
import type { Node } from "oxc-parser";
import type { Alias } from "../facts.ts";
import { namesIn } from "./hoisting.ts";
import { keyName, propertiesOf, stringIn, unwrap } from "./syntax.ts";

const CONFIGURATION =
  /^(vite|vitest|webpack|rspack|rsbuild|rollup|svelte|astro|nuxt|vue|craco)\.([\w-]+\.)*[cm]?[jt]s$/;
/** Stands for the project's root while paths are worked out, so that they can be joined as absolute ones. */
const ROOT = "/\0";
const MAX_DEPTH = 20;

export function aliasesIn(path: string, body: readonly Node[]): Alias[] {
  const tool = CONFIGURATION.exec(posix.basename(path))?.[1];
  return tool ? new Configuration(path, body).aliases(tool) : [];
}

class Configuration {
  readonly #file: string;
  readonly #nodes: Node[] = [];
  readonly #constants = new Map<string, Node>();

  constructor(path: string, body: readonly Node[]) {
    this.#file = `${ROOT}/${path}`;
    const pending: unknown[] = [body];
    for (const value of pending) {
      if (typeof value !== "object" || value === null) continue;
      if ("type" in value) this.#nodes.push(value as Node);
      for (const child of Object.values(value)) pending.push(child);
    }
    for (const node of this.#nodes) {
      if (node.type !== "VariableDeclarator" && node.type !== "FunctionDeclaration") continue;
      const value = node.type === "VariableDeclarator" ? node.init : node;
      if (value && node.id?.type === "Identifier" && !this.#constants.has(node.id.name))
        this.#constants.set(node.id.name, value);
    }
  }

  aliases(tool: string): Alias[] {
    return this.#nodes.flatMap((node) => {
      const properties = propertiesOf(node);
      const entries = this.#entriesOf(properties.get("alias"));
      const lib = tool === "svelte" ? propertiesOf(properties.get("files")).get("lib") : undefined;
      return [...entries, ...(lib ? [{ name: "$lib", value: lib }] : [])].flatMap(({ name, value }) => {
        const written = this.#textOf(value);
        // Except in SvelteKit, a bare word is the name of a package.
        if (written === undefined || !(tool === "svelte" || /^[./]/.test(written))) return [];
        const target = written.startsWith(ROOT) ? written : posix.join(posix.dirname(this.#file), written);
        if (!`${target}/`.startsWith(`${ROOT}/`)) return [];
        const folder = posix.join(".", target.slice(ROOT.length).replace(/\/\*?$/, ""));
        return { name: name.replace(/(?<=.)(\/\*?|\$)$/, ""), target: folder, isExact: /.\$$/.test(name) };
      });
    });
  }

  /** Of `{ name: value }`, or of `[{ find: name, replacement: value }]`. */
  #entriesOf(table: Node | undefined): { name: string; value: Node }[] {
    const node = table?.type === "Identifier" ? this.#constants.get(table.name) : table;
    if (node?.type !== "ArrayExpression") return Array.from(propertiesOf(node), ([name, value]) => ({ name, value }));
    return node.elements.flatMap((element) => {
      const properties = propertiesOf(element ?? undefined);
      const [name, value] = [stringIn(properties.get("find")), properties.get("replacement")];
      return name && value ? { name, value } : [];
    });
  }

  /** The string that an expression gives, as far as it is made of literals and the usual ways to spell a path. */
  #textOf(
    expression: Node | null | undefined,
    given = new Map<string, string | undefined>(),
    depth = 0,
  ): string | undefined {
    if (!expression || depth > MAX_DEPTH) return undefined;
    const node = unwrap(expression);
    const textOf = (part: Node | null | undefined) => this.#textOf(part, given, depth + 1);
    const joined = (parts: (string | undefined)[]) => (parts.includes(undefined) ? undefined : parts.join(""));
    const folder = posix.dirname(this.#file);
    switch (node.type) {
      case "Identifier":
        if (given.has(node.name)) return given.get(node.name);
        return node.name === "__dirname" ? folder : textOf(this.#constants.get(node.name));
      case "TemplateLiteral":
        return joined(
          node.quasis.flatMap(({ value, tail }, at) => [value.raw, tail ? "" : textOf(node.expressions[at])]),
        );
      case "BinaryExpression":
        return node.operator === "+" ? joined([textOf(node.left), textOf(node.right)]) : undefined;
      case "MemberExpression": {
        const name = keyName(node.property, node.computed);
        if (node.object.type === "MetaProperty") return name === "dirname" ? folder : this.#file;
        return name === "pathname" ? textOf(node.object) : undefined;
      }
      case "CallExpression":
      case "NewExpression":
        return this.#resultOf(node.callee, node.arguments.map(textOf), depth);
      default:
        return stringIn(node);
    }
  }

  #resultOf(callee: Node, values: (string | undefined)[], depth: number): string | undefined {
    const name = keyName(callee.type === "MemberExpression" ? callee.property : callee, false) ?? "";
    const own = callee.type === "Identifier" ? this.#constants.get(name) : undefined;
    if (own && "params" in own && "body" in own && own.body) {
      const [first] = own.body.type === "BlockStatement" ? own.body.body : [];
      const given = new Map(own.params.flatMap(namesIn).map((parameter, index) => [parameter, values[index]]));
      return this.#textOf(first?.type === "ReturnStatement" ? first.argument : own.body, given, depth + 1);
    }
    if (values.includes(undefined)) return undefined;
    const paths = values as string[];
    const [first = "", base = ""] = paths;
    const folder = posix.dirname(this.#file);
    if (name === "resolve" || name === "cwd") return posix.resolve(folder, ...paths);
    if (name === "join") return posix.join(...paths);
    if (name === "dirname") return posix.dirname(first);
    if (name === "URL") return posix.join(posix.dirname(base), first);
    return name === "fileURLToPath" ? first : undefined;
  }
}
