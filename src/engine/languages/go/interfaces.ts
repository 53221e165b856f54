import { ANY_COUNT } from "../../resolve/facts.ts";
import { ancestorsOf } from "../../resolve/link/hierarchy.ts";
import { edgeBetween, selectedScopes } from "../../resolve/link/inheritance.ts";
import { instanceMember } from "../../resolve/link/members.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Scope, SourceFile } from "../../resolve/link/source-file.ts";
import { type Instance, identityOf, instanceOf, type Value } from "../../resolve/link/values.ts";
import type { Link, Selection } from "../api/language.ts";
import { INTERFACE_KEY } from "./declarations.ts";

interface Match {
  type: Scope;
  /** Each of the interface's methods, with the one that implements it. */
  methods: { required: Scope; offered: Scope }[];
  certain: boolean;
}

/** Go's types implement interfaces without saying so. These are the edges for the types and methods in `file`. */
export function implementations(resolver: Resolver, file: SourceFile, only?: Selection): Link[] {
  const receivers = selectedScopes(file, only).flatMap((scope): Value[] => {
    const { facts } = scope;
    if (facts.kind === "extension") return [resolver.evaluate(file, facts.target)];
    return facts.kind === "type" && facts.key && scope.symbol?.kind !== "interface"
      ? [{ kind: "definition", scope }]
      : [];
  });
  const types = new Set(
    receivers.map((type) => instanceOf(type)).flatMap((type) => (type.kind === "instance" ? [type.scope] : [])),
  );
  return [...types].flatMap((scope) =>
    interfacesOf(resolver, { kind: "instance", scope, args: [] }).flatMap(({ type, methods, certain }) => [
      ...(scope.file === file ? edgeBetween(scope.symbol, type.symbol, "inherits", certain) : []),
      ...methods
        .filter(({ offered }) => offered.file === file && offered.parent?.facts.key === scope.facts.key)
        .flatMap(({ required, offered }) => edgeBetween(offered.symbol, required.symbol, "overrides", certain)),
    ]),
  );
}

/** The method names of a type and of those that it embeds. */
function methodNames(resolver: Resolver, self: Instance): Set<string> {
  const scopes = ancestorsOf(resolver, self).flatMap((type) => {
    if (type.kind !== "instance") return [];
    return type.scope.facts.key ? resolver.program.scopesWithKey(type.scope.facts.key) : [type.scope];
  });
  const methods = scopes.flatMap((scope) => scope.entries).filter(({ binding }) => binding.role === "function");
  return new Set(methods.map(({ binding }) => binding.name));
}

function interfacesOf(resolver: Resolver, self: Instance): Match[] {
  const candidates = [...methodNames(resolver, self)].flatMap((name) => resolver.program.members(INTERFACE_KEY, name));
  return candidates.flatMap(({ scope, binding }) => {
    const required = instanceOf(resolver.evaluate(scope.file, binding.value));
    return (required.kind === "instance" && match(resolver, self, required)) || [];
  });
}

function match(resolver: Resolver, self: Instance, required: Instance): Match | undefined {
  const methods: Match["methods"] = [];
  let certain = ancestorsOf(resolver, required).every(({ kind }) => kind === "instance");
  for (const name of resolver.once(required.scope, "methods", new Set<string>(), () =>
    methodNames(resolver, required),
  )) {
    const [wanted, offered] = [required, self].map((type) =>
      instanceMember(resolver, type, { name, want: ANY_COUNT, from: type.scope }),
    );
    if (wanted?.kind !== "definition" || offered?.kind !== "definition") return undefined;
    if (!/^\p{Lu}/u.test(name) && wanted.scope.file.folder !== offered.scope.file.folder) return undefined;
    const agreement = compare(typesIn(resolver, wanted.scope), typesIn(resolver, offered.scope));
    if (agreement === "different") return undefined;
    certain &&= agreement === "same";
    methods.push({ required: wanted.scope, offered: offered.scope });
  }
  return { type: required.scope, methods, certain };
}

const typesIn = (resolver: Resolver, { file, facts, returns }: Scope): Value[] => [
  resolver.evaluate(file, returns),
  ...resolver.evaluateAll(file, facts.parameters),
];

function compare(these: Value[], those: Value[]): "same" | "different" | "undecided" {
  if (these.length !== those.length) return "different";
  const outcomes = these.map((one, index) => {
    const other = those[index] as Value;
    if (one.kind === "generic" || other.kind === "generic") return "undecided";
    if (identityOf(one) !== identityOf(other)) return "different";
    return "args" in one && "args" in other ? compare(one.args, other.args) : "same";
  });
  return (
    outcomes.find((outcome) => outcome === "different") ?? outcomes.find((outcome) => outcome === "undecided") ?? "same"
  );
}
