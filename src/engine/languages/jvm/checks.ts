/** What the compilers of Java, Kotlin and Scala reject. */
import { anyOf } from "../api/hooks.ts";
import type { Checks } from "../api/uses.ts";

const IMPLIED =
  anyOf(`Object String StringBuilder Math System Thread Runnable Process Record Module Package Class Enum Number
  Integer Long Double Float Boolean Character Void Iterable Comparable Error (Runtime|IllegalArgument|IllegalState)?Exception
  Result Pair Triple Option Either List Map Set Unit`);

/** A package's sources and tests lie under different roots, which all end before its last name. */
const packageFolderOf = (path: string) => path.split("/").at(-2);

const common: Checks = { marksOverrides: true, isBuiltin: (name) => IMPLIED.test(name) };

export const javaChecks: Checks = {
  ...common,
  isBuiltin: (name) => IMPLIED.test(name) && !/^(Result|Pair|Triple|Option|Either|List|Map|Set|Unit)$/.test(name),
  judgesNewCalls: true,
  hasExactOverrides: true,
  impliedMethods: anyOf("toString equals hashCode getClass annotationType clone finalize wait notify(All)?"),
  makesNames: /\blombok\b/,
  setFields: {
    needsValue: (words, _, classWords) => words.includes("final") && !classWords.includes("record"),
    isConstructor: (method, type) => method.name === type.name,
  },
  isHiddenFrom(file, symbol, modifiers) {
    if (modifiers.includes("private")) return file !== symbol.file;
    const isShared = modifiers.includes("public") || modifiers.includes("protected");
    return !isShared && packageFolderOf(file) !== packageFolderOf(symbol.file);
  },
  addsMembers: anyOf("Data Value Getter Setter With (Super)?Builder \\w+ArgsConstructor Delegate StandardException"),
};

export const kotlinChecks: Checks = {
  ...common,
  judgesNewCalls: true,
  inheritsDefaults: true,
  delegatingWord: "by",
  setFields: {
    needsValue: (words, _, classWords) =>
      /^va[lr]$/m.test(words.join("\n")) &&
      !words.some((word) => /^(abstract|lateinit|expect|external|by|get)$/.test(word)) &&
      !classWords.some((word) => word === "expect" || word === "external"),
    isConstructor: ({ signature }) => /\bconstructor\b/.test(signature),
  },
};

export const scalaChecks: Checks = { ...common, inheritsDefaults: true };
