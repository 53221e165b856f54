import { posix } from "node:path";
import { spanAt } from "../base/spans.ts";
import { extract } from "../languages/html/index.ts";
import { Lexed } from "../syntax/prose.ts";
import { oncePerFile } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import { defines, type NameRule, type Shape, uses } from "./api/name-rules.ts";
import { decorator, everyCall } from "./api/name-shapes.ts";

const CORE = { imports: /^@angular\/core$/ };
const TEMPLATE = { languages: ["html"], in: /(^|\/)src\/(app|lib)\/|\.component\.html$/ };

/** A name that the template does not bind itself, as `let row` and `#field` do, is a member of its component. */
const members: Shape = {
  find(file) {
    const calls = file.calls();
    const written = calls.flatMap((call) => [call.name, ...call.arguments.map(({ name = "" }) => name)]);
    const bound = new Set(written.map((name) => /^(?:let[ -]|#)(.+)/.exec(name)?.[1]));
    return calls.flatMap(({ name, at, form, receiver }) => {
      if (form !== "call" || !/^[\w$]+$/.test(name)) return [];
      if (receiver && file.lexed.textOf(receiver) !== "this") return { name, at, qualifier: "typescript" };
      return receiver || !bound.has(name) ? { name, at } : [];
    });
  },
};

const elements = everyCall(({ form, name }) => form === "element" && name.includes("-") && `<${name}`);

/** A directive's selector has a prefix, so its name has a capital. */
const directives: Shape = {
  find: (file) =>
    file
      .calls()
      .flatMap((call) => (call.form === "element" ? call.arguments : []))
      .flatMap(({ name = "", start }) =>
        /[A-Z]/.test(name) ? { name: `[${name.replace(/^\W+|\W+$/g, "")}]`, at: start } : [],
      ),
};

/** Each `template:` of a file as a file of its own, which starts at `offset`. */
const inlineTemplates = oncePerFile((file) =>
  decorator("Component", { argument: "options.template" })
    .find(file)
    .flatMap(({ at, symbol }) => {
      const string = spanAt(file.lexed.strings, at);
      if (!string) return [];
      const text = file.text.slice(string.start + 1, string.end - 1);
      const { syntax, calls } = extract(file.path, text);
      const template = { path: file.path, text, lexed: new Lexed(text, syntax), symbols: [], syntax, calls };
      return { template, symbol, offset: string.start + 1 };
    }),
);

function inTemplates(kind: NameRule["kind"], shape: Shape): NameRule[] {
  const find: Shape["find"] = (file) =>
    inlineTemplates(file).flatMap(({ template, symbol, offset }) =>
      shape.find(template).map((found) => ({ ...found, at: found.at + offset, symbol })),
    );
  return [uses(kind, shape, TEMPLATE), uses(kind, { find, cue: /\btemplate\s*:/ }, CORE)];
}

export const angular: Framework = {
  name: "Angular",
  languages: ["typescript"],
  names: [
    uses("template", decorator("Component", { argument: "options.templateUrl" }), {
      ...CORE,
      as: (name, { path }) => `/${posix.join(posix.dirname(path), name)}`,
    }),
    defines("helper", decorator("Component Directive", { argument: "options.selector" }), {
      ...CORE,
      as(selector) {
        const [name, ...otherNames] = selector.split(",").map((one) => one.trim().replace(/^[\w-]+$/, "<$&"));
        return { name, otherNames };
      },
    }),
    defines("helper", decorator("Pipe", { argument: "options.name" }), { ...CORE, as: (name) => `|${name}` }),
    ...inTemplates("helper", elements),
    ...inTemplates("helper", directives),
    ...inTemplates("member", members),
  ],
};
