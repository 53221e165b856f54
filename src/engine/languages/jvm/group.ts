/** Java, Kotlin and Scala are linked as one group: they share packages, and each reads the others' classes. */

import { CONSTRUCTOR, OVERLOAD } from "../../resolve/facts.ts";
import { overloadChooser, overridesBySignature } from "../../resolve/link/overloads.ts";
import type { Program } from "../../resolve/link/program.ts";
import type { Rules } from "../../resolve/link/rules.ts";
import { JAVA_RULES } from "../java/rules.ts";
import { KOTLIN_RULES } from "../kotlin/rules.ts";
import { SCALA_RULES } from "../scala/rules.ts";
import { BEAN, beansFor } from "./beans.ts";
import { chooseByDependencies } from "./modules.ts";
import { rootPackage } from "./packages.ts";
import { ARITHMETIC, arithmetic, JVM_TYPES } from "./types.ts";

const OWN_RULES: Record<string, Rules> = { java: JAVA_RULES, kotlin: KOTLIN_RULES, scala: SCALA_RULES };

export const jvmRules = ({ lookups }: Program, language: string): Rules => ({
  overloadsAcrossScopes: true,
  impliedImports: true,
  constructorName: CONSTRUCTOR,
  unbound: rootPackage,
  choose: chooseByDependencies(lookups),
  choosesOnlyAmongSeveral: true,
  ...(OWN_RULES[language] ?? JAVA_RULES),
  derivations: {
    ...OWN_RULES[language]?.derivations,
    [OVERLOAD]: overloadChooser({ ...JVM_TYPES, hasHiddenConversions: language !== "java" }),
    [ARITHMETIC]: arithmetic,
    [BEAN]: beansFor,
  },
  implementations: overridesBySignature(JVM_TYPES),
});
