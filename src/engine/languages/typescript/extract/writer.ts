import type { Comment, Span } from "oxc-parser";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Parsed } from "../../../syntax/oxc/parse.ts";
import { type Declaration, SymbolList } from "../../api/symbol-list.ts";
import type { Alias, Import, UseRelation } from "../facts.ts";
import type { Fields } from "../fields.ts";
import { Trees } from "../syntax/record.ts";
import { type Kind, type Ref, type Term, type TermOf, UNKNOWN } from "../terms.ts";
import { DocComments } from "./doc-comments.ts";
import type { NodePlace, Readers, Self } from "./place.ts";

/** A place where a name is written. */
export interface Occurrence extends Span {
  ref: Ref;
  /** In `{ a }` one word occurs twice: as a key and as a variable. */
  isShorthandKey?: boolean;
  /** For the key of a member: that member in its owner, and in what the owner extends, implements or is expected to be. */
  relatives?: Ref[];
  spelling?: Spelling;
  /** For a value, and not a name: the type that its context asks for. `key` is its text, if it is a string. */
  flow?: { expected: Ref; key?: string };
}

/** For a place that does not simply spell the name, as `<user-card>` stands for `UserCard`. */
export interface Spelling {
  name: string;
  /** The text that replaces the place, and where in it the name then occurs. */
  rewrite(newName: string): { text: string; nameOffset: number };
}

/** An object literal whose methods a framework calls with another `this`. Reading it fills in `shape`. */
export interface LentObject {
  self: Self;
  shape: Ref;
}

export interface RawUse {
  relation: UseRelation;
  name: Ref;
  owner: CodeSymbol | undefined;
  offset: number;
}

/** Collects what the walk over one file finds. */
export class Writer {
  readonly terms: Term[] = [{ kind: "unknown" }, { kind: "external" }, { kind: "nothing" }];
  readonly text: string;
  readonly list: SymbolList;
  /** Parallel to `list.symbols`. */
  readonly declarations: Ref[] = [];
  readonly uses: RawUse[] = [];
  readonly imports: Import[] = [];
  readonly wildcards: string[] = [];
  readonly exports: Ref[] = [];
  readonly globals: Ref[] = [];
  readonly augmentations: Ref[] = [];
  /** The values that are put in fields and variables, where they may be functions. */
  readonly stores: { place: Ref; value: Ref }[] = [];
  readonly path: string;
  readonly isJavaScript: boolean;
  readonly docs: DocComments;
  readonly read: Readers;
  trees = new Trees();
  assigned: Ref | undefined;
  isCommonJs = false;
  aliases: Alias[] = [];
  /** What was left unread, though it may be valid. */
  readonly gaps: Parsed["errors"] = [];
  /** In a Vue, Svelte or Astro file: the declaration of the component. */
  component: Ref | undefined;
  /** Markup inside an expression, by the offset of the JSX element that stands in for it. */
  readonly embedded = new Map<number, (at: NodePlace) => void>();
  readonly lentObjects = new Map<Span, LentObject>();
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

  constructor(path: string, text: string, read: Readers, isJavaScript: boolean, comments: readonly Comment[] = []) {
    this.path = path;
    this.text = text;
    this.read = read;
    this.docs = new DocComments(text, isJavaScript ? comments : []);
    this.list = new SymbolList(path, text);
    this.isJavaScript = isJavaScript;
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
      if (isSameTerm(this.terms[known] as Fields, term as Fields)) return known;
    }
  }

  /** The term at `ref`, if it is of that kind. */
  get<Wanted extends Kind>(ref: Ref, kind: Wanted): TermOf<Wanted> | undefined {
    const term = this.terms[ref];
    return term?.kind === kind ? (term as TermOf<Wanted>) : undefined;
  }

  union(parts: Ref[]): Ref {
    const distinct = [...new Set(parts)];
    return distinct.length === 1 ? (distinct[0] as Ref) : this.share({ kind: "union", parts: distinct });
  }

  /** The type of a field that later assignments decide. */
  untyped(field: Term): Ref {
    const assignments: Ref[] = [];
    this.untypedFields.set(field, assignments);
    return this.add({ kind: "union", parts: assignments });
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

  /** Notes that the value at `node` stands where `expected` is asked for, and gives it back. */
  flows(node: Span & { value?: unknown }, ref: Ref, expected: Ref): Ref {
    if (!this.occurrences || expected === UNKNOWN) return ref;
    const key = typeof node.value === "string" ? node.value : undefined;
    this.occurrences.push({ start: node.start, end: node.end, ref, flow: { expected, key } });
    return ref;
  }

  /** Records an import and returns the module's term. */
  import(specifier: string, at: Span, names?: Import["names"]): Ref {
    this.imports.push({
      specifier,
      line: this.list.lines.lineAt(at.start),
      offset: at.start,
      names: names?.length ? names : undefined,
    });
    return this.share({ kind: "module", specifier });
  }
}

/** Building a string key for each term would be the largest single cost of extraction. */
function hashOf(term: Term): number {
  let hash = mix(term.kind.length << 8, term.kind.charCodeAt(0));
  for (const name in term) {
    if (name === "kind") continue;
    const item = (term as Fields)[name];
    if (typeof item === "number") hash = mix(hash, item);
    else if (typeof item === "string") for (let at = 0; at < item.length; at++) hash = mix(hash, item.charCodeAt(at));
    else if (Array.isArray(item)) for (const ref of item) hash = mix(hash, ref);
  }
  return hash >>> 3;
}

const mix = (hash: number, value: number): number => Math.imul(((hash << 13) | (hash >>> 19)) ^ value, 0x9e3779b1);

function isSameTerm(a: Fields, b: Fields): boolean {
  for (const name in b) {
    const left = a[name];
    const right = b[name];
    if (left !== right && !(Array.isArray(left) && Array.isArray(right) && isSameList(left, right))) return false;
  }
  return true;
}

function isSameList(a: readonly Ref[], b: readonly Ref[]): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return a.length === b.length;
}
