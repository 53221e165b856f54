import { posix } from "node:path";
import { CONSTRUCTOR } from "../tree-sitter/facts.ts";
import { callResult } from "../tree-sitter/link/calls.ts";
import { elementOf } from "../tree-sitter/link/containers.ts";
import { library } from "../tree-sitter/link/library.ts";
import { instanceMember } from "../tree-sitter/link/members.ts";
import { closureFinder, endingIn, nearest, prefer } from "../tree-sitter/link/nearness.ts";
import type { Program } from "../tree-sitter/link/program.ts";
import type { Rules } from "../tree-sitter/link/rules.ts";
import type { Entry, SourceFile } from "../tree-sitter/link/source-file.ts";
import { broken, foreignValue, moduleValue } from "../tree-sitter/link/values.ts";
import { POINTEE } from "./expressions.ts";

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
      const prototypes = seen.filter(({ binding }) => binding.weak && binding.role !== "type").map(fileOf);
      if (prototypes.length === 0) return { entries: seen, certain: true };
      const bodies = prefer(
        others.filter(({ binding }) => !binding.weak),
        (entry) => prototypes.some((header) => closure(fileOf(entry)).has(header)),
      );
      const near = isMember ? bodies : nearest(bodies, prototypes[0]?.path ?? "", (entry) => fileOf(entry).path);
      return { entries: [...seen, ...near], certain: true };
    },
    member(resolver, owner, query) {
      if (query.name !== POINTEE) return undefined;
      if (owner.kind === "foreign")
        return /(_ptr|optional|iterator)$/.test(owner.name) ? elementOf(resolver, owner) : owner;
      const operator = owner.kind === "instance" && instanceMember(resolver, owner, query);
      // Only a wrapper is seen through, since `this->` inside it means the wrapper.
      const isWrapped = operator && owner.args.length > 0;
      return isWrapped ? callResult(resolver, operator, { args: () => [], from: query.from }) : owner;
    },
    invoked: (resolver, value, query) =>
      value.kind === "instance" ? instanceMember(resolver, value, { ...query, name: "operator()" }) : undefined,
  };
}
