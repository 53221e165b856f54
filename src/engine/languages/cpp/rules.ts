import { posix } from "node:path";
import { CONSTRUCTOR } from "../../resolve/facts.ts";
import { library } from "../../resolve/link/library.ts";
import { findMember, instanceMember } from "../../resolve/link/members.ts";
import { closureFinder, endingIn, nearest, prefer } from "../../resolve/link/nearness.ts";
import type { Program } from "../../resolve/link/program.ts";
import type { Rules } from "../../resolve/link/rules.ts";
import type { Entry, SourceFile } from "../../resolve/link/source-file.ts";
import { broken, foreignValue, moduleValue } from "../../resolve/link/values.ts";
import { DERIVATIONS } from "./derivations.ts";
import { openedByMacro } from "./macros.ts";
import { areTwins } from "./overloads.ts";
import { POINTEE, pointeeOf } from "./qualifiers.ts";

const LIBRARY = library({ item: "at front back top get value", same: "lock" });
const fileOf = ({ scope }: Entry) => scope.file;

export function cppRules(program: Program): Rules {
  const { lookups } = program;

  /** The include paths are the build's secret. After the file's own folder, the nearest file of that name is taken. */
  function included(path: string, from: SourceFile): SourceFile | undefined {
    const [near] = endingIn(lookups, posix.normalize(path), from.path);
    const beside = program.file(posix.join(from.folder, path));
    return (beside !== from && beside) || (near && near !== from.path ? program.file(near) : undefined);
  }
  const closure = closureFinder(lookups, (file) => file.specifiers.flatMap((path) => included(path, file) ?? []));

  return {
    roles: { type: ["type"], value: ["value", "function", "type"], call: ["function", "type", "value"] },
    impliedImports: true,
    redeclaresVariables: true,
    constructorName: CONSTRUCTOR,
    indexMethod: "operator[]",
    library: LIBRARY,
    module(path, from) {
      const isMissing = path.startsWith(".") && !lookups.isOnDisk(posix.join(from.folder, path));
      return (
        moduleValue(included(path, from)) ?? (isMissing ? broken(`Cannot find the header ${path}`) : foreignValue())
      );
    },
    choose(entries, { from }) {
      const inView = closure(from.file);
      const isMember = entries.some(({ scope }) => scope.facts.kind === "type");
      const seen = entries.filter(
        (entry) => inView.has(fileOf(entry)) || (isMember && entry.scope.facts.kind === "type"),
      );
      const others = entries.filter((entry) => !entry.binding.private && !seen.includes(entry));
      // A header may count on what its includer has included before it.
      if (seen.length === 0) return { entries: others, certain: false };
      const promises = seen.filter(
        ({ binding }) => binding.weak && !binding.private && (binding.role !== "type" || binding.symbol === undefined),
      );
      const isDefined = seen.some(({ binding }) => binding.role === "type" && binding.symbol !== undefined);
      if (promises.length === 0 || isDefined) return { entries: seen, certain: true };
      const headers = promises.map(fileOf);
      const seesHeader = (entry: Entry) => headers.some((header) => closure(fileOf(entry)).has(header));
      const defined = others.filter(({ binding }) => !binding.weak);
      const bodies = promises[0]?.binding.role === "type" ? defined : prefer(defined, seesHeader);
      const near = isMember ? bodies : nearest(bodies, headers[0]?.path ?? "", (entry) => fileOf(entry).path);
      // Several that share no header with the caller more likely belong to different programs than to one.
      return { entries: [...seen, ...near], certain: new Set(near.map(fileOf)).size < 2 || near.every(seesHeader) };
    },
    areTwins,
    derivations: DERIVATIONS,
    member: (resolver, owner, query) => (query.name === POINTEE ? pointeeOf(resolver, owner, query) : undefined),
    missingMember: (resolver, owner, query) =>
      owner.kind === "namespace" && program.lookups.isProvided(openedByMacro(owner.key))
        ? findMember(resolver, { kind: "namespace", key: "" }, query)
        : undefined,
    invoked: (resolver, value, query) =>
      value.kind === "instance" ? instanceMember(resolver, value, { ...query, name: "operator()" }) : undefined,
  };
}
