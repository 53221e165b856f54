/** What the analyses of a whole project know of Java: what its runtime and frameworks reach without a call. */
import { ALWAYS, type Analysis, type DeadCodeRules, WITH_OWNER } from "../api/analysis/analysis.ts";
import { jvmHooks, propertyOf } from "../jvm/hooks.ts";
import { manifest } from "../jvm/package-facts.ts";

/** The runtime, serialisation and bean mappers call these by reflection. */
const REFLECTED =
  /^(toString|equals|hashCode|clone|finalize|(read|write)(Object(NoData)?|Resolve|Replace)|serial(VersionUID|PersistentFields)|valueOf|fromString)$/;

const keepRulesIn: DeadCodeRules["keepRulesIn"] = (source) => {
  // Native code may call back into any member.
  const hasNativeCode = source.syntax.symbols.some(({ modifiers }) => modifiers.includes("native"));
  return ({ symbol, parent, modifiers, decorators, isDecorated }) => {
    const { kind, name } = symbol;
    const isInInterface = parent?.symbol.kind === "interface";
    const isPublic =
      modifiers.includes("public") ||
      modifiers.includes("protected") ||
      (isInInterface && !modifiers.includes("private"));
    const isStatic = modifiers.includes("static");
    const isMeant = decorators.some((each) => each.arguments.some((given) => given.includes('"unused"')));
    if (isDecorated || isMeant || /^(pre|agent)?main$/.test(name)) return ALWAYS;
    if (kind !== "method" && kind !== "field") return { isPublic, mayBeHook: isPublic };
    if (!parent || hasNativeCode || (isInInterface && !isStatic) || REFLECTED.test(name) || name === parent.symbol.name)
      return WITH_OWNER;
    const visibleIn = modifiers.includes("private") ? "file" : undefined;
    // Other fields are read by mappers, and members that a record or Lombok implies have no declaration to delete.
    if (kind === "field") {
      const isConstant = isStatic && modifiers.includes("final");
      const isAlone = isConstant && !source.tokensIn(symbol).some((token) => token === "(" || token === ",");
      return isAlone ? { isPublic, visibleIn } : WITH_OWNER;
    }
    if (source.text[symbol.end - 1] !== "}" || decorators.some((each) => each.name === "Override")) return WITH_OWNER;
    if (isStatic) return { isPublic, isStatic, visibleIn };
    if (isPublic && (parent.isDecorated || propertyOf(symbol))) return WITH_OWNER;
    return { isPublic, mayBeHook: isPublic, visibleIn };
  };
};

export const analysis: Analysis = {
  titleOf: () => "Java",
  manifest,
  startsProgram: (source) => source.declares("main"),
  deadCode: {
    isLibraryByDefault: true,
    // A base that reads no name may still call what a subclass overrides.
    hooks: { plainDecorators: jvmHooks.plainDecorators, plainBases: /^(Serializable|Cloneable)$/ },
    keepRulesIn,
    dropsEmptyFiles: true,
  },
};
