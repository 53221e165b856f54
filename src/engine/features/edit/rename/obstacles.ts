/** What forbids a rename: the new name, or code outside the project. */
import type { Declaration, Naming } from "../../../languages/api/naming.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import { constructs, type Family } from "./family.ts";
import type { Survey } from "./survey.ts";

const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

/** Why `symbol` cannot be called `newName` in any of these languages, wherever it is used. */
export function objectionToName(
  symbol: CodeSymbol,
  newName: string,
  namings: Naming[],
  paths: string[],
): string | undefined {
  if (newName === symbol.name) return `It is already called "${newName}". Give a different name.`;
  for (const { identifier = IDENTIFIER, keywords } of namings) {
    if (!identifier.test(symbol.name))
      return `"${symbol.name}" is not a name that can be changed. Rename a named declaration instead.`;
    if (!identifier.test(newName)) {
      return `"${newName}" is not a valid identifier. Use letters, digits and "_", and do not start with a digit.`;
    }
    if (keywords.has(newName)) return `"${newName}" is a reserved word. Choose another name.`;
  }
  return namings[0]?.objection?.(symbol, newName, paths);
}

/** Why code outside the project, which would keep the old name, depends on the family. */
export function tieToOutside(family: Family, naming: Naming, survey: Survey): string | undefined {
  const callsInherited = ({ file, start, end }: CodeSymbol) =>
    survey.files
      .find(({ path }) => path === file)
      ?.mentions.some(
        (mention) =>
          start <= mention.start &&
          mention.start < end &&
          mention.meanings.some((meaning) => meaning.kind === "outside" && meaning.isInherited),
      );
  const isTied = (member: Declaration) => {
    const { symbol, implementsOutside } = member;
    if (implementsOutside || naming.calledByName?.test(symbol.signature)) return true;
    const inherited = member.outsideBases.flatMap((base) => String(naming.libraryMethods?.[base] ?? "").split(" "));
    if (symbol.kind === "method" && inherited.includes(symbol.name)) return true;
    return (family.isMarked(member) && !family.hasBase(member)) || callsInherited(symbol);
  };
  const tied = family.members.find((member) => !constructs(member, naming) && isTied(member));
  return (
    tied &&
    `${tied.symbol.id} overrides or implements something outside the project, or is called by its name from there. Add a new declaration and call it from this one instead.`
  );
}
