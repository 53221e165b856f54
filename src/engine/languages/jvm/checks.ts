/** What the compilers of Java, Kotlin and Scala reject. */
import { anyOf } from "../api/hooks.ts";
import type { Checks } from "../api/uses.ts";

const IMPLIED =
  anyOf(`Object String StringBuilder Math System Thread Runnable Process Record Module Package Class Enum Number
  Integer Long Double Float Boolean Character Void Iterable Comparable Error (Runtime|IllegalArgument|IllegalState)?Exception
  Result Pair Triple Option Either List Map Set Unit`);

const common: Checks = { marksOverrides: true, isBuiltin: (name) => IMPLIED.test(name) };

export const javaChecks: Checks = {
  ...common,
  isBuiltin: (name) => IMPLIED.test(name) && !/^(Result|Pair|Triple|Option|Either|List|Map|Set|Unit)$/.test(name),
  judgesNewCalls: true,
  hasExactOverrides: true,
  addsMembers: anyOf("Data Value Getter Setter With (Super)?Builder \\w+ArgsConstructor Delegate StandardException"),
};

export const kotlinChecks: Checks = { ...common, judgesNewCalls: true, inheritsDefaults: true, delegatingWord: "by" };

export const scalaChecks: Checks = { ...common, inheritsDefaults: true };
