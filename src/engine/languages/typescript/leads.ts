/** Which files to parse before there is an index. */
import { type Lead, type Leads, type Mention, mentions, namesMatching, type Sources } from "../api/leads.ts";
import type { Lookups } from "../api/lookups.ts";
import { type Facts, PROVIDES } from "./facts.ts";
import { Specifiers } from "./modules/specifiers.ts";

const NAME = /([\p{L}\p{N}_$]+)/gu;
const IMPORT = /^import\s[^;'"=]*\sfrom\b/gm;
const EXPORTS_WHOLE = /\bexport\s+(default\b|=)|\bmodule\.exports\s*=(?!\s*\{)/;
/** `import oven from "./oven"`, `export { default as oven } from "./oven"` and `const oven = require("./oven")` */
const TAKES_MODULE =
  /\b(?:import\s+([^\s{*,;'"(]+)[^;'"]*?\bfrom|(?:import|export)\s*(\{[^}]*\bdefault\b[^}]*\})\s*from|(?:import|export)\s*\*[^;'"]*?\bfrom|(?:([^\s=]+)\s*[=:]\s*)?(?:await\s+)?\b(?:require|import)\s*\()\s*["'`]([^"'`\n]+)/g;

/** What follows a name that is given another name's value: `{ warm }`, `warm: oven.warm` or `warm = hot ? a : b`. */
const TAKES_A_NAME =
  /^\s*([,}]|$)|^["']?\s*:\s*([\w$.!]+(\.bind\(.*|\s*([,}?|&]|as\b|$))|$)|^["'\]]*\s*(\?\?|\|\||&&|[?!]?:.*?)?=(?![=>])(?!\s*([\d"'`[{]|new |.*=>))/;

function mayDeclare({ before, after }: Mention): boolean {
  if (
    /^\s*(\/\/|\/?\*\s)/.test(before) &&
    !/@(typedef|callback|property)|\*\//.test(before) &&
    !/^\s*\*\s$/.test(before)
  )
    return false;
  if (/^\s*(\?\?|\|\||&&)?=(?![=>])/.test(after)) return true;
  return (
    !/((?<!\.\.)\.|[(=!&|?+]|=>|\b(return|new|await|typeof|extends|implements))\s*$/.test(before) &&
    !after.startsWith(".")
  );
}

/** Scripts and `declare` blocks add to what other files see. */
function homeOf(_: string, text: string): string {
  if (/\bdeclare\s+(global|module)\b|^\s*global\s*\{/m.test(text)) return "ambient";
  return /^(import\s[^(]|export\s)/m.test(text) ? "module" : "script";
}

function providing(key: string): Lead {
  if (key === PROVIDES.aliases)
    return { fits: (text, path) => /(^|\/)\w+\.[\w.-]+\.[cm]?[jt]s$/.test(path) && /\balias\b/.test(text) };
  const name = key.slice(key.indexOf(" ") + 1);
  const fits = (text: string) => mentions(text, name) && mentions(text.replace(IMPORT, ""), name, mayDeclare);
  if (key === PROVIDES.augmentation(name)) return { home: (home) => home === "ambient", fits };
  if (key === PROVIDES.global(name)) return { home: (home) => home !== "module", fits };
  if (key !== PROVIDES.stored(name)) return { fits };
  return {
    fits(text, path) {
      if (!mentions(text, name)) return false;
      const isTypedModule = /\.[cm]?tsx?$/.test(path) && homeOf(path, text) === "module";
      const mayStore = (at: Mention) =>
        mayDeclare(at) &&
        TAKES_A_NAME.test(at.after) &&
        !(isTypedModule && /^(export )?(const|let|var) $/.test(at.before));
      return mentions(text.replace(IMPORT, ""), name, mayStore);
    },
  };
}

/** The names under which other files take what `path` exports as its default, or as the whole module. */
function defaultNames(path: string, { lookups, textOf }: Sources): string[] {
  const specifiers = new Specifiers(lookups as Lookups<Facts>);
  const modules = new Set([path]);
  const names: string[] = [];
  for (const module of modules) {
    for (const user of lookups.paths) {
      const text = textOf(user);
      for (const [, imported, listed = "", assigned, specifier = ""] of text.matchAll(TAKES_MODULE)) {
        if (specifiers.resolve(specifier, user).path !== module) continue;
        const name = imported ?? assigned?.match(NAME)?.at(-1);
        if (assigned === "module.exports" || /\bdefault\s*[,}]|\bas\s+default\b/.test(listed)) modules.add(user);
        else if (name) names.push(name);
        names.push(...namesMatching(text, /\bdefault\s*(?::|\sas\s)\s*([\p{L}\p{N}_$]+)\s*[,}]/gu));
        if (/\.default\b/.test(text)) names.push("default");
      }
    }
  }
  return names;
}

export const leads: Leads = {
  usualNames:
    /\n(?:(?:export |declare |default |abstract |async )*(?:function\*?|class|interface|type|enum|namespace|const|let) (\w+)|[ \t]{1,4}(?:readonly |private |public |protected |static |async |get )+(\w+))/g,
  mayDeclare,
  mayTakeFileName: (text) => EXPORTS_WHOLE.test(text),
  homeOf,
  providing,
  isCalledUnnamed: ({ name, start, end }, text) =>
    name === "constructor" || name === "default" || !mentions(text.slice(start, end), name),
  aliasesAt({ before, after }, path, sources) {
    const names = namesMatching(after, /^\s*(?:as\s|:(?=\s*[\p{L}\p{N}_$]+\s*(?:[,}=]|$)))\s*([\p{L}\p{N}_$]+)/gu);
    const isDefault = names.includes("default") || EXPORTS_WHOLE.test(before);
    return isDefault ? defaultNames(path, sources) : names;
  },
  // What stands in parentheses that have closed, such as a parameter, is not given the value.
  assignedAt: ({ before }) =>
    namesMatching(before.replace(/\([^()]*\)/g, "()"), /([\p{L}\p{N}_$]+)["'\]]*\s*(?::|(?:\?\?|\|\||&&)?=(?![=>]))/gu),
};
