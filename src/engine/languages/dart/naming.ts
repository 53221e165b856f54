import { words } from "../../base/words.ts";
import { anyOf } from "../api/hooks.ts";
import { lineBefore, type Naming } from "../api/naming.ts";

export const naming: Naming = {
  keywords: words(`assert await break case catch class const continue default do dynamic else enum extends false final
    finally for if in is new null rethrow return super switch this throw true try var void while with yield _`),
  // This ties constructors to their class. Nothing else may share a name.
  overloads: true,
  withoutOverloads: /./,
  sharedMembers: "all",
  sharesProperties: true,
  overrideMark: /@override\b/,
  hooks: {
    plainBases: anyOf("Object Exception Comparable"),
    basesReadFields: true,
    plainDecorators: anyOf("override [Dd]eprecated protected immutable visibleForTesting mustCallSuper"),
  },
  calledByName: /\b(main|call|toString|noSuchMethod|toJson)\(|\bget hashCode\b|\boperator\b/,
  libraryMethods: { Comparable: "compareTo", Iterator: "moveNext", State: "build initState dispose" },
  // The pattern `Kite(:span)` reads a field into a local of the same name.
  otherSpellings: ({ name }) => `[(,]\\s*:\\s*(\\w+\\??\\s+)*${name}\\b`,
  judge({ mention: { place, start, nodes }, symbol, text }) {
    if (place === "comment") return /\[[\w.]*$/.test(lineBefore(text, start)) ? "possible" : undefined;
    // In the named constructor `Kite.small()`, `Kite` is the class that this file declares.
    const [node, parent] = nodes;
    const isPrefix =
      parent?.type.endsWith("constructor_signature") && parent.ofType("identifier")?.start === node?.start;
    return place === "unread" && isPrefix && text[start + symbol.name.length] === "." ? "export" : undefined;
  },
  objection: ({ name }, newName, paths) =>
    newName.startsWith("_") && !name.startsWith("_") && paths.length > 1
      ? `"${newName}" would be private to its library, and other files use it. Choose a name without "_" at the start.`
      : undefined,
};
