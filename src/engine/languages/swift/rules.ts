import { CONSTRUCTOR } from "../../resolve/facts.ts";
import { ancestorsOf, ownMembers } from "../../resolve/link/hierarchy.ts";
import { edgeBetween } from "../../resolve/link/inheritance.ts";
import { library } from "../../resolve/link/library.ts";
import { madeUnless } from "../../resolve/link/made.ts";
import { findMember, instanceMember } from "../../resolve/link/members.ts";
import { nearest, prefer } from "../../resolve/link/nearness.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Rules } from "../../resolve/link/rules.ts";
import type { Entry, SourceFile } from "../../resolve/link/source-file.ts";
import { instanceOf } from "../../resolve/link/values.ts";
import { importOf, SUBSCRIPT } from "./declarations.ts";
import { bare, LABELLED, labelsOf } from "./labels.ts";
import { addedMember, possiblyAdded } from "./standard.ts";

const LIBRARY = library({
  item: "first last removeFirst removeLast popFirst popLast remove randomElement min max",
  same: "filter sorted reversed prefix suffix dropFirst dropLast shuffled lazy",
  items: "values",
  numbered: "enumerated",
  mapped: "map compactMap",
  visitors: "forEach map compactMap flatMap filter first contains allSatisfy removeAll sorted firstIndex",
});

/** The target of a Swift package that a file belongs to, by the layout that the package manager expects. */
const moduleOf = ({ path }: SourceFile) => /(?:^|\/)(?:Sources|Tests)\/([^/]+)\//.exec(path)?.[1];
const signatureOf = (entry: Entry) => labelsOf(entry)?.map(bare).join(" ");
const isRequirement = ({ scope }: Entry) => scope.facts.kind === "type" && scope.symbol?.kind === "interface";

/** A method overrides the one with its labels in a superclass or protocol, and so does a protocol's default. */
function implementations(resolver: Resolver, file: SourceFile) {
  return file.ownScopes().flatMap((scope) => {
    const { kind, target } = scope.facts;
    const self = instanceOf(kind === "type" ? { kind: "definition", scope } : resolver.evaluate(file, target));
    if (self.kind !== "instance") return [];
    const above = ancestorsOf(resolver, self).flatMap((type) => (type.kind === "instance" ? [type.scope] : []));
    return scope.entries.flatMap((entry) => {
      const [{ name, symbol }, signature] = [entry.binding, signatureOf(entry)];
      if (signature === undefined) return [];
      const namesakes = above.flatMap((type) =>
        ownMembers(resolver, type, name).filter(
          (one) =>
            signatureOf(one) === signature &&
            (type === self.scope ? kind === "extension" && isRequirement(one) : name !== "init" || isRequirement(one)),
        ),
      );
      const [inherited] = namesakes.filter((one) => one.scope.symbol?.kind === "class");
      return [...(inherited ? [inherited] : []), ...namesakes.filter(isRequirement)].flatMap((one) =>
        edgeBetween(file.symbol(symbol), one.scope.file.symbol(one.binding.symbol), "overrides", true),
      );
    });
  });
}

export const swiftRules = (): Rules => ({
  roles: { type: ["type"], value: ["value", "type", "function"], call: ["function", "type", "value"] },
  impliedImports: true,
  // Nothing is bound under this name: which `init` runs depends on labels, and is a use of its own.
  constructorName: CONSTRUCTOR,
  indexMethod: SUBSCRIPT,
  library: LIBRARY,
  derivations: {
    ...LABELLED,
    made: madeUnless(/(Array|List|Set|Map|Dictionary|Queue|Optional|Task|Future|Stream|Controller)$/),
  },
  implementations,
  // A call binds to the protocol's requirement, and through it reaches the default in an extension.
  member(resolver, owner, query) {
    if (owner.kind !== "instance" || owner.scope.symbol?.kind !== "interface") return undefined;
    const accepts = (entry: Entry) => isRequirement(entry) && query.accepts?.(entry) !== false;
    return instanceMember(resolver, owner, { ...query, accepts });
  },
  missingMember: (resolver, owner, query) =>
    addedMember(resolver, owner, query) ?? possiblyAdded(resolver, owner, query),
  choose(all, { from }) {
    const named = all.filter(({ scope, binding }) => !binding.private || scope.file === from.file);
    const imports = (module = "") => from.file.scope(0).named(importOf(module)).length > 0;
    const isOwn = ({ scope }: Entry) => moduleOf(scope.file) === moduleOf(from.file);
    const seen = prefer(named, (entry) => isOwn(entry) || imports(moduleOf(entry.scope.file)));
    if (seen.some(({ binding }) => binding.role === "function")) return { entries: seen, certain: true };
    return { entries: nearest(prefer(seen, isOwn), from.file.path, ({ scope }) => scope.file.path), certain: true };
  },
  invoked: (resolver, value, query) =>
    value.kind === "instance" ? findMember(resolver, value, { ...query, name: "callAsFunction" }) : undefined,
});
