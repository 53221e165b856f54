/** What a call may run in one version of the project, and whether its arguments fit any of that. */
import { cached } from "../../base/cached.ts";
import { spellingKey } from "../../base/words.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import type { Checks, NameUse } from "../../languages/api/uses.ts";
import { type CodeSymbol, isCallable } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { CallSyntax } from "../../model/syntax.ts";
import { isConstructor } from "../graph/dependents.ts";
import { type Declaration, hasDeclaredType } from "./declarations.ts";
import { lackOfAttributes, misfitOf } from "./fit.ts";
import type { Source } from "./source.ts";
import type { Sources } from "./sources.ts";
import { lastName } from "./uses.ts";

interface Callee extends Declaration {
  source: Source;
}

export interface Fit {
  /** What the call is told under. */
  callee: CodeSymbol;
  /** What is wrong with it if its receiver is implied, and then, where that is possible, if it is the first argument. */
  misfits: (string | undefined)[];
  /** A decorator or a declared type may let it fit after all. */
  isDoubtful: boolean;
  /** Something unseen may be what it calls, so only an earlier fit shows that these are the right parameters. */
  needsEarlierFit: boolean;
  /** Its language runs a call that does not fit. */
  isLenient: boolean;
}

export const makesInstances = (project: Project, symbol: CodeSymbol, type?: CodeSymbol): boolean =>
  isConstructor(project, symbol) || (isCallable(symbol) && type?.kind === "class" && symbol.name === type.name);

/** Libraries have a `get` and a `close` too, so a short name suggests a method only on something named after its type. */
export function suggests({ receiver }: CallSyntax, text: string, method: CodeSymbol): boolean {
  const type = qualifiedName(method).split(".").at(-2);
  const isOnNamesake =
    type && receiver && spellingKey(text.slice(receiver.start, receiver.end)).endsWith(spellingKey(type));
  return Boolean(isOnNamesake) || /[a-z\d](_[a-z]|[A-Z])/.test(method.name);
}

export class Callees {
  readonly #project: Project;
  readonly #sources: Sources;
  readonly #overloads = new Map<string, Promise<Callee[]>>();

  constructor(project: Project, sources: Sources) {
    this.#project = project;
    this.#sources = sources;
  }

  /** Nothing if what it calls has no known parameters. */
  async fitOf(call: CallSyntax, use: NameUse, from: Source): Promise<Fit | undefined> {
    const { checks } = from;
    const lists = use.targets.map((id) => cached(this.#overloads, id, () => this.#overloadsOf(id, checks)));
    const all = (await Promise.all(lists)).flat();
    const isOpaque = ({ symbol, headers, syntax }: Callee) =>
      (headers.length === 0 && symbol.kind !== "class") || syntax?.modifiers.includes("get");
    if (all.some(isOpaque)) return undefined;
    const type = all.find(({ symbol }) => symbol.kind === "class");
    const known = all.filter(({ headers }) => headers.length > 0);
    const isPlainClass = type?.syntax?.bases.length === 0 && type.syntax.decorators.length === 0;
    const takesNothing = known.length === 0 && isPlainClass && call.form !== "literal" && checks.judgesNewCalls;
    const callees = takesNothing ? [{ ...type, headers: [{ parameters: [] }] }] : known;
    const [first] = callees;
    if (!first) return undefined;
    const isElement = call.form === "element";
    if (isElement && (type || !checks.requiredAttributes)) return undefined;

    const code = call.arguments.map(({ start, end }) => from.text.slice(start, end));
    function misfitIn(passesReceiver: boolean): string | undefined {
      const misfits = callees.flatMap(({ symbol, headers }) =>
        headers.map((header) =>
          isElement
            ? lackOfAttributes(call.arguments, header, checks)
            : checks.mayFit?.(call, code, type?.symbol ?? symbol, header.parameters)
              ? undefined
              : misfitOf(call.arguments, header, checks, passesReceiver),
        ),
      );
      if (misfits.includes(undefined)) return undefined;
      return new Set(misfits).size === 1 ? misfits[0] : "has no overload that these calls fit";
    }
    // A bare name may be a method that was taken from its type.
    const mayPassReceiver = !type && (use.isOnType || use.owner === undefined);
    return {
      callee: first.symbol,
      misfits: mayPassReceiver ? [misfitIn(false), misfitIn(true)] : [misfitIn(false)],
      isDoubtful:
        all.some(isWrapped) ||
        (isElement && first.source.text.includes("defaultProps")) ||
        hasMadeMembers(type ?? first.parent, first.source.checks),
      needsEarlierFit: Boolean(!checks.judgesNewCalls || takesNothing || mayBeLibrarys(first, type, use, checks)),
      isLenient: from.isLenient || callees.some(({ source }) => source.isLenient),
    };
  }

  /** The symbol, with a type's constructors or a function's other declarations. */
  async #overloadsOf(id: string, { hasPrototypes }: Checks): Promise<Callee[]> {
    const project = this.#project;
    const symbol = project.symbol(id);
    if (!symbol) return [];
    const isConstructorOf = (other: CodeSymbol) => other.parent === id && makesInstances(project, other, symbol);
    const isOverload = (other: CodeSymbol) =>
      other.name === symbol.name &&
      other.id !== id &&
      isCallable(other) &&
      qualifiedName(other) === qualifiedName(symbol) &&
      (hasPrototypes ? other.exported : other.parent === symbol.parent && other.variant === symbol.variant);
    const beside =
      hasPrototypes && isCallable(symbol) ? project.symbolsNamed(symbol.name) : project.symbolsIn(symbol.file);
    const callees: Callee[] = [];
    for (const each of [symbol, ...beside.filter(symbol.kind === "class" ? isConstructorOf : isOverload)]) {
      const source = await this.#sources.in(project, each.file);
      const declaration = source.declarations.get(each.id);
      if (declaration) callees.push({ ...declaration, symbol: each, source });
    }
    return callees;
  }
}

/** A library's base may have an overload of it, or come before it among the bases. */
function mayBeLibrarys({ symbol }: Callee, type: Callee | undefined, use: NameUse, { isDynamic }: Checks): boolean {
  if (type)
    return symbol.id !== type.symbol.id && symbol.parent !== type.symbol.id && (type.syntax?.bases.length ?? 0) > 1;
  const isDirect = isDynamic && symbol.parent === use.owner;
  return symbol.kind === "method" && !isDirect && (use.outsideBases?.length ?? 0) > 0;
}

/** A decorator may replace it, a declared type may stand in for it, and an override may inherit its defaults. */
function isWrapped(callee: Callee): boolean {
  const { syntax, source } = callee;
  const { keepsSignature, inheritsDefaults } = source.checks;
  return Boolean(
    (keepsSignature && syntax?.decorators.some(({ name }) => !keepsSignature.test(lastName(name)))) ||
      hasDeclaredType(callee) ||
      (inheritsDefaults && syntax?.modifiers.includes("override")),
  );
}

export const hasMadeMembers = (type: Declaration | undefined, { addsMembers }: Checks): boolean =>
  type?.syntax?.decorators.some(({ name }) => addsMembers?.test(lastName(name))) === true;
