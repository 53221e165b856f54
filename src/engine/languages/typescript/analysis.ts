/** What the analyses of a whole project know of TypeScript and JavaScript: how modules come to run, and what stays. */
import { posix } from "node:path";
import { foldersAround } from "../../base/folders.ts";
import { encloses, spanAt } from "../../base/spans.ts";
import { ALWAYS, type Analysis, type DeadCodeRules, type ModuleRules, WITH_OWNER } from "../api/analysis/analysis.ts";
import type { Source } from "../api/analysis/source.ts";
import type { ProjectFiles } from "../api/testing/testing.ts";
import { READ_BY_TOOLS, USUAL_ENTRY, USUALLY_LOADED, withoutPlatform } from "./framework-files.ts";
import { hooks } from "./hooks.ts";
import { parseManifest, recordOf } from "./modules/manifest.ts";
import { readPackage } from "./package-facts.ts";

/** The language and common libraries call these on whatever object they are given. */
const PROTOCOL =
  /^[#$]?(constructor|to[A-Z]\w*|valueOf|then|next|return|throw|handleEvent|apply|inspect|dispose|on[A-Z]\w*)$/;
const PURE_CALL = /^(Map|Set|WeakMap|WeakSet|RegExp|Symbol|freeze)$/;
const DECLARING = /^(export|const|let|var|async|function|abstract|class|interface|type|enum)$/;

const hasExports = (source: Source): boolean => source.placesOf("export").length > 0;

/** A call in a value's initialiser may be the reason why it is there. */
const hasEffect = (tokens: string[]): boolean =>
  tokens.some((token, at) => {
    const before = tokens[at - 1] ?? "";
    if (token.startsWith("`")) return /[\w$>)]$/.test(before);
    return token === "await" || (token === "(" && !PURE_CALL.test(before));
  });

/** The names in `export default oven`, `export = oven` and `export { oven as default }`. */
const defaultsOf = (source: Source): (string | undefined)[] =>
  source.placesOf("export").flatMap((at) => {
    if (spanAt(source.symbols, at)?.start === at) return [];
    const end = source.text.indexOf("}", at);
    const [, second, third] = source.tokensFrom(at);
    if (second !== "{") return second === "default" || second === "=" ? third : [];
    const list = source.tokensIn({ start: at, end });
    return list.filter((_, index) => list[index + 2] === "default");
  });

const keepRulesIn: DeadCodeRules["keepRulesIn"] = (source) => {
  const { text, syntax } = source;
  const isScript = syntax.imports.length === 0 && !hasExports(source);
  const picksMembers = ["this[", "this as any)["].some((code) => source.placesOf(code).length > 0);
  const staticBlocks = ["static {", "static{"].flatMap((code) => source.placesOf(code));
  const defaults = defaultsOf(source);
  return ({ symbol, parent, modifiers, isDecorated, commentStart }) => {
    const { kind, name, start } = symbol;
    if (parent) {
      const isJudged = kind === "method" && parent.symbol.kind === "class" && !isDecorated && !picksMembers;
      if (!isJudged || PROTOCOL.test(name) || modifiers.includes("abstract") || modifiers.includes("override"))
        return WITH_OWNER;
      if (name.startsWith("#") || modifiers.includes("private")) return { visibleIn: "file" };
      return parent.isDecorated ? WITH_OWNER : { isPublic: true, mayBeHook: true, isDuckTyped: true };
    }
    if (isScript || isDecorated) return ALWAYS;
    // What stands in a statement runs with it, and `exports.warm = ...` or `const { warm } = ...` is not deleted alone.
    const head = source.tokensIn({ start, end: source.nameStartOf(symbol) });
    const isDeclared = head.length > 0 && head.every((token) => DECLARING.test(token) || token === "*");
    const isKept =
      !isDeclared ||
      spanAt(syntax.statements, start) !== undefined ||
      defaults.includes(name) ||
      (kind === "variable" && hasEffect(source.tokensAfterName(symbol))) ||
      staticBlocks.some((at) => encloses(symbol, { start: at, end: at })) ||
      text.slice(commentStart ?? start, start).includes("@public");
    return isKept ? WITH_OWNER : {};
  };
};

const modules: ModuleRules = {
  loadingOf(source) {
    const { path, symbols, syntax } = source;
    if (READ_BY_TOOLS.test(path)) return "read";
    if (USUAL_ENTRY.test(path)) return source.runsCalls() ? "run" : "read";
    if (USUALLY_LOADED.test(path)) return "read_if_unused";
    const isAmbient = symbols.some(
      ({ kind }, at) => kind === "module" && syntax.symbols[at]?.modifiers.includes("declare"),
    );
    return source.hasShebang || isAmbient || !hasExports(source) || source.runsCalls() ? "run" : undefined;
  },
  // `module.exports = { bake, cool }`, if it holds nothing but names.
  exportListsIn: (source) =>
    source.placesOf("module.exports").flatMap((start) => {
      const list = { start, end: source.text.indexOf("}", start) };
      const [, , , sign, open, ...names] = source.tokensIn(list);
      return sign === "=" && open === "{" && names.every((name, at) => at % 2 === 0 || name === ",") ? list : [];
    }),
  foldersLoadedBy(source) {
    const contexts = source.argumentsOf("require.context", "webpackContext").map(([folder = "", ...rest]) => {
      const suffix = /\\\.([\w-]+)\\\./.exec(rest.join(""))?.[1];
      return `${folder.slice(1, -1)}/${rest.includes("false") ? "" : "**/"}${suffix ? `*.${suffix}.*` : "*"}`;
    });
    // As in import(`./locales/${code}.js`) and require("./jobs/" + name).
    const computed =
      source.text.includes("import(") || source.text.includes("require(")
        ? source.argumentsOf("import", "require")
        : [];
    const prefixes = computed.flatMap(([first = "", next]) => {
      const prefix = /^["'`](\.\.?\/.*?)(?:\$\{|["'`])$/.exec(first)?.[1];
      return prefix && (next === "+" || first.endsWith("{")) ? [`${prefix}*`, `${prefix}*/**`] : [];
    });
    const listsOwn = source
      .argumentsOf("readdirSync", "readdir")
      .some(([first]) => first === "__dirname" || first === "import");
    return [...contexts, ...prefixes, ...(listsOwn ? ["*", "*/index.*"] : [])];
  },
  hasExportKeyword: true,
};

/** Whether a tsconfig around the file tells the compiler to keep the imports that only types use. */
const keepsImports = (path: string, files: ProjectFiles): boolean =>
  foldersAround(path).some((folder) =>
    files.namesIn(folder).some((name) => {
      if (!/^tsconfig.*\.json$/.test(name)) return false;
      const options = recordOf(parseManifest(files.read(posix.join(folder, name))).compilerOptions);
      return options.verbatimModuleSyntax === true || options.preserveValueImports === true;
    }),
  );

export const analysis: Analysis = {
  titleOf: (path) => (posix.extname(path).includes("t") ? "TypeScript" : "JavaScript"),
  manifest: { name: /^package\.json$/, read: readPackage },
  startsProgram: (source) => source.hasShebang || (USUAL_ENTRY.test(source.path) && source.runsCalls()),
  filesRunBy: ({ isErasable }, importer, target, files) =>
    /\.d\.[cm]?ts$/.test(importer) || (isErasable && !keepsImports(importer, files)) ? [] : [target],
  deadCode: { isLibraryByDefault: false, hooks, keepRulesIn, variantOf: withoutPlatform, modules },
};
