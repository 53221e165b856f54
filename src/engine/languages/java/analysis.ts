import type { Analysis, Source, Standing } from "../api/analysis/analysis.ts";
import { ALWAYS, basesAfter, standingsBy, tailOf, WITH_OWNER } from "../api/analysis/reading.ts";
import { manifest } from "../jvm/package-facts.ts";

/** Any other annotation may register what it stands on. */
const PLAIN_ANNOTATION = /@(?:Deprecated|SafeVarargs|FunctionalInterface|Nullable|Non[nN]ull|NotNull|interface)\b/g;
/** The runtime, serialisation and bean mappers call these by reflection. */
const REFLECTED =
  /^(toString|equals|hashCode|clone|finalize|(read|write)(Object(NoData)?|Resolve|Replace)|serial(VersionUID|PersistentFields)|valueOf|fromString)$/;
const ACCESSOR = /^(get|set|is)\p{Lu}/u;

function standingsIn(source: Source): Standing[] {
  const annotated = new Set<string>();
  // Native code may call back into any member.
  const hasNativeCode = /\bnative\s/.test(source.code);
  return standingsBy(source, ({ symbol, parent, head }): Standing => {
    const { kind, name } = symbol;
    const isAnnotated = head.replace(PLAIN_ANNOTATION, "").includes("@");
    const isPublic = /\b(public|protected)\b/.test(head) || parent?.kind === "interface";
    if (kind !== "method" && kind !== "field") {
      const bases = basesAfter(tailOf(source, symbol)).length;
      if (isAnnotated) annotated.add(symbol.id);
      return isAnnotated || kind === "module" ? { ...ALWAYS, bases } : { isPublic, mayBeHook: isPublic, bases };
    }
    if (/^(pre|agent)?main$/.test(name)) return ALWAYS;
    if (isAnnotated) return /@Override\b/.test(head) ? WITH_OWNER : ALWAYS;
    if (!parent || hasNativeCode || REFLECTED.test(name) || name === parent.name || parent.kind === "interface")
      return WITH_OWNER;
    // Other fields are read by mappers, and members that a record or Lombok implies have no declaration to delete.
    const isConstant = /\bstatic\b/.test(head) && /\bfinal\b/.test(head) && !/[(,]/.test(head + tailOf(source, symbol));
    if (kind === "field" ? !isConstant : !/^\s*\(/.test(tailOf(source, symbol))) return WITH_OWNER;
    if (isPublic && (annotated.has(parent.id) || ACCESSOR.test(name))) return WITH_OWNER;
    return { isPublic, mayBeHook: isPublic };
  });
}

export const analysis: Analysis = {
  titleOf: () => "Java",
  manifest,
  startsProgram: ({ code }) => /\bstatic\s+void\s+main\s*\(/.test(code),
  liveness: { isLibraryByDefault: true, standingsIn, dropsEmptyFiles: true },
};
