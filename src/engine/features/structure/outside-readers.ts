/** May code outside the project find this symbol without importing it, and through which base, decorator or convention? */
import { cached } from "../../base/cached.ts";
import type { Convention, Hooks } from "../../languages/api/hooks.ts";
import { languageNamed, loadLanguage } from "../../languages/registry.ts";
import { type CodeSymbol, isCallable } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import type { SymbolSyntax } from "../../model/syntax.ts";

export interface OutsideReader {
  /** `shape`: nothing in the project uses it, and a library may call it on any object that it is handed. */
  through: "base" | "decorator" | "handler" | "convention" | "shape";
  /** The base or decorator as written, the id of a handler that takes or returns its type, or who keeps the convention. Empty for `shape`. */
  name: string;
  /** False if it would find the symbol under any name. */
  byName: boolean;
  /** The other names that it would find. */
  form?: RegExp;
}

const lastNameOf = (path: string): string => path.split(/[.:\\]+/).at(-1) ?? path;

const isType = ({ kind }: CodeSymbol): boolean => kind === "class" || kind === "interface" || kind === "enum";

/** `paths` are the files whose symbols will be asked about. */
export async function loadOutsideReaders(project: Project, paths: Iterable<string>): Promise<OutsideReaders> {
  const hooks = new Map<string | undefined, Hooks | undefined>();
  for (const language of new Set(Array.from(paths, (path) => project.files.get(path)?.language))) {
    if (language) hooks.set(language, (await loadLanguage(languageNamed(language))).naming?.hooks);
  }
  return new OutsideReaders(project, await project.graph(), (path) => hooks.get(project.files.get(path)?.language));
}

export class OutsideReaders {
  readonly #project: Project;
  readonly #graph: Graph;
  readonly #hooksOf: (path: string) => Hooks | undefined;
  readonly #records = new Map<string, Map<string, SymbolSyntax | undefined>>();
  readonly #handlers = new Map<string, OutsideReader[]>();
  readonly #foreignBases = new Map<string, string[]>();

  constructor(project: Project, graph: Graph, hooksOf: (path: string) => Hooks | undefined) {
    this.#project = project;
    this.#graph = graph;
    this.#hooksOf = hooksOf;
  }

  /** `known` is for a caller that knows more than the graph: the type of a member that stands apart from it, and its bases. */
  of(symbol: CodeSymbol, known: { owner?: CodeSymbol; outsideBases?: string[] } = {}): OutsideReader[] {
    const hooks = this.#hooksOf(symbol.file);
    if (!hooks) return [];
    const owner = known.owner ?? this.#ownerOf(symbol);
    const inherited = owner ? this.#basesThatSee(owner, hooks) : [];
    // The resolver's words for a base that it cannot name say less than the base as it is written.
    const resolved = (known.outsideBases ?? []).filter((base) => inherited.length === 0 || !base.includes(" "));
    const byLastName = new Map([...resolved, ...inherited].map((base) => [lastNameOf(base), base]));
    const bases = [...byLastName].flatMap(([last, base]) => (last === "" || hooks.plainBases?.test(last) ? [] : base));
    const conventions = (hooks.conventions ?? []).filter((each) => this.#keeps(each, symbol, bases));
    const isHook = conventions.length === 0 && this.#mayBeHook(symbol, owner, hooks);
    const isDuckTyped = hooks.isDuckTyped?.(symbol, owner);
    const modifiers = this.#syntaxOf(symbol)?.modifiers ?? [];
    const isData =
      (symbol.kind === "field" || isDuckTyped) && !modifiers.some((each) => /^(private|static)$/.test(each));
    const isUnused = () => !this.#graph.boundTo(symbol.id).some(({ certain }) => certain);
    return [
      ...conventions.map(({ by, name, isForm }) => reader("convention", by, true, isForm ? name : undefined)),
      ...(isHook ? bases.map((base) => reader("base", base)) : []),
      ...this.#decoratorsAround(symbol, owner, hooks),
      ...(owner && isData ? this.#handlersOf(owner, hooks) : []),
      ...(isDuckTyped && isUnused() ? [reader("shape", "")] : []),
    ];
  }

  /** The conventions that a top-level symbol would meet in the file at `path`. */
  conventionsAt(symbol: CodeSymbol, path: string): OutsideReader[] {
    const { conventions = [] } = this.#hooksOf(symbol.file) ?? {};
    return conventions
      .filter(({ file, ...rest }) => file?.test(path) !== false && this.#keeps(rest, symbol, []))
      .map(({ by, name, isForm }) => reader("convention", by, true, isForm ? name : undefined));
  }

  /** The ancestors of a type that lie outside the project, as they are written. */
  foreignBasesOf(type: CodeSymbol): string[] {
    return this.#related([type], "up").flatMap((each) =>
      cached(this.#foreignBases, each.id, () => {
        const written = this.#syntaxOf(each)?.bases ?? [];
        const own = this.#neighbours(each, "up").map(({ name }) => name);
        const unbound = written.filter((base) => !own.includes(lastNameOf(base)));
        // Under another name, a base of the project is known only by the count.
        const aliased = own.filter((name) => !written.some((base) => lastNameOf(base) === name));
        return aliased.length >= unbound.length ? [] : unbound;
      }),
    );
  }

  /** A mixin's members are hooks of whatever its subclasses extend, and a nested class's of what its host does. */
  #basesThatSee(type: CodeSymbol, hooks: Hooks): string[] {
    const host = hooks.basesReadFields ? this.#ownerOf(type) : undefined;
    return this.#related(host ? [type, host] : [type], "down").flatMap((each) => this.foreignBasesOf(each));
  }

  #mayBeHook(symbol: CodeSymbol, owner: CodeSymbol | undefined, { basesReadFields, overridable }: Hooks): boolean {
    const modifiers = this.#syntaxOf(symbol)?.modifiers ?? [];
    if (modifiers.includes("private") || symbol.name.startsWith("#")) return false;
    if (!basesReadFields && (!isCallable(symbol) || modifiers.includes("static"))) return false;
    return owner?.kind === "interface" || overridable?.test(symbol.signature) !== false;
  }

  #keeps({ name, file, kinds, owner, isTopLevel, base }: Convention, symbol: CodeSymbol, bases: string[]): boolean {
    if (name?.test(symbol.name) === false || file?.test(symbol.file) === false) return false;
    if (kinds?.includes(symbol.kind) === false || (isTopLevel && symbol.parent !== symbol.file)) return false;
    if (owner?.test(this.#ownerOf(symbol)?.name ?? "") === false) return false;
    return !base || (isType(symbol) ? this.foreignBasesOf(symbol) : bases).some((each) => base.test(lastNameOf(each)));
  }

  /** Its own decorators, and for a field those of its type that may read it. */
  #decoratorsAround(symbol: CodeSymbol, owner: CodeSymbol | undefined, hooks: Hooks): OutsideReader[] {
    const isNameless = (name: string) => hooks.namelessDecorators?.test(lastNameOf(name)) === true;
    const onlyMaps = (name: string) => isType(symbol) && hooks.mappingDecorators?.test(lastNameOf(name)) === true;
    const isMapped = symbol.kind === "field" && !this.#syntaxOf(symbol)?.modifiers.includes("static");
    const around = owner && isMapped ? this.#decoratorsOf(owner, hooks).filter((name) => !isNameless(name)) : [];
    return [
      ...this.#decoratorsOf(symbol, hooks).map((name) =>
        reader("decorator", name, !isNameless(name) && !onlyMaps(name)),
      ),
      ...around.map((name) => reader("decorator", name)),
    ];
  }

  #handlersOf(type: CodeSymbol, hooks: Hooks): OutsideReader[] {
    const { handlerDecorators } = hooks;
    if (!handlerDecorators) return [];
    const isHandler = (user: CodeSymbol | undefined) =>
      user &&
      isCallable(user) &&
      user.parent !== type.id &&
      this.#decoratorsOf(user, hooks).some((name) => handlerDecorators.test(lastNameOf(name)));
    return cached(this.#handlers, type.id, () => {
      const edges = this.#related([type], "down").flatMap(({ id }) => this.#graph.boundTo(id));
      const first = edges.find(({ source }) => isHandler(this.#project.symbol(source)));
      return first ? [reader("handler", first.source)] : [];
    });
  }

  #decoratorsOf(symbol: CodeSymbol, { decoratorsIn, plainDecorators }: Hooks): string[] {
    return (this.#syntaxOf(symbol)?.decorators ?? [])
      .flatMap((decorator) => decoratorsIn?.(decorator) ?? decorator.name)
      .filter((name) => !plainDecorators?.test(lastNameOf(name)));
  }

  #ownerOf({ parent, file }: CodeSymbol): CodeSymbol | undefined {
    const owner = parent === undefined || parent === file ? undefined : this.#project.symbol(parent);
    return owner && (isType(owner) || owner.kind === "module") ? owner : undefined;
  }

  /** These types, with all their ancestors or descendants. */
  #related(types: CodeSymbol[], direction: "up" | "down"): CodeSymbol[] {
    const found = new Map(types.map((type) => [type.id, type]));
    // The loop also visits what it adds.
    for (const type of found.values()) for (const next of this.#neighbours(type, direction)) found.set(next.id, next);
    return [...found.values()];
  }

  #neighbours({ id }: CodeSymbol, direction: "up" | "down"): CodeSymbol[] {
    const edges = direction === "up" ? this.#graph.boundFrom(id) : this.#graph.boundTo(id);
    return edges.flatMap(({ relation, source, target }) =>
      relation === "inherits" ? (this.#project.symbol(direction === "up" ? target : source) ?? []) : [],
    );
  }

  #syntaxOf({ file, id }: CodeSymbol): SymbolSyntax | undefined {
    const byId = cached(this.#records, file, () => {
      const { symbols } = this.#project.syntaxOf(file);
      return new Map(this.#project.symbolsIn(file).map((symbol, index) => [symbol.id, symbols[index]]));
    });
    return byId.get(id);
  }
}

const reader = (through: OutsideReader["through"], name: string, byName = true, form?: RegExp): OutsideReader => ({
  through,
  name,
  byName,
  form,
});
