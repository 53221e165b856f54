import type { Comment, Span } from "oxc-parser";
import type { CodeSymbol } from "../../../model/graph.ts";
import { type Declaration, SymbolList } from "../../symbol-list.ts";
import type { Import, Ref, Term, TermOf, UseRelation } from "../facts.ts";
import { isJavaScriptFile } from "../file-kinds.ts";
import { DocComments } from "./doc-comments.ts";

/** A place where a name is written. */
export interface Occurrence extends Span {
  ref: Ref;
  /** In `{ a }` one word occurs twice: as a key and as a variable. */
  isShorthandKey?: boolean;
  /** For the key of a member: that member in its owner, and in what the owner extends, implements or is expected to be. */
  relatives?: Ref[];
}

export interface RawUse {
  relation: UseRelation;
  name: Ref;
  owner: CodeSymbol | undefined;
  offset: number;
}

/** Collects what the walk over one file finds. */
export class Writer {
  readonly terms: Term[] = [["unknown"], ["external"], ["nothing"]];
  readonly list: SymbolList;
  /** Parallel to `list.symbols`. */
  readonly declarations: Ref[] = [];
  readonly uses: RawUse[] = [];
  readonly imports: Import[] = [];
  readonly wildcards: string[] = [];
  readonly exports: Ref[] = [];
  readonly globals: Ref[] = [];
  readonly augmentations: Ref[] = [];
  readonly isJavaScript: boolean;
  readonly docs: DocComments;
  assigned: Ref | undefined;
  isCommonJs = false;
  /** How many parameters so far take their type from context. */
  contextualParameters = 0;
  /** Filled only when it is set, for a rename. */
  occurrences: Occurrence[] | undefined;
  readonly #shared = new Map<number, Ref>();
  /** The declaration that a function or class expression is the value of, whose symbol then stands for both. */
  readonly holders = new Map<Span, Ref>();
  /** What is assigned to each field that is declared with no type and no value. */
  readonly untypedFields = new Map<Term, Ref[]>();
  readonly #symbols = new Map<Ref, CodeSymbol>();

  constructor(path: string, text: string, comments: readonly Comment[] = []) {
    this.docs = new DocComments(text, comments);
    this.list = new SymbolList(path, text);
    this.isJavaScript = isJavaScriptFile(path);
  }

  add(term: Term): Ref {
    return this.terms.push(term) - 1;
  }

  /** One ref for equal terms. The term must not change afterwards. */
  share(term: Term): Ref {
    for (let key = hashOf(term); ; key++) {
      const known = this.#shared.get(key);
      if (known === undefined) {
        this.#shared.set(key, this.terms.length);
        return this.add(term);
      }
      if (isSameTerm(this.terms[known] as Term, term)) return known;
    }
  }

  /** The term at `ref`, if it is of that kind. */
  get<Kind extends Term[0]>(ref: Ref, kind: Kind): TermOf<Kind> | undefined {
    const term = this.terms[ref];
    return term?.[0] === kind ? (term as TermOf<Kind>) : undefined;
  }

  union(parts: Ref[]): Ref {
    const distinct = [...new Set(parts)];
    return distinct.length === 1 ? (distinct[0] as Ref) : this.share(["union", distinct]);
  }

  /** The type of a field that later assignments decide. */
  untyped(field: Term): Ref {
    const assignments: Ref[] = [];
    this.untypedFields.set(field, assignments);
    return this.add(["union", assignments]);
  }

  symbol(ref: Ref, declaration: Declaration): CodeSymbol {
    const symbol = this.list.add(declaration);
    this.declarations.push(ref);
    this.#symbols.set(ref, symbol);
    return symbol;
  }

  symbolOf(ref: Ref): CodeSymbol | undefined {
    return this.#symbols.get(ref);
  }

  use(relation: UseRelation, name: Ref, owner: CodeSymbol | undefined, { start }: Span): void {
    this.uses.push({ relation, name, owner, offset: start });
  }

  /** Notes that the identifier or string at `node` names `ref`. */
  occurs(node: Span & { type: string; name?: unknown }, ref: Ref, more?: Partial<Occurrence>): void {
    if (!this.occurrences) return;
    const start = node.start + (node.type === "Literal" ? 1 : 0);
    // An identifier's span includes its type annotation.
    const isPlain = node.type === "Identifier" && typeof node.name === "string";
    const end = isPlain ? start + String(node.name).length : node.end - (start - node.start);
    this.occurrences.push({ start, end, ref, ...more });
  }

  /** Records an import and returns the module's term. */
  import(specifier: string, at: Span, names?: Import["names"]): Ref {
    this.imports.push({ specifier, line: this.list.lines.lineAt(at.start), ...(names?.length ? { names } : {}) });
    return this.share(["module", specifier]);
  }
}

/** Building a string key for each term would be the largest single cost of extraction. */
function hashOf(term: Term): number {
  let hash = 0;
  for (const item of term) {
    if (typeof item === "number") hash = mix(hash, item);
    else if (typeof item === "string") for (let at = 0; at < item.length; at++) hash = mix(hash, item.charCodeAt(at));
    else if (Array.isArray(item)) for (const ref of item) hash = mix(hash, ref);
  }
  return hash >>> 3;
}

const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193);

function isSameTerm(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) {
    const [left, right] = [a[at], b[at]];
    if (left !== right && !(Array.isArray(left) && Array.isArray(right) && isSameTerm(left, right))) return false;
  }
  return true;
}
