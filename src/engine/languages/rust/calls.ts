/**
 *     Display::fmt(&key, f);   Value::from(1);   let key: Key = Default::default();
 *
 * Which function a call means may depend on its first argument, or on the type that its place expects.
 */
import { pass } from "../../resolve/extract/calls.ts";
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { ANY_COUNT, NOTHING, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import { callResult } from "../../resolve/link/calls.ts";
import { findMember } from "../../resolve/link/members.ts";
import type { Derivation } from "../../resolve/link/rules.ts";
import { doubtful, mapOptions, optionsOf, UNKNOWN_VALUE, union, type Value } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { functionResult, methodResult } from "./library.ts";
import { lastName, POINTERS } from "./paths.ts";
import { implementedBy, ofTraitInScope, refuses, takingArgument } from "./traits.ts";

const expected = new WeakMap<Syntax, Ref>();
/** The methods whose work is done by a method of the type that they give. */
const CONVERTERS = new Map(Object.entries({ into: "from", try_into: "try_from", parse: "from_str" }));

/** Notes the type that the value of `node` must have. */
export function expect(node: Syntax | undefined, type: Ref | undefined): void {
  if (node && type !== undefined && type !== UNKNOWN)
    expected.set(node.type === "block" ? (node.last ?? node) : node, type);
}

/** The value of a call. `self` counts as an argument, so that both ways of calling a method agree. */
export function callOf(file: Collector, callee: Ref, args: Ref[], isMethod: boolean, typeArguments: Ref[] = []): Ref {
  return file.derive(isMethod ? "method result" : "function result", [file.add("call", callee, args, typeArguments)]);
}

export const call: Handler = (file, node) => {
  const [written, given] = [node.get("function"), node.inside("arguments")];
  const callee = written?.type === "generic_function" ? written.get("function") : written;
  const isMethod = callee?.type === "field_expression";
  const [owner, name] = [lastName(callee?.get("path"))?.text ?? "", callee?.get("field") ?? lastName(callee)];
  if (POINTERS.test(owner) && /^(new|clone|pin)$/.test(name?.text ?? "")) return file.visitAll(given)[0] ?? UNKNOWN;
  if (callee?.type === "identifier" && /^(Some|Ok)$/.test(callee.text)) {
    const outer = expected.get(node);
    expect(given[0], outer && file.add("index", outer));
    return file.add("builtin", "list", file.visitAll(given));
  }
  if (callee?.text === "Err") {
    file.visitAll(given);
    return NOTHING;
  }
  const count = given.length + Number(isMethod);
  const plain = file.visit(callee, count);
  const [use, mention] = [file.facts.uses.at(-1), file.expression(plain)];
  for (const [index, argument] of given.entries()) pass(argument, plain, index);
  const [args, typeArguments] = [file.visitAll(given), file.visitAll(written?.inside("type_arguments"), "type")];
  if (use?.value !== plain || mention?.kind !== "member") return callOf(file, plain, args, false, typeArguments);

  const subject = mention.name === "default" ? expected.get(node) : args[0];
  use.value = file.derive(isMethod ? "method" : "path", [plain, mention.of, subject ?? UNKNOWN], mention.name, count);
  const converter = isMethod && CONVERTERS.get(mention.name);
  if (converter) {
    const target = typeArguments[0] ?? (converter === "from" ? expected.get(node) : undefined) ?? UNKNOWN;
    file.use(file.derive("conversion", [mention.of, target], converter, ANY_COUNT), name ?? node);
  }
  return callOf(file, use.value, args, isMethod, typeArguments);
};

const method: Derivation = (resolver, [plain, , argument], { from }) => {
  const found = resolver.evaluate(from.file, plain);
  if (found.kind !== "union" || found.options.some(({ kind }) => kind !== "definition")) return found;
  const methods = ofTraitInScope(resolver, found.options, from);
  return union(
    methods.length > 1 ? takingArgument(resolver, methods, resolver.evaluate(from.file, argument)) : methods,
  );
};

const path: Derivation = (resolver, refs, query) => {
  const { file } = query.from;
  const [owner, subject] = [resolver.evaluate(file, refs[1]), () => resolver.evaluate(file, refs[2])];
  const isTrait = owner.kind === "foreign" || (owner.kind === "definition" && owner.scope.symbol?.kind === "interface");
  const found = (isTrait && implementedBy(resolver, subject(), owner, query)) || method(resolver, refs, query);
  // The conversion that takes it may come from a macro.
  return /^(try_)?from$/.test(query.name) && refuses(resolver, found, subject()) ? doubtful(found) : found;
};

const result =
  (fromLibrary: typeof methodResult): Derivation =>
  (resolver, [ref = UNKNOWN], { from }) => {
    const written = from.file.expression(ref);
    if (written?.kind !== "call") return UNKNOWN_VALUE;
    const typeArguments = resolver.evaluateAll(from.file, written.typeArguments);
    const argument = (position: number) => resolver.evaluate(from.file, written.args[position]);
    const args = () => resolver.evaluateAll(from.file, written.args);
    const callees = optionsOf(resolver.evaluate(from.file, written.callee)).filter(({ isAside }) => !isAside);
    return mapOptions(union(callees), (callee: Value) => {
      const { name, receiver } = callee.kind === "foreign" ? callee : { name: "", receiver: undefined };
      const known = receiver && fromLibrary(name, { resolver, receiver, argument, typeArguments, from });
      return known ?? callResult(resolver, callee, { args, typeArguments, from });
    });
  };

export const CALLS: Record<string, Derivation> = {
  method,
  path,
  "method result": result(methodResult),
  "function result": result(functionResult),
  /** Tells `From<&T>` from `From<T>`: "&" for a reference, "owned" for a parameter that is none, and nothing after `*`. */
  borrowed: (resolver, [value], { name, from }) =>
    mapOptions(resolver.evaluate(from.file, value), (option) => ({ ...option, qualifier: name || undefined })),
  trait: (resolver, [type], { from }) =>
    mapOptions(resolver.evaluate(from.file, type), (one) => (one.kind === "foreign" ? { ...one, args: [] } : one)),
  "map view": (resolver, [type], { from }) =>
    mapOptions(resolver.evaluate(from.file, type), (one) => (one.kind === "foreign" ? { ...one, name: "map" } : one)),
  field: (resolver, [owner], query) => {
    const value = resolver.evaluate(query.from.file, owner);
    return (
      (value.kind === "foreign" && value.name === "tuple"
        ? value.args[Number(query.name)]
        : findMember(resolver, value, query)) ?? UNKNOWN_VALUE
    );
  },
};
