/** Templates of Jinja and of Django, and how Flask, FastAPI and Jinja itself load them. */
import { spanAt } from "../base/spans.ts";
import type { Framework } from "./api/framework.ts";
import { defines, type RuledFile, type Shape, uses } from "./api/name-rules.ts";
import { call, decorator, everyCall, path } from "./api/name-shapes.ts";

const TEMPLATES = ["html", "jinja"];
const RENDERERS = ["python", "go", "rust", "java", "kotlin", "typescript"];
const IN_FOLDER = /(?:^|\/)(?:templates?|jinja2|views)\/(.+)/;

const isFilterOrTag = ({ lexed }: RuledFile, name: string, at: number) =>
  name.startsWith("|") || /\{%[-+\s]*$/.test(lexed.text.slice(Math.max(0, at - 10), at));

const ENDING = /\.(html?|jinja2?|j2)["'`]/g;

/** Each string that is the name of such a file. */
const fileNames: Shape = {
  find: (file) =>
    [...file.text.matchAll(ENDING)].flatMap(({ index }) => {
      const string = spanAt(file.syntax.strings, index);
      const name = string && file.lexed.literalAt(string);
      return string && name && /^\w[\w./-]*$/.test(name) ? { name, at: string.start } : [];
    }),
};

export const jinja: Framework = {
  name: "Jinja",
  languages: ["python"],
  names: [
    // By its path too, which is how Angular names one.
    defines("template", path(/(.+)/), {
      languages: TEMPLATES,
      as: (file) => ({ name: IN_FOLDER.exec(file)?.[1] ?? file, otherNames: [`/${file}`] }),
    }),
    uses("template", call("extends include import from"), {
      languages: TEMPLATES,
      as: (name, { lexed }, { call }) => ({
        name,
        isOptional: call?.arguments.some((one) => lexed.textOf(one) === "ignore"),
      }),
    }),
    uses("template", call("render_template stream_template", { on: /^(flask)?$/ })),
    uses("template", call("get_template", { on: /env(ironment)?$|templates$/i })),
    uses("template", call("TemplateResponse", { on: /templates$/i, argument: ["name", 0] })),
    uses("template", call("TemplateResponse", { on: /templates$/i, argument: 1 })),
    // For the project's own ways of rendering.
    uses("template", fileNames, { languages: RENDERERS, isPossible: true, isFallback: true }),

    defines("helper", decorator("template_filter app_template_filter", { orOwnName: true }), {
      cue: /template_filter\b/,
      as: (name) => `|${name}`,
    }),
    uses(
      "helper",
      everyCall(({ name, at }, file) => isFilterOrTag(file, name, at) && name),
      { languages: TEMPLATES },
    ),
    uses(
      "member",
      everyCall(({ name, receiver }) => receiver && name),
      {
        languages: TEMPLATES,
        in: IN_FOLDER,
        cue: /\{[{%]/,
        qualifier: "python",
      },
    ),
  ],
};
