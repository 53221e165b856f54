/** What TypeScript's compiler rejects. JavaScript fails only where a name is missing. */
import { anyOf } from "../api/hooks.ts";
import type { Checks } from "../api/uses.ts";

/** Those of a browser or of the compiler that this process lacks. */
const GLOBALS =
  anyOf(`(HTML|SVG|CSS|DOM|RTC|XML)\\w* (Mouse|Keyboard|Pointer|Touch|Drag|Focus|Input|Clipboard|Wheel)Event
  \\w+Observer Node Element Text Image Range Selection Location History Notification Worker Window Document FileReader
  window document location history open close print alert confirm request\\w+ cancel\\w+ match(Media) getComputedStyle
  Partial Required Readonly Record Pick Omit Exclude Extract NonNullable NoInfer Awaited ReturnType Parameters`);

/** Only of a type that is written in place, as `{ title : string ; wide ? : boolean }`. Types are tokens between spaces. */
function requiredAttributes(type: string): string[] {
  const tokens = type.split(" ");
  const names: string[] = [];
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    depth += Number(/^[{([]$/.test(token)) - Number(/^[})\]]$/.test(token));
    if (depth === 0 && at < tokens.length - 1) return [];
    if (depth === 1 && tokens[at + 1] === ":" && /^\w+$/.test(token)) names.push(token);
  }
  return tokens[0] === "{" && !tokens.includes("extends") ? names.filter((name) => name !== "children") : [];
}

export const checks: Checks = {
  requiredAttributes,
  lenientFiles: /\.([cm]?jsx?|vue|svelte|astro)$/,
  judgesNewCalls: true,
  overridesMustFit: true,
  setFields: {
    needsValue: (words, isDecorated, classWords) =>
      !isDecorated &&
      words.includes(":") &&
      ![...words, ...classWords].some((word) => /^([?!]|declare|static|undefined|any|unknown)$/.test(word)) &&
      !words.includes("abstract"),
    isConstructor: ({ name }) => name === "constructor",
    isOptional: true,
  },
  // A type in these blocks, or in a script, may only add to a library's.
  makesNames: /\bdeclare (global|module|class)\b|^(?![\s\S]*\b(import|export)\b)/,
  impliedMethods:
    /^(constructor|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|call|apply|bind)$/,
  // A last parameter of the type `void` may be left out, and a type parameter may stand for that.
  mayFit: (call, _, __, parameters) => {
    const left = parameters.slice(call.arguments.length).filter(({ isOptional }) => !isOptional);
    return left.length > 0 && left.every(({ type = "" }) => /(^|\| )void( \||$)|^T\w?$/.test(type));
  },
  isBuiltin: (name) => name in globalThis || GLOBALS.test(name),
  silencingComment: /@ts-(expect-error|ignore)/,
};
