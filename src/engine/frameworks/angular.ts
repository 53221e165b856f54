import { posix } from "node:path";
import type { Framework } from "./api/framework.ts";
import { defines, type Shape, uses } from "./api/name-rules.ts";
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
    uses(
      "helper",
      everyCall(({ form, name }) => form === "element" && name.includes("-") && `<${name}`),
      TEMPLATE,
    ),
    uses(
      "helper",
      {
        // A directive's selector has a prefix, so its name has a capital.
        find: (file) =>
          file
            .calls()
            .flatMap((call) => (call.form === "element" ? call.arguments : []))
            .flatMap(({ name = "", start }) =>
              /[A-Z]/.test(name) ? { name: `[${name.replace(/^\W+|\W+$/g, "")}]`, at: start } : [],
            ),
      },
      TEMPLATE,
    ),
    uses("member", members, TEMPLATE),
  ],
};
