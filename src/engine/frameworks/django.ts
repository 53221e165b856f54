import type { Framework } from "./api/framework.ts";
import { defines, type Shape, uses } from "./api/name-rules.ts";
import { assigned, call, decorator } from "./api/name-shapes.ts";
import { routes } from "./django-routes.ts";

const DJANGO = /^(django|rest_framework)\b/;

const SUFFIXES: Record<string, string> = {
  ListView: "list",
  DetailView: "detail",
  CreateView: "form",
  UpdateView: "form",
  DeleteView: "confirm_delete",
};

/** A generic view that names no template has that of its model. */
const ofModel: Shape = {
  cue: /\b(List|Detail|Create|Update|Delete)View\b/,
  find: ({ path, symbols, syntax, lexed }) =>
    symbols.flatMap((symbol, position) => {
      const bases = syntax.symbols[position]?.bases.map((base) => base.replace(/.*\./, "")) ?? [];
      const suffix = SUFFIXES[bases.at(-1) ?? ""];
      const members = suffix ? symbols.filter(({ parent }) => parent === symbol.id) : [];
      const model = members.find(({ name }) => name === "model");
      if (!model || members.some(({ name }) => name.includes("template_name"))) return [];
      const app = /(\w+)\/views(\.py$|\/)/.exec(path)?.[1];
      const name = `${app}/${lexed.spaced(model).split(" ").at(-1)?.toLowerCase()}_${suffix}.html`;
      // A mixin of the project's may name another.
      return {
        name,
        at: model.start,
        symbol,
        isOptional: bases.slice(0, -1).some((base) => !base.endsWith("RequiredMixin")),
      };
    }),
};

export const django: Framework = {
  name: "Django",
  languages: ["python"],
  packages: ["django"],
  routes,
  names: [
    uses("template", call("render TemplateResponse", { on: /^(shortcuts)?$/, argument: 1 }), { imports: DJANGO }),
    uses("template", call("render_to_string get_template SimpleTemplateResponse", { on: /^(loader)?$/ })),
    uses("template", call("select_template", { on: /^(loader)?$/ }), { isOptional: true }),
    uses("template", call("assertTemplateUsed", { on: /^self$/, argument: 1 })),
    uses("template", assigned(/template(_name)?/)),
    uses("template", ofModel, { imports: DJANGO }),
    uses("template", decorator("inclusion_tag"), { imports: DJANGO }),
    defines("helper", decorator("filter", { argument: [0, "name"], orOwnName: true }), {
      in: /(^|\/)templatetags\//,
      as: (name) => `|${name}`,
    }),
    defines(
      "helper",
      decorator("tag simple_tag simple_block_tag inclusion_tag", { argument: "name", orOwnName: true }),
      {
        in: /(^|\/)templatetags\//,
      },
    ),
  ],
};
