/** What TypeScript's compiler rejects. JavaScript fails only where a name is missing. */
import { anyOf } from "../api/hooks.ts";
import type { Checks } from "../api/uses.ts";

/** Those of a browser or of the compiler that this process lacks. */
const GLOBALS =
  anyOf(`(HTML|SVG|CSS|DOM|RTC|XML)\\w* (Mouse|Keyboard|Pointer|Touch|Drag|Focus|Input|Clipboard|Wheel)Event
  \\w+Observer Node Element Text Image Range Selection Location History Notification Worker Window Document FileReader
  window document location history open close print alert confirm request\\w+ cancel\\w+ match(Media) getComputedStyle
  Partial Required Readonly Record Pick Omit Exclude Extract NonNullable NoInfer Awaited ReturnType Parameters`);

export const checks: Checks = {
  lenientFiles: /\.([cm]?jsx?|vue|svelte|astro)$/,
  judgesNewCalls: true,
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
