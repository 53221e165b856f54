/**
 *     namespace Shop; use Fx\Rates as Exchange;
 *     Exchange::current();
 *
 * A file says in full what its class names mean, so they are expanded while it is read.
 */
import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import { type Ref, UNKNOWN, type Want } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** PHP keeps the three apart, and ignores the case of all but constants. */
export type Sort = "class" | "function" | "const";

export interface Owner {
  /** An instance of the class being read. */
  self: Ref;
  /** `static` and `$this`: an instance of whichever subclass a method was called on. */
  actual: Ref;
  parent: Ref;
  /** What is assigned to each property, which types those that declare nothing. */
  assigned: Map<string, Ref[]>;
}

interface Context {
  namespace: string[];
  /** The scope that holds the namespace's declarations. */
  scope: number;
  aliases: Map<string, string[]>;
  owner?: Owner;
  /** What the function being read returns. */
  results?: Ref[];
}

const contexts = new WeakMap<Collector, Context>();
export const contextOf = (file: Collector): Context => contexts.get(file) as Context;

export function inContext<Result>(file: Collector, change: Partial<Context>, read: () => Result): Result {
  const outer = contextOf(file);
  contexts.set(file, { ...outer, ...change });
  const result = read();
  contexts.set(file, outer);
  return result;
}

const partsOf = (written = "") => written.split("\\").filter(Boolean);
const keyOf = (namespace: string[]) => namespace.join("\\").toLowerCase();
const aliasKey = (sort: Sort, name = "") => `${sort} ${sort === "const" ? name : name.toLowerCase()}`;

export function enterNamespace(file: Collector, written: string | undefined): void {
  const namespace = partsOf(written);
  file.scopeId = 0;
  const scope = file.enter({ kind: "namespace", key: keyOf(namespace) });
  contexts.set(file, { namespace, scope, aliases: new Map() });
}

const declaredAs = (file: Collector, path: string[], want: Want): Ref =>
  file.select(file.add("namespace", keyOf(path.slice(0, -1))), path.at(-1) ?? "", want);

/** What a name means, whether bare, `A\b`, `\A\b` or `namespace\b`. */
export function meaningOf(file: Collector, written: string, sort: Sort, want: Want): Ref {
  const { namespace, aliases } = contextOf(file);
  const [first, ...rest] = partsOf(written);
  if (written.startsWith("\\")) return declaredAs(file, partsOf(written), want);
  if (first === "namespace") return declaredAs(file, [...namespace, ...rest], want);
  const alias = aliases.get(aliasKey(rest.length > 0 ? "class" : sort, first));
  if (!alias && sort !== "class" && rest.length === 0)
    return file.select(file.add("namespace", UNQUALIFIED), written, want);
  return declaredAs(file, [...(alias ?? [...namespace, first ?? ""]), ...rest], want);
}

/** Owns the functions and constants that are named without a namespace. */
export const UNQUALIFIED = "<unqualified>";

const lastName = (node: Syntax) => (node.type === "name" ? node : (node.last ?? node));

export const named = (file: Collector, node: Syntax, sort: Sort, want: Want): Ref =>
  file.use(meaningOf(file, node.text, sort, want), lastName(node));

/** The instance that `self`, `static`, `$this` or `parent` stands for. */
export function relativeType(file: Collector, word: string): Ref | undefined {
  const { owner } = contextOf(file);
  if (/^self$/i.test(word)) return owner?.self ?? UNKNOWN;
  if (/^(static|\$this)$/i.test(word)) return owner?.actual ?? UNKNOWN;
  return /^parent$/i.test(word) ? (owner?.parent ?? UNKNOWN) : undefined;
}

/** An instance of the class that `node` names, or the value of any other expression. */
export function classIn(file: Collector, node: Syntax | undefined): Ref {
  if (!node || !/^(name|qualified_name|relative_name|relative_scope)$/.test(node.type)) return file.visit(node);
  return relativeType(file, node.text) ?? file.instance(named(file, node, "class", "type"));
}

const WANTS = { class: "type", function: "any", const: "value" } as const;
const sortOf = (node: Syntax) => (["function", "const"] as const).find((sort) => node.has(sort));

export const readUse: Statement = (file, node) => {
  const prefix = partsOf(node.ofType("namespace_name")?.text);
  const clauses = (node.get("body") ?? node).allOfType("namespace_use_clause");
  // In `use function a, b;` the grammar gives the keyword to the first name.
  const shared = sortOf(node) ?? (clauses[0] && !node.get("body") ? sortOf(clauses[0]) : undefined);
  for (const clause of clauses) {
    const [written = clause, sort = "class"] = [clause.first, sortOf(clause) ?? shared];
    const path = [...prefix, ...partsOf(written.text)];
    contextOf(file).aliases.set(aliasKey(sort, clause.get("alias")?.text ?? path.at(-1)), path);
    const at = lastName(written);
    file.imports(file.use(declaredAs(file, path, WANTS[sort]), at), at);
  }
};
