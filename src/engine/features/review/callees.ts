/** What a call may run in one version of the project, and whether its arguments fit any of that. */
import { cached } from "../../base/cached.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import type { Checks, NameUse } from "../../languages/api/uses.ts";
import { type CodeSymbol, isCallable } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { CallSyntax, Header, SymbolSyntax } from "../../model/syntax.ts";
import { isConstructor } from "../graph/dependents.ts";
import { misfitOf } from "./fit.ts";
import { lastName, type OpenedFile, openFile } from "./uses.ts";

interface Callee {
  symbol: CodeSymbol;
  headers: Header[];
  syntax?: SymbolSyntax;
  file: OpenedFile;
}

export interface Fit {
  /** What the call is told under. */
  callee: CodeSymbol;
  /** What is wrong with it, if its receiver is implied, and if it is the first argument. */
  misfits: (string | undefined)[];
  /** A decorator, a declared type or a library may let it fit after all. */
  isDoubtful: boolean;
  /** Its language rejects no arguments, or the class has no constructor of its own: only an earlier fit makes it news. */
  needsEarlierFit: boolean;
  isLenient: boolean;
}

export const makesInstances = (project: Project, symbol: CodeSymbol, type?: CodeSymbol): boolean =>
  isConstructor(project, symbol) || (isCallable(symbol) && type?.kind === "class" && symbol.name === type.name);

export class Callees {
  readonly #project: Project;
  readonly #files = new Map<string, Promise<{ file: OpenedFile; positions: Map<string, number> } | undefined>>();
  readonly #overloads = new Map<string, CodeSymbol[]>();

  constructor(project: Project) {
    this.#project = project;
  }

  /** Nothing if what it calls has no known parameters. */
  async fitOf(call: CallSyntax, use: NameUse, from: OpenedFile): Promise<Fit | undefined> {
    const targets = use.targets.flatMap((id) => this.#project.symbol(id) ?? []);
    if (targets.length === 0 || call.form === "element") return undefined;
    const symbols = new Set(
      targets.flatMap((target) => cached(this.#overloads, target.id, () => this.#overloadsOf(target, from.checks))),
    );
    const all = (await Promise.all([...symbols].map((symbol) => this.#read(symbol)))).filter(
      (each) => each !== undefined,
    );
    const type = all.find(({ symbol }) => symbol.kind === "class");
    const known = all.filter(({ headers }) => headers.length > 0);
    const isBare = known.length === 0 && type?.syntax?.bases.length === 0 && call.form !== "literal";
    const callees = isBare ? [{ ...type, headers: [{ parameters: [] }] }] : known;
    const [first] = callees;
    const isUnread = ({ symbol, headers }: Callee) => headers.length === 0 && symbol.kind !== "class";
    if (!first || all.some(isUnread) || all.some(({ syntax }) => syntax?.modifiers.includes("get"))) return undefined;
    if (isBare && (!from.checks.judgesNewCalls || type.syntax?.decorators.length)) return undefined;

    const code = call.arguments.map(({ start, end }) => from.read.text.slice(start, end));
    const misfitIn = (passesReceiver: boolean) => {
      const misfits = callees.flatMap(({ symbol, headers }) =>
        headers.map((header) =>
          from.checks.mayFit?.(call, code, type?.symbol ?? symbol, header.parameters)
            ? undefined
            : misfitOf(call.arguments, header, from.checks, passesReceiver),
        ),
      );
      if (misfits.includes(undefined)) return undefined;
      return new Set(misfits).size === 1 ? misfits[0] : "has no overload that these calls fit";
    };
    // A bare name may be a method that was taken from its type.
    const mayPassReceiver = !type && (use.isOnType || use.owner === undefined);
    const home = first.symbol.parent === undefined ? undefined : this.#project.symbol(first.symbol.parent);
    const holder = home && home.kind !== "file" && !type ? await this.#read(home) : type;
    const isDirect = use.owner !== undefined && first.symbol.parent === use.owner && from.checks.isDynamic;
    const mayBeLibrarys = !type && !isDirect && first.symbol.kind === "method" && !!use.outsideBases?.length;
    const mayBeInherited =
      type &&
      from.checks.isDynamic &&
      !type.headers.length &&
      first.symbol.parent !== type.symbol.id &&
      (type.syntax?.bases.length ?? 0) > 1;
    return {
      callee: first.symbol,
      misfits: mayPassReceiver ? [misfitIn(false), misfitIn(true)] : [misfitIn(false)],
      isDoubtful: all.some(isWrapped) || hasMadeMembers(holder),
      needsEarlierFit: Boolean(!from.checks.judgesNewCalls || isBare || mayBeLibrarys || mayBeInherited),
      isLenient: from.isLenient || callees.some(({ file }) => file.isLenient),
    };
  }

  /** The symbol, with a type's constructors or a function's other declarations. */
  #overloadsOf(symbol: CodeSymbol, { hasPrototypes }: Checks): CodeSymbol[] {
    const project = this.#project;
    const beside = project.symbolsIn(symbol.file);
    if (symbol.kind === "class") {
      return [symbol, ...beside.filter((each) => each.parent === symbol.id && makesInstances(project, each, symbol))];
    }
    if (!isCallable(symbol)) return [symbol];
    const isOverload = (other: CodeSymbol) =>
      other.name === symbol.name && isCallable(other) && qualifiedName(other) === qualifiedName(symbol);
    const others = hasPrototypes
      ? project.symbolsNamed(symbol.name).filter(({ exported }) => exported)
      : beside.filter(({ parent, variant }) => parent === symbol.parent && variant === symbol.variant);
    return [symbol, ...others.filter(isOverload)];
  }

  async #read(symbol: CodeSymbol): Promise<Callee | undefined> {
    const opened = await cached(this.#files, symbol.file, async () => {
      const file = await openFile(this.#project, symbol.file);
      return file && { file, positions: new Map(file.read.declared.map(({ id }, at) => [id, at])) };
    });
    const at = opened?.positions.get(symbol.id);
    if (!opened || at === undefined) return undefined;
    const { file } = opened;
    return { symbol, file, headers: file.read.headers[at] ?? [], syntax: file.read.symbols[at] };
  }
}

/** A decorator may replace it, a declared type may stand in for it, and an override may inherit its defaults. */
function isWrapped({ symbol, syntax, headers, file }: Callee): boolean {
  const { keepsSignature, hasExactOverrides } = file.checks;
  const nameAt = file.read.text.indexOf(symbol.name, symbol.start);
  return (
    (keepsSignature !== undefined && syntax?.decorators.some(({ name }) => !keepsSignature.test(lastName(name)))) ||
    (isCallable(symbol) &&
      headers[0]?.body !== undefined &&
      headers[0].parameters[0]?.start !== undefined &&
      file.wordAfter(nameAt) === ":") ||
    (!hasExactOverrides && syntax?.modifiers.includes("override") === true)
  );
}

const hasMadeMembers = (type?: Callee): boolean =>
  type?.syntax?.decorators.some(({ name }) => type.file.checks.addsMembers?.test(lastName(name))) === true;
