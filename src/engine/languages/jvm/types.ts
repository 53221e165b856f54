/** Which values go to which parameters on the JVM, as far as a project's own source and the types of the language tell. */
import { wordList } from "../../base/words.ts";
import type { Handler } from "../../resolve/extract/collector.ts";
import type { Ref } from "../../resolve/facts.ts";
import { ancestorsOf } from "../../resolve/link/hierarchy.ts";
import type { Fit, TypeSystem } from "../../resolve/link/overload-ranking.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Derivation } from "../../resolve/link/rules.ts";
import type { SourceFile } from "../../resolve/link/source-file.ts";
import { concrete, type Foreign, foreignValue, type Instance, type Value } from "../../resolve/link/values.ts";

export const ARITHMETIC = "arithmetic";

/** For a node whose value is of one type, though it may hold calls. */
export const typeNamed =
  (name: string): Handler =>
  (file, node) => {
    file.visitAll(node.children);
    return file.add("builtin", name, []);
  };

/** Each converts to the later ones, except that nothing converts to `char`. */
const NUMBERS = wordList("byte short char int long float double");
const PRIMITIVES = new Set([...NUMBERS, "boolean"]);
const BOXES = new Map([
  ...wordList("Byte Short Char Int Long Float Double Boolean").map((box) => [box, box.toLowerCase()] as const),
  ["Integer", "int"],
  ["Character", "char"],
]);
/** Kotlin's and Scala's names for Java's types. */
const ALIASES = new Map([...wordList("Any AnyRef").map((name) => [name, "Object"] as const), ["Array", "array"]]);
/** The classes that have no subclass, each with its supertypes. */
const FINAL_CLASSES = new Map([
  ["String", wordList("CharSequence Comparable Serializable")],
  ["StringBuilder", wordList("CharSequence Appendable Comparable Serializable")],
  ["Class", wordList("Type AnnotatedElement GenericDeclaration Serializable")],
  ["array", wordList("Cloneable Serializable")],
  ...[...PRIMITIVES].map((name): [string, string[]] => [name, wordList("Number Comparable Serializable")]),
]);
/** What the methods of these names give in all of the standard library, or nearly. */
const RESULTS = new Map(
  Object.entries({
    String: "toString substring trim valueOf format toLowerCase toUpperCase getMessage getName getSimpleName",
    int: "length size indexOf lastIndexOf hashCode ordinal compareTo parseInt codePointAt",
    boolean: "equals equalsIgnoreCase isEmpty contains containsKey startsWith endsWith hasNext",
    char: "charAt",
    Class: "getClass",
  }).flatMap(([type, names]) => wordList(names).map((name) => [name, type] as const)),
);

const SURE: Fit = { cost: 0, isSure: true };
const MAYBE: Fit = { cost: 0, isSure: false };
const BOXED: Fit = { cost: 1, isSure: true };

/** Nothing for a value that is only known to be foreign, such as a field of a library or a collection that one gave. */
function nameOf({ name, receiver }: Foreign): string | undefined {
  if (receiver || name === "list" || name === "tuple" || /^[A-Z\d_]*$/.test(name)) return undefined;
  if (name.endsWith("Array") && BOXES.has(name.slice(0, -"Array".length))) return "array";
  return /^\p{Lu}/u.test(name) || FINAL_CLASSES.has(name) ? (BOXES.get(name) ?? ALIASES.get(name) ?? name) : undefined;
}

function argument(resolver: Resolver, file: SourceFile, ref: Ref): Value {
  const [value, expression] = [resolver.evaluate(file, ref), file.expression(ref)];
  if (value.kind === "foreign" && value.name === "length" && value.receiver) return foreignValue("int");
  const callee = expression?.kind === "call" ? resolver.evaluate(file, expression.callee) : undefined;
  if (callee?.kind !== "foreign" || !callee.receiver) return value;
  const owner = "name" in callee.receiver ? callee.receiver.name : "";
  const result = callee.name === "valueOf" && owner !== "String" ? undefined : RESULTS.get(callee.name);
  return result && !(callee.name === "length" && owner === "File") ? foreignValue(result) : value;
}

/** The type of `a + b` and its kin in Java. */
export const arithmetic: Derivation = (resolver, operands, { from }) => {
  const types = operands.map((ref) => argument(resolver, from.file, ref));
  const names = types.map((type) => (type.kind === "foreign" && nameOf(type)) || "");
  if (names.includes("String")) return foreignValue("String");
  if (!names.every((name) => NUMBERS.includes(name))) return foreignValue();
  return foreignValue(NUMBERS[Math.max(...[...names, "int"].map((name) => NUMBERS.indexOf(name)))]);
};

function fitOf(resolver: Resolver, value: Value, parameter: Value): Fit | undefined {
  const [given, bound] = [concrete(value), concrete(parameter)];
  if (given.kind === "union") {
    const fits = given.options.map((option) => fitOf(resolver, option, parameter));
    return fits.every((one) => one === fits[0]) ? fits[0] : MAYBE;
  }
  const wanted = parameter.kind === "generic" && bound.kind === "unknown" ? foreignValue("Object") : bound;
  if (wanted.kind !== "foreign" && wanted.kind !== "instance") return MAYBE;
  if (given.kind === "nothing") return wanted.kind === "foreign" && PRIMITIVES.has(wanted.name) ? undefined : SURE;
  if (given.kind === "foreign") return foreignFit(resolver, given, wanted);
  if (given.kind === "instance") return instanceFit(resolver, given, wanted);
  const name = wanted.kind === "foreign" ? (nameOf(wanted) ?? "") : "";
  const isLambda = given.kind === "definition" && given.scope.facts.kind === "function";
  if (
    isLambda &&
    (FINAL_CLASSES.has(name) || (wanted.kind === "instance" && wanted.scope.symbol?.kind !== "interface"))
  ) {
    return undefined;
  }
  return MAYBE;
}

function instanceFit(resolver: Resolver, given: Instance, wanted: Instance | Foreign): Fit | undefined {
  const ancestors = ancestorsOf(resolver, given);
  if (ancestors.some((type) => same(type, wanted))) return SURE;
  if (ancestors.some(({ kind }) => kind === "unknown")) return MAYBE;
  if (wanted.kind === "instance") return undefined;
  const name = nameOf(wanted);
  if (name === "Object") return SURE;
  return !name || (!FINAL_CLASSES.has(name) && ancestors.some(({ kind }) => kind === "foreign")) ? MAYBE : undefined;
}

function foreignFit(resolver: Resolver, given: Foreign, wanted: Instance | Foreign): Fit | undefined {
  const from = nameOf(given);
  // A method reference may go to an interface, and a constant of a library may be anything else.
  if (wanted.kind === "instance") return !from && wanted.scope.symbol?.kind === "interface" ? MAYBE : undefined;
  const to = nameOf(wanted);
  if (!from || !to) return MAYBE;
  const conversion = PRIMITIVES.has(given.name) === PRIMITIVES.has(wanted.name) ? SURE : BOXED;
  if (from === "array" && to === "array" && given.args[0] && wanted.args[0]) {
    const [item, other] = [given.args[0], wanted.args[0]];
    const isPrimitive = [item, other].some((type) => type.kind === "foreign" && PRIMITIVES.has(type.name));
    return isPrimitive && same(item, other) === false ? undefined : fitOf(resolver, item, other);
  }
  if (from === to || to === "Object" || FINAL_CLASSES.get(from)?.includes(to)) return conversion;
  if (NUMBERS.includes(from) && NUMBERS.includes(to)) {
    const widens = NUMBERS.indexOf(from) < NUMBERS.indexOf(to) && to !== "char";
    if (PRIMITIVES.has(wanted.name)) return widens ? conversion : undefined;
    // In Kotlin and Scala a literal takes the type that is wanted.
    return given.name === "int" ? { ...BOXED, isSure: false } : undefined;
  }
  return from === "Object" || FINAL_CLASSES.has(from) || FINAL_CLASSES.has(to) ? undefined : MAYBE;
}

function same(one: Value, other: Value): boolean | undefined {
  if (one.kind === "instance" && other.kind === "instance") return one.scope === other.scope;
  if (![one, other].every(({ kind }) => kind === "instance" || kind === "foreign")) return undefined;
  if (one.kind !== "foreign" || other.kind !== "foreign") return false;
  const [first, second] = [nameOf(one), nameOf(other)].map((name) => name?.replace(/^Mutable/, ""));
  if (!first || !second) return undefined;
  if (first === "array" && second === "array" && one.args[0] && other.args[0]) return same(one.args[0], other.args[0]);
  // `Int` may be either of Java's `int` and `Integer`.
  const isBoxing =
    [one, other].some(({ name }) => name === "Integer" || name === "Character") &&
    PRIMITIVES.has(one.name) !== PRIMITIVES.has(other.name);
  return first === second && !isBoxing;
}

export const JVM_TYPES: TypeSystem = { argument, fit: fitOf, same };
