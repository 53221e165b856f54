import { posix } from "node:path";
import { library } from "../../resolve/link/library.ts";
import { findMember, instanceMember } from "../../resolve/link/members.ts";
import { findName } from "../../resolve/link/names.ts";
import { closureFinder, endingIn, foldersUp, nearest, prefer } from "../../resolve/link/nearness.ts";
import type { Program } from "../../resolve/link/program.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Query, Rules } from "../../resolve/link/rules.ts";
import type { Scope, SourceFile } from "../../resolve/link/source-file.ts";
import {
  ANY_CALLABLE,
  ANY_METHOD,
  broken,
  type Definition,
  doubtful,
  foreignValue,
  instanceOf,
  moduleValue,
  UNKNOWN_VALUE,
  type Value,
} from "../../resolve/link/values.ts";
import { onController, possibly } from "../../resolve/possible-call.ts";
import { GIVEN_TO_INCLUDER, mixinKey, ON_INSTANCE, SINGLETON } from "./context.ts";

const LIBRARY = library({
  item: "first last pop shift sample find detect fetch min_by max_by",
  same: "dup clone freeze tap select reject sort sort_by reverse uniq compact to_a",
  mapped: "map collect",
  visitors: "each each_with_index map collect flat_map select reject find detect any? all? sort_by min_by max_by",
});

const TOP_LEVEL: Value = { kind: "namespace", key: "" };
const isConstant = (name: string) => /^\p{Lu}/u.test(name);
const squeezed = (text: string) => text.replaceAll("_", "").toLowerCase();
const withEnding = (path: string) => (path.endsWith(".rb") ? path : `${path}.rb`);

/** Action Mailer answers `UserMailer.welcome` with the instance's method. */
function mailIn(resolver: Resolver, type: Definition, query: Query): Value | undefined {
  const method = type.scope.symbol?.name.endsWith("Mailer") && findMember(resolver, instanceOf(type), query);
  return method ? doubtful(method) : undefined;
}

export function rubyRules(program: Program, language: string): Rules {
  const { lookups } = program;

  function required(path: string, from: SourceFile): SourceFile | undefined {
    const name = withEnding(path);
    if (path.startsWith(".")) return program.file(posix.join(from.folder, name));
    // The load path is set at run time. These folders are on it by custom.
    const places = foldersUp(from.folder).flatMap((folder) =>
      ["lib", "test", "spec"].map((top) => posix.join(folder, top, name)),
    );
    const candidates = [...places, ...endingIn(lookups, `lib/${name}`, from.path), name];
    return candidates.map((place) => program.file(place)).find(Boolean);
  }
  const closure = closureFinder(lookups, (file) => file.specifiers.flatMap((path) => required(path, file) ?? []));

  /** Any file may mix a module into any class, a library's included, as in `ActiveRecord::Base.include(Sortable)`. */
  const undeclared = (resolver: Resolver, query: Query) =>
    findMember(resolver, TOP_LEVEL, query) ?? (lookups.isProvided(mixinKey(query.name)) ? ANY_METHOD : undefined);

  /** A template runs in an object of any class. That of a Rails view has only what modules give it. */
  const inTemplate = ({ name, from }: Query) =>
    !/(^|\/)app\/views\//.test(from.file.path) || lookups.isProvided(mixinKey(name)) ? ANY_METHOD : undefined;

  return {
    dynamic: true,
    impliedImports: true,
    constructorName: "initialize",
    indexMethod: "[]",
    library: LIBRARY,
    derivations: {
      possibly,
      onController,
      [ON_INSTANCE](resolver, [self], query) {
        const method = findMember(resolver, resolver.evaluate(query.from.file, self), query);
        return method ? doubtful(method) : UNKNOWN_VALUE;
      },
    },
    module(path, from) {
      const found = moduleValue(required(path, from));
      if (found || !path.startsWith(".")) return found ?? foreignValue();
      const target = posix.join(from.folder, path);
      return lookups.isOnDisk(target) ? UNKNOWN_VALUE : broken(`Cannot find ${withEnding(target)}`);
    },
    choose(all, { name, from }) {
      const entries = all.filter(({ scope, binding }) => !binding.private || scope.file === from.file);
      const inFile = (accept: (file: SourceFile) => boolean, among = entries) =>
        prefer(among, ({ scope }) => accept(scope.file));
      if (entries.every(({ binding }) => binding.role === "type" || binding.name === SINGLETON)) {
        // Every part of a reopened class has all of its members, so the file named after it stands for them.
        const named = inFile(({ path }) => squeezed(posix.basename(path, ".rb")) === squeezed(name));
        const loaded = inFile((file) => closure(from.file).has(file), named);
        return { entries: nearest(loaded, from.file.path, ({ scope }) => scope.file.path).slice(0, 1), certain: true };
      }
      return {
        entries: inFile(
          (file) => file === from.file,
          inFile((file) => closure(from.file).has(file)),
        ),
        certain: true,
      };
    },
    member(resolver, owner, query) {
      const isClass = owner.kind === "definition" && owner.scope.symbol?.kind === "class";
      if (!isClass || isConstant(query.name) || query.name === SINGLETON) return undefined;
      // A class does not answer to the methods of its instances, though a module may.
      const singleton = resolver.evaluate(owner.scope.file, owner.scope.facts.companions?.[0]);
      return (
        findMember(resolver, singleton, query) ??
        mailIn(resolver, owner, query) ??
        undeclared(resolver, query) ??
        UNKNOWN_VALUE
      );
    },
    missingMember(resolver, owner, query) {
      if (query.name === GIVEN_TO_INCLUDER) return { kind: "nothing" };
      // Whatever renders a template or runs a script gives it its instance variables.
      if (owner.kind === "namespace" && query.name.startsWith("@")) return UNKNOWN_VALUE;
      // At the top of a file, what was included there.
      if (owner.kind === "namespace" && typeof query.want === "number")
        return findName(resolver, query, Infinity) ?? (language === "erb" ? inTemplate(query) : undefined);
      const isOwn = owner.kind === "instance" || owner.kind === "definition";
      // A module's own calls may be answered by whatever includes it.
      const isMixin = owner.kind === "instance" && owner.scope.symbol?.kind === "module";
      if (isMixin && typeof query.want === "number") return findMember(resolver, TOP_LEVEL, query) ?? ANY_CALLABLE;
      if (isOwn && typeof query.want === "number") return undeclared(resolver, query);
      return query.name === SINGLETON ? owner : undefined;
    },
    // After the lexical scopes, a constant is looked for in the ancestors of the innermost class.
    unbound(resolver, query) {
      let scope: Scope | undefined = query.from;
      while (scope && !scope.facts.companions) scope = scope.parent;
      return scope && isConstant(query.name) && scope !== query.from
        ? instanceMember(resolver, { kind: "instance", scope, args: [] }, query)
        : undefined;
    },
  };
}
