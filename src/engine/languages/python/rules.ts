import { library } from "../../resolve/link/library.ts";
import { findMember } from "../../resolve/link/members.ts";
import { findName } from "../../resolve/link/names.ts";
import type { Program } from "../../resolve/link/program.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Query, Rules } from "../../resolve/link/rules.ts";
import { ANY_METHOD, moduleValue, UNKNOWN_VALUE, type Value } from "../../resolve/link/values.ts";
import { possibly } from "../../resolve/possible-call.ts";
import { classKey, DOCUMENTED } from "./docstrings.ts";
import { findFixtures } from "./fixtures.ts";
import { modulesOf } from "./modules.ts";

const LIBRARY = library({
  item: "get pop popleft setdefault get_nowait result __enter__ __aenter__",
  same: "copy",
  items: "values",
  pairs: "items",
});

/** What a library lends its name to, while the object is the project's: `current_user`, `g`, `request.user`. */
const PROXY = /^(current_\w+|g|user)$/;

export function pythonRules(program: Program): Rules {
  const { lookups } = program;
  const modules = modulesOf(program);

  /** A class in scope, or else the project's only one of that name. A qualifier has to be part of its path. */
  function documentedClass(resolver: Resolver, query: Query): Value {
    const qualifiers = query.name.split(".");
    const name = qualifiers.pop() as string;
    const inScope = qualifiers.length === 0 && findName(resolver, query, Infinity);
    if (inScope) return inScope;
    const [only, another] = lookups
      .providers(classKey(name))
      .filter((path) => qualifiers.every((qualifier) => path.split(/[/.]/).includes(qualifier)));
    const module = only && !another ? moduleValue(program.file(only)) : undefined;
    return (module && findMember(resolver, module, { ...query, name })) ?? UNKNOWN_VALUE;
  }

  return {
    dynamic: true,
    constructorName: "__init__",
    indexMethod: "__getitem__",
    library: { ...LIBRARY, iteratesKeys: true },
    module: modules.find,
    member: (resolver, owner, query) =>
      owner.kind === "namespace" && owner.key === DOCUMENTED ? documentedClass(resolver, query) : undefined,
    derivations: {
      possibly,
      fixture: (resolver, _, query) => findFixtures(resolver, query, modules.conftestsFor(query.from.file.folder)),
    },
    missingMember(_, owner, { name }) {
      if (owner.kind === "foreign" && PROXY.test(owner.name)) return ANY_METHOD;
      if (owner.kind === "namespace") return modules.inNamespace(owner.key, name);
      const isModule = owner.kind === "definition" && owner.scope.facts.kind === "module";
      return isModule ? modules.inModule(owner.scope, name) : undefined;
    },
    invoked: (resolver, value, query) =>
      value.kind === "instance" ? findMember(resolver, value, { ...query, name: "__call__" }) : undefined,
  };
}
