import { SymbolList } from "../../languages/api/symbol-list.ts";
import type { CodeSymbol, SymbolKind } from "../../model/graph.ts";
import type { DeclaredAt } from "../../syntax/tree-sitter/declarations.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import {
  type Binding,
  type Expression,
  expressionFrom,
  FILE,
  type Import,
  type Recipe,
  type Ref,
  type Role,
  type ScopeFacts,
  UNKNOWN,
  type Use,
  type Want,
} from "../facts.ts";
import { isLocal } from "../keys.ts";

const MAX_LOCALS_SCANNED = 100;

export type Handler = (file: Collector, node: Syntax, want: Want) => Ref;
export type Statement = (file: Collector, node: Syntax) => void;
export type Handlers = ReadonlyMap<string, Handler>;

/** Each key lists node types, separated by spaces. A node without a handler has its children visited. */
export function handlers(expressions: Record<string, Handler>, statements: Record<string, Statement>): Handlers {
  const valueless =
    (statement: Statement): Handler =>
    (file, node) => {
      statement(file, node);
      return UNKNOWN;
    };
  const all = [
    ...Object.entries(expressions),
    ...Object.entries(statements).map(([types, statement]) => [types, valueless(statement)] as const),
  ];
  return new Map(all.flatMap(([types, handler]) => types.split(" ").map((type) => [type, handler])));
}

export interface Declared {
  node: Syntax;
  name: Syntax;
  /** Stands in for the text of `name`. */
  label?: string;
  kind: SymbolKind;
  body?: Syntax;
  exported: boolean;
  qualifier?: string;
  /** Shares its symbol with earlier namesakes. */
  overloads?: boolean;
}

/** Gathers the symbols and facts of one file while a language's handlers walk its tree. */
export class Collector {
  readonly path: string;
  readonly root: Syntax;
  readonly list: SymbolList;
  readonly facts = {
    scopes: [{ kind: "module", bindings: [] }] as ScopeFacts[],
    expressions: [] as Recipe[],
    uses: [] as Use[],
    imports: [] as Import[],
    nameStarts: [] as number[],
  };
  /** Keys under which the language's rules find this file, through `Lookups.providers`. */
  readonly provides = new Set<string>();
  /** If a rename sets it, it gathers the name of each declaration, with its symbol or the scope of the local. */
  declaredNames: { node: Syntax; symbol?: number; scope?: number }[] | undefined;
  /** For each symbol, the places that declare it. */
  readonly declarations: DeclaredAt[][] = [];
  scopeId = 0;
  /** The end of the innermost branch of control flow, in languages whose branches are not scopes. */
  branchEnd: number | undefined;
  #source = FILE;
  readonly #handlers: Handlers;
  readonly #overloads = new Map<string, number>();
  readonly #lastChild = new Map<number, number>();

  constructor(path: string, text: string, root: Syntax, table: Handlers) {
    this.path = path;
    this.root = root;
    this.list = new SymbolList(path, text);
    this.#handlers = table;
  }

  get scope(): ScopeFacts {
    return this.scopeAt(this.scopeId);
  }

  scopeAt(id: number): ScopeFacts {
    return this.facts.scopes[id] as ScopeFacts;
  }

  /** The innermost scope of one of these kinds. */
  enclosing(...kinds: ScopeFacts["kind"][]): number | undefined {
    let id: number | undefined = this.scopeId;
    while (id !== undefined && !kinds.includes(this.scopeAt(id).kind)) id = this.scopeAt(id).parent;
    return id;
  }

  /** Whether a variable declared here is a plain local. */
  get isLocal(): boolean {
    return this.scope.kind === "function" || this.scope.kind === "block";
  }

  visit(node: Syntax | undefined, want: Want = "value"): Ref {
    if (!node) return UNKNOWN;
    const handler = this.#handlers.get(node.type);
    if (handler) return handler(this, node, want);
    for (const child of node.children) this.visit(child);
    return UNKNOWN;
  }

  visitAll(nodes: readonly Syntax[] = [], want: Want = "value"): Ref[] {
    return nodes.map((node) => this.visit(node, want));
  }

  add(...recipe: Recipe): Ref {
    return this.facts.expressions.push(recipe) - 1;
  }

  expression(ref: Ref): Expression | undefined {
    const recipe = this.facts.expressions[ref];
    return recipe && expressionFrom(recipe);
  }

  /** Makes `expression` an edge from the symbol being read, if it turns out to mean a symbol. `at` spells its name. */
  use(expression: Ref, at: Syntax): Ref {
    this.facts.uses.push({ value: expression, source: this.#source, at: at.start });
    return expression;
  }

  lookUp(name: string, want: Want, at: Syntax): Ref {
    return this.add("name", name, want, this.scopeId, at.start);
  }

  select(of: Ref, name: string, want: Want): Ref {
    return this.add("member", of, name, want, this.scopeId);
  }

  derive(rule: string, args: Ref[], name?: string, want?: Want): Ref {
    return this.add("derived", rule, args, this.scopeId, name ?? "", want ?? "value");
  }

  /** A name in the source, which counts as a use. */
  name(node: Syntax | undefined, want: Want): Ref {
    if (!node) return UNKNOWN;
    const { text } = node;
    const mention = this.lookUp(text, want, node);
    return want === "value" && this.#isPlainLocal(text, node.start) ? mention : this.use(mention, node);
  }

  /** Reading a local makes no edge, and is the commonest use of a name. A doubt leaves it to the linker. */
  #isPlainLocal(name: string, at: number): boolean {
    for (let scope = this.scope; isLocal(scope); scope = this.scopeAt(scope.parent ?? 0)) {
      if (scope.bindings.length > MAX_LOCALS_SCANNED) return false;
      const binding = scope.bindings.findLast((one) => one.name === name);
      if (binding) {
        const { role, symbol, temporary, from = 0 } = binding;
        return (role === "value" || role === "data") && symbol === undefined && !temporary && from <= at;
      }
      if (scope.opens) return false;
    }
    return false;
  }

  /** A member in the source, which counts as a use. */
  member(of: Ref, node: Syntax | undefined, want: Want): Ref {
    return node ? this.use(this.select(of, node.text, want), node) : UNKNOWN;
  }

  instance(type: Ref, args: Ref[] = []): Ref {
    return this.add("instance", type, args);
  }

  either(options: Ref[]): Ref {
    return options.length > 1 ? this.add("either", options) : (options[0] ?? UNKNOWN);
  }

  /** Makes `expression` an import of the file that declares it. `at` spells the imported name, if there is one. */
  imports(expression: Ref, at: Syntax): Ref {
    this.facts.imports.push({ value: expression, at: at.start, line: this.list.lines.lineAt(at.start) });
    return expression;
  }

  open(value: Ref, from = 0): void {
    this.scope.opens ??= [];
    this.scope.opens.push({ value, from });
  }

  bind(binding: Binding, scope = this.scopeId): void {
    this.scopeAt(scope).bindings.push(binding);
  }

  /** Binds a parameter or a local, from the offset `from` on. */
  local(name: Syntax | undefined, value: Ref, from?: number, role: Role = "value"): void {
    if (!name) return;
    this.bind({ name: name.text, role, value, from, until: this.branchEnd });
    this.declaredNames?.push({ node: name, scope: this.scopeId });
  }

  /** Makes a new scope the current one, until the scope around it ends. */
  enter(scope: Omit<ScopeFacts, "bindings" | "parent">): number {
    this.scopeId = this.facts.scopes.push({ ...scope, parent: this.scopeId, bindings: [] }) - 1;
    return this.scopeId;
  }

  within<Result>(scope: Omit<ScopeFacts, "bindings" | "parent">, read: (id: number) => Result): Result {
    const [outer, branchEnd] = [this.scopeId, this.branchEnd];
    this.branchEnd = undefined;
    const result = read(this.enter(scope));
    [this.scopeId, this.branchEnd] = [outer, branchEnd];
    return result;
  }

  /** Goes back into a scope that was entered earlier. */
  resume<Result>(scope: number, read: () => Result): Result {
    const outer = this.scopeId;
    this.scopeId = scope;
    const result = read();
    this.scopeId = outer;
    return result;
  }

  block<Result>(read: () => Result): Result {
    return this.within({ kind: "block" }, read);
  }

  /** Adds a symbol, and makes it the source of the uses and the parent of the symbols that `read` finds. */
  declare<Result>(declared: Declared, read: (symbol: number) => Result): Result {
    const outer = this.#source;
    this.#source = this.#symbolFor(declared);
    const places = this.declarations[this.#source];
    if (places) places.push(declared);
    else this.declarations[this.#source] = [declared];
    this.declaredNames?.push({ node: declared.name, symbol: this.#source });
    const result = read(this.#source);
    this.#source = outer;
    return result;
  }

  #symbolFor({ node, name, label = name.text, kind, body, exported, qualifier, overloads }: Declared): number {
    const { symbols } = this.list;
    const key = `${this.#source} ${qualifier} ${kind} ${label}`;
    const earlier = overloads ? this.#overloads.get(key) : undefined;
    if (earlier !== undefined) {
      // Stretching it over an unrelated neighbour would make an edit of the symbol swallow that neighbour.
      if (this.#lastChild.get(this.#source) === earlier) this.list.extend(symbols[earlier] as CodeSymbol, node.end);
      else this.#lastChild.delete(this.#source);
      return earlier;
    }
    const place = { nameStart: name.start, start: node.start, end: node.end, bodyStart: body?.start };
    this.list.add({ name: label, kind, parent: symbols[this.#source], qualifier, exported, ...place });
    this.facts.nameStarts.push(name.start);
    this.#overloads.set(key, symbols.length - 1);
    this.#lastChild.set(this.#source, symbols.length - 1);
    return symbols.length - 1;
  }
}
