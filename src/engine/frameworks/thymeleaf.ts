/** Spring's views, properties and messages. */
import { camelize } from "inflection";
import { encloses, spanAt } from "../base/spans.ts";
import { spellingKey } from "../base/words.ts";
import { HOLE } from "../model/names.ts";
import type { Framework } from "./api/framework.ts";
import { yamlKeys } from "./api/key-shapes.ts";
import { defines, type Found, type Shape, uses } from "./api/name-rules.ts";
import { call, declaration, decorator, everyCall, hasDefault } from "./api/name-shapes.ts";

const SPRING = { imports: /^org\.springframework\b/ };
const HTML = { languages: ["html"] };
const PROPERTIES = /(^|\/)(application|bootstrap)(-[\w-]+)?\.\w+$/;

/** `harbour.maxBerths` and `harbour.max-berths` are one property. */
const relaxed = (name: string) => ({ name, otherNames: [spellingKey(name)] });
const withGetters = (name: string) => ({ name, otherNames: [`get${camelize(name)}`, `is${camelize(name)}`] });
const asView = (name: string) =>
  !name.includes(":") || name.includes("::") ? `${name.replace(/^\/|\s*::.*|\.html$/g, "")}.html` : undefined;

/** The strings that a `@Controller` returns, itself or through a constant. */
const viewNames: Shape = {
  find({ symbols, syntax, lexed }) {
    const marked = (name: string) =>
      symbols.filter((_, at) => syntax.symbols[at]?.decorators.some((one) => one.name === name));
    const controllers = marked("Controller");
    const answeringData = marked("ResponseBody");
    return lexed.strings.flatMap((string) => {
      const isView =
        controllers.some((one) => encloses(one, string)) && !answeringData.some((one) => encloses(one, string));
      const name = isView ? lexed.literalAt(string) : undefined;
      const before = lexed.text.slice(Math.max(0, string.start - 80), string.start);
      const isGiven = /\breturn\s+([^;"]*\?\s*|[^;]*"\s*:\s*)?$|(VIEW|FORM|PAGE|[vV]iew)\w*\s*=\s*$/.test(before);
      const isWhole = !/^\s*[+.]/.test(lexed.text.slice(string.end, string.end + 20));
      return name && isGiven && isWhole ? { name, at: string.start } : [];
    });
  },
};

/** `"${harbour.berths:40}"`, in an annotation. */
const placeholders: Shape = {
  find: ({ syntax, lexed, symbols }) =>
    syntax.symbols.flatMap(({ decorators }, position) =>
      decorators.flatMap(({ start, end }) =>
        [...lexed.textOf({ start, end }).matchAll(/\$\{([\w.-]+)(:?)/g)].flatMap(
          ({ 1: name = "", 2: colon, index }): Found | [] => {
            const at = start + index + "${".length;
            return spanAt(lexed.strings, at)
              ? { name: spellingKey(name), at, symbol: symbols[position], isOptional: colon === ":" }
              : [];
          },
        ),
      ),
    ),
};

export const thymeleaf: Framework = {
  name: "Thymeleaf",
  languages: ["java", "kotlin"],
  names: [
    uses("template", viewNames, { ...SPRING, cue: /@Controller\b/, as: asView }),
    uses("template", call("ModelAndView setViewName", { on: /^/ }), { ...SPRING, as: asView }),
    uses("template", call("name", { on: /\bview\(\)$/ }), { ...SPRING, cue: /\bview\(\)/, as: asView }),
    uses(
      "template",
      everyCall(({ name, arguments: [first] }) => name === "~{" && first?.literal),
      { ...HTML, as: asView },
    ),
    uses(
      "member",
      everyCall(({ name, receiver }) => receiver && name),
      { ...HTML, in: /resources\/templates\//, qualifier: "java", as: withGetters },
    ),

    defines("setting", declaration(), { languages: ["properties"], in: PROPERTIES, as: relaxed }),
    defines("setting", yamlKeys, { languages: ["yaml"], in: PROPERTIES, as: relaxed }),
    uses("setting", placeholders, SPRING),
    uses("setting", call("getProperty getRequiredProperty", { on: /env(ironment)?(\(\))?$/i }), {
      ...SPRING,
      as: (name, ...rest) => hasDefault(spellingKey(name), ...rest),
    }),
    uses("setting", decorator("ConfigurationProperties", { argument: [0, "prefix", "value"] }), {
      ...SPRING,
      as: (prefix) => `${spellingKey(prefix)}.${HOLE}`,
    }),

    defines("translation", declaration(), { languages: ["properties"], in: /(^|\/)messages\.properties$/ }),
    uses(
      "translation",
      everyCall(({ name, arguments: [first] }) => name === "#{" && first?.literal),
      HTML,
    ),
    uses("translation", call("getMessage", { on: /messages?(Source)?$/i }), SPRING),
  ],
};
