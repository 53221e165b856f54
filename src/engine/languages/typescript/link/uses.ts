/** Says of each name in a file what it stands for, and of one that stands for nothing, where it was looked for. */
import { LineMap } from "../../../base/line-map.ts";
import type { Span } from "../../../base/spans.ts";
import { offsetsOfWord } from "../../../base/words.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Argument, Token } from "../../../model/syntax.ts";
import { Lazy } from "../../../resolve/memo/lazy.ts";
import { TableReader } from "../../../resolve/packed.ts";
import type { Lookups } from "../../api/lookups.ts";
import type { NameUse, UseReader } from "../../api/uses.ts";
import { extractFile } from "../extract-file.ts";
import type { Facts, Import } from "../facts.ts";
import { objectLiteralsIn } from "../object-literals.ts";
import { readAgain } from "../rename/snapshot.ts";
import { declarationsOf, meaningOf, typeOf } from "./evaluate.ts";
import { basesOf } from "./heritage.ts";
import { RULES, withConstructor } from "./linker.ts";
import { isDeclared, membersNamed } from "./members.ts";
import { exportsNamed, exportsOf, lacksExport } from "./modules.ts";
import { isImplicit, stepsFrom } from "./names.ts";
import { allMembers, type Node, type NodeOf, ownMembers } from "./node.ts";
import { Program, type Unit } from "./program.ts";
import { alternatives, apparent, expand } from "./resolve.ts";
import { type Type, UNKNOWN_TYPE } from "./types.ts";

type Reading = Omit<NameUse, "name" | "at">;

const UNKNOWN: Reading = { state: "unknown", targets: [] };
const MAX_STEPS = 20;

export function useReader(lookups: Lookups<Facts>): UseReader {
  const program = new Program(lookups, RULES);
  return {
    usesIn(path, names) {
      const unit = program.unit(path);
      const text = lookups.read(path);
      if (!unit || text === undefined) return [];
      const lines = new LineMap(text);
      const imported = unit.facts.imports.flatMap((each) => importUses(unit, each, lines));
      return [...imported, ...listedExports(unit, text), ...namedIn(unit, names)];
    },
    literalsWith(path, text, keys, lacking) {
      const { tokens } = extractFile({ path, text }).detail();
      return objectLiteralsIn(text, tokens).flatMap(({ start, keys: own }) =>
        keys.every((key) => own.has(key)) && !own.has(lacking) && !own.has("...") ? start : [],
      );
    },
    literalsLacking(path, text, field) {
      const [file] = readAgain(lookups, new Map([[path, text]]), field.name);
      if (!file) return [];
      const { tokens, calls } = file.extraction.detail();
      const casts = castsIn(text, tokens);
      const isGiven = ({ name, spread }: Argument) => spread !== undefined || name === field.name;
      const tags = new Set(
        calls.flatMap((call) => (call.form === "element" && !call.arguments.some(isGiven) ? call.start : [])),
      );
      return file.flows.flatMap(({ node, expected, start }) => {
        const isLiteral =
          node.is("shape") && node.term.spreads.length === 0 && ownMembers(node, field.name).length === 0;
        if (!(isLiteral || tags.has(start)) || casts.some((cast) => cast.start <= start && start < cast.end)) return [];
        const wanted = alternatives(typeOf(expected), asWritten);
        return wanted.length > 0 && wanted.every((type) => requires(type, field)) ? start : [];
      });
    },
  };
}

/** The brackets before an `as`, whose contents need not be complete. */
function castsIn(text: string, tokens: Token[]): Span[] {
  const wordAt = (at: number) => text.slice(tokens[at]?.start, tokens[at]?.end ?? 0);
  const open: Token[] = [];
  return tokens.flatMap((token, at) => {
    if (token.kind === "open") open.push(token);
    const opener = token.kind === "close" && open.pop();
    return opener && wordAt(at + 1) === "as" && wordAt(at + 2) !== "const"
      ? { start: opener.start, end: token.end }
      : [];
  });
}

/** Opens the project's own aliases and no others, since `Partial<T>` is taken for `T` elsewhere. */
function asWritten(type: Type): Type {
  const isOwnAlias = type.kind === "alias" && !type.node.unit.isBuiltin;
  if (type.kind !== "later" && !isOwnAlias) return type;
  return Lazy.step(UNKNOWN_TYPE, () => asWritten(type.kind === "later" ? type.get() : expand(type)));
}

function requires(type: Type, field: CodeSymbol): boolean {
  if (type.kind === "intersection") return type.parts.some((part) => requires(asWritten(part), field));
  const isShape = type.kind === "object" && type.node.is("shape");
  if (type.kind !== "instance" && !isShape) return false;
  const [member] = membersNamed(type, field.name).flatMap(({ declarations }) => declarations);
  if (member?.symbol?.id !== field.id) return false;
  const isOwn = type.kind !== "instance" || type.declarations.some(({ symbol }) => symbol?.id === field.parent);
  return isOwn || basesOf(type).some((base) => requires(asWritten(base), field));
}

function importUses({ program, path }: Unit, { specifier, offset, names = [] }: Import, lines: LineMap): NameUse[] {
  const resolution = program.specifiers.resolve(specifier, path);
  const { path: target, isGuess } = resolution;
  const use = { name: specifier, at: offset, isImport: true, isModule: true, targets: [] };
  if (target === undefined)
    return [{ ...use, state: "missing", isSurelyMissing: program.specifiers.isBroken(resolution) }];
  const module = isGuess ? undefined : program.unit(target);
  return [
    { ...use, state: isGuess ? "unknown" : "declared", targets: [target] },
    ...names.flatMap(({ name, line }) =>
      module ? { ...exportReading(module, name), name, at: lines.startOf(line) ?? offset, isImport: true } : [],
    ),
  ];
}

function exportReading(module: Unit, name: string): Reading {
  const owner = module.path;
  if (lacksExport(module, name) || exportsNothing(module, name))
    return { state: "missing", targets: [], owner, isSurelyMissing: true };
  const declarations = exportsNamed(module, name).flatMap(declarationsOf);
  if (declarations.length > 0) return { ...declaredAs(declarations), owner };
  return lacksAssigned(module, name) ? { state: "missing", targets: [], owner } : { ...UNKNOWN, owner };
}

/** A module that has lost its last export is a script, of which the resolver claims nothing. */
function exportsNothing(module: Unit, name: string): boolean {
  const { facts, path, program } = module;
  if (facts.listsAllExports || facts.assigned !== undefined || name === "default") return false;
  if (!/(?<!\.d)\.[cm]?[jt]sx?$/.test(path) || exportsNamed(module, name).length > 0) return false;
  const text = program.lookups.read(path);
  return (
    text !== undefined &&
    ["export", "exports", "module", "define"].every((word) => offsetsOfWord(text, word).length === 0)
  );
}

/** Whether a CommonJS module writes its exports out, as `module.exports = { warm }` or `exports.warm = …`, without this one. */
function lacksAssigned(module: Unit, name: string): boolean {
  const { isJavaScript, listsAllExports, wildcards, assigned } = module.facts;
  if (!isJavaScript || listsAllExports || wildcards.length > 0 || name === "default") return false;
  if (assigned === undefined)
    return allMembers(exportsOf(module)).length > 0 && exportsNamed(module, name).length === 0;
  const whole = module.at(assigned);
  return whole.is("shape") && whole.term.spreads.length === 0 && ownMembers(whole, name).length === 0;
}

/** `export { warm }` is no use of `warm`, and yet needs it. */
function listedExports(unit: Unit, text: string): NameUse[] {
  return allMembers(exportsOf(unit)).flatMap((member) => {
    const local = member.is("forward") ? member.at(member.term.target) : undefined;
    if (!local?.is("global") && !local?.is("binding")) return [];
    const { name } = local.term;
    const reading = readingOf(local);
    const at = reading.state === "missing" ? (offsetsOfWord(text, name).at(-1) ?? 0) : -1;
    return { ...reading, name, at };
  });
}

function namedIn(unit: Unit, names?: ReadonlySet<string>): NameUse[] {
  return (["calls", "inherits", "references"] as const).flatMap((relation) =>
    new TableReader(unit.facts.uses[relation], unit.facts.strings).all().flatMap(([ref, , ...offsets]) => {
      const node = unit.at(ref);
      if (!("name" in node.term) || typeof node.term.name !== "string") return [];
      const { name } = node.term;
      if (names?.has(name) === false) return [];
      const isCall = relation === "calls";
      const reading = readingOf(node, isCall);
      return offsets.map((at) => ({ ...reading, name, at, isCall }));
    }),
  );
}

function readingOf(node: Node, isCall = false): Reading {
  const { declarations, doubt } = meaningOf(node);
  const where = node.is("member") ? ownerOf(node) : undefined;
  if (doubt === "guessed" || (declarations.length > 0 && doubt === "open")) return UNKNOWN;
  const meant = isCall
    ? declarations.flatMap((each) => (each.is("class") ? withConstructor(each) : each))
    : declarations;
  if (meant.length > 0) return { ...where, ...declaredAs(meant) };
  if (!node.is("member")) return deadEndOf(node);

  const receiver = apparent(typeOf(node.at(node.term.receiver)));
  if (receiver.kind === "module") return exportReading(receiver.unit, node.term.name);
  const members = membersNamed(receiver, node.term.name);
  if (!where || isDeclared(members)) return UNKNOWN;
  // What answers without a declaration is a library's base or an index signature.
  return { ...where, state: "missing", targets: [], isOpen: members.length > 0 };
}

function declaredAs(declarations: readonly Node[]): Reading {
  const isOutside = (each: Node) =>
    each.unit.isBuiltin || (each.is("module") && !each.unit.imported(each.term.specifier));
  const targets = declarations.flatMap(({ symbol }) => symbol?.id ?? []);
  return { state: declarations.every(isOutside) ? "outside" : "declared", targets };
}

/** A name is missing if its way ends at a global that nothing declares, or at an export that is not there. */
function deadEndOf(start: Node): Reading {
  let node: Node | undefined = start;
  for (let step = 0; node?.unit === start.unit && step < MAX_STEPS; step++) {
    if (node.is("global") && !isImplicit(node) && stepsFrom(node).length === 0)
      return { state: "missing", targets: [] };
    if (node.is("qualified")) {
      const { name } = node.term;
      const [container] = declarationsOf(node.at(node.term.container));
      const module = container?.is("module") ? container.unit.imported(container.term.specifier) : undefined;
      const isSurelyMissing = module && lacksExport(module, name);
      const isMissing = isSurelyMissing || (container?.is("namespace") && ownMembers(container, name).length === 0);
      return isMissing ? { state: "missing", targets: [], isSurelyMissing } : UNKNOWN;
    }
    node = stepsFrom(node)[0];
  }
  return UNKNOWN;
}

/** Nothing unless every type that the receiver may have is the project's. */
function ownerOf(node: NodeOf<"member">): Pick<NameUse, "owner"> | undefined {
  const ids = alternatives(typeOf(node.at(node.term.receiver)), apparent).map(idOf);
  return ids.length > 0 && ids.every(Boolean) ? { owner: ids.sort().join(" | ") } : undefined;
}

function idOf(type: Type): string | undefined {
  if (type.kind === "module") return type.unit.path;
  if (type.kind === "intersection") return type.parts.map((part) => idOf(apparent(part))).find(Boolean);
  const node = type.kind === "instance" ? type.declarations[0] : "node" in type ? type.node : undefined;
  if (!node || node.unit.isBuiltin || type.kind === "tuple") return undefined;
  return node.symbol?.id ?? ("name" in node.term ? `${node.unit.path}#${node.term.name}` : undefined);
}
