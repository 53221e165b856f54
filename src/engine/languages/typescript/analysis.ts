import { posix } from "node:path";
import { escapedForPattern } from "../../base/words.ts";
import type { Analysis, Source, Standing, WholeImport } from "../api/analysis/analysis.ts";
import { ALWAYS, basesAfter, standingsBy, tailOf, WITH_OWNER } from "../api/analysis/reading.ts";
import { importsAtLoad } from "./imports-at-load.ts";
import { readPackage } from "./package-facts.ts";

/** Files that a tool or framework finds by their name or folder. */
const READ_BY_TOOLS = [
  /(^|\/)\.|\.d\.[cm]?ts$|[.-](config|conf|setup|workspace|stories|story|bench|worker|server|client)\.\w+$/,
  /(^|\/)(pages|routes|api|functions|middleware|plugins|layouts|composables|migrations|seed(er)?s|public|static)\//,
  /(^|\/)app\/(.*\/)?(_?layout|page|route|loading|(global-)?error|not-found|template|default|root|sitemap|robots|manifest|[\w-]*(icon|image))\.\w+$/,
  /(^|\/)(\+[^/]*|middleware|proxy|instrumentation[\w-]*|hooks|service-worker|sw|gatsby-\w+|[Gg](ulp|runt)file|knexfile|dangerfile)\.\w+$/,
];
const USUAL_ENTRY = /(^|(^|\/)src\/)(index|main|mod|cli|app|server|App)\.\w+$/;
const IS_MODULE = /^\s*(export|import)\b|\bexports\b|\brequire\(/m;
const HAS_EXPORTS = /\bexports?\b/;
const STATEMENT = /^(?!import\b|require\b)(?:(?:await|void|new) )?[\w$.]+\(|^(?:if|for|try|while)\b|^;?\(/m;
/** The language and common libraries call these on whatever object they are given. */
const PROTOCOL =
  /^(constructor|to[A-Z]\w*|valueOf|then|next|return|throw|handleEvent|apply|inspect|dispose|on[A-Z]\w*|\W.*)$/;
/** A call in a value's initialiser may be the reason why it is there. */
const EFFECT = /(?<!\b(?:Map|Set|RegExp|Symbol|freeze)(?:<[^(]{0,200}>)?)[(`]|\bawait\b/;

function standingsIn(source: Source): Standing[] {
  const { code, text } = source;
  const isScript = !IS_MODULE.test(code);
  const picksMembers = /\bthis\[|\bthis as \w+\)\[/.test(code);
  const decorated = new Set<string>();
  return standingsBy(source, ({ symbol, parent, head }): Standing => {
    const { kind, name, exported } = symbol;
    const bases = kind === "class" ? basesAfter(tailOf(source, symbol)).length : 0;
    if (head.includes("@")) decorated.add(symbol.id);
    if (parent) {
      const isJudged = kind === "method" && parent.kind === "class" && !decorated.has(symbol.id) && !picksMembers;
      if (!isJudged || PROTOCOL.test(name.replace(/^[#$]/, "")) || /\b(abstract|override)\b|\[/.test(head))
        return { ...WITH_OWNER, bases };
      if (name.startsWith("#") || /\bprivate\b/.test(head)) return {};
      return decorated.has(parent.id) ? WITH_OWNER : { isPublic: true, mayBeHook: true, isDuckTyped: true };
    }
    if (isScript || decorated.has(symbol.id)) return { ...ALWAYS, bases };
    // An assignment such as `exports.warm = ...` or `Oven.prototype.warm = ...` declares nothing that imports must name.
    const isDeclared = /\b(function|class|interface|type|enum|const|let|var)\b/.test(head) && !/[={[,]/.test(head);
    const isKept =
      !isDeclared ||
      name === "default" ||
      /\b(default|declare)\b/.test(head) ||
      (kind === "variable" && EFFECT.test(tailOf(source, symbol))) ||
      (kind === "class" && /\bstatic\s*\{/.test(tailOf(source, symbol))) ||
      /@public\b[^/]*\/\s*$/.test(text.slice(Math.max(0, symbol.start - 300), symbol.start));
    return { kept: isKept ? "with_owner" : undefined, reach: exported ? undefined : "file", bases };
  });
}

/** The line of a match is that of its specifier, where the graph puts the import. */
function wholeImportsIn({ code, lines }: Source): WholeImport[] {
  const forms = /\bexport\s+(?:type\s+)?\*(\s*as\b)?[^"']*|\*\s*as\s+([\w$]+)\s+from\s*|\b(?:import|require)\s*\(\s*/g;
  return [...code.matchAll(forms)].flatMap(({ 0: form, 1: isNamed, 2: namespace, index }) => {
    const line = lines.lineAt(index + form.length);
    if (form.startsWith("export")) return { line, isForwarded: !isNamed };
    if (!namespace) return { line };
    const bare = new RegExp(String.raw`(?<![\w$]|[^.]\.)${escapedForPattern(namespace)}(?![\w$]|\s*\.|\s+from\b)`);
    return bare.test(code) ? { line } : [];
  });
}

function loadingOf({ path, text, code }: Source) {
  if (USUAL_ENTRY.test(path) || READ_BY_TOOLS.some((pattern) => pattern.test(path))) return "read";
  if (/(^|\/)app\//.test(path) && /^export default\b/m.test(code)) return "read";
  return text.startsWith("#!") ||
    /^declare (global|module)\b/m.test(code) ||
    !HAS_EXPORTS.test(code) ||
    STATEMENT.test(code)
    ? "run"
    : undefined;
}

export const analysis: Analysis = {
  titleOf: (path) => (posix.extname(path).includes("t") ? "TypeScript" : "JavaScript"),
  manifest: { name: /^package\.json$/, read: readPackage },
  startsProgram: ({ path, text, code }) => text.startsWith("#!") || (USUAL_ENTRY.test(path) && STATEMENT.test(code)),
  importsAtLoad,
  liveness: { isLibraryByDefault: false, standingsIn, modules: { loadingOf, wholeImportsIn, hasExportKeyword: true } },
};
