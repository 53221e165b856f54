import type { Framework } from "./api/framework.ts";
import { yamlKeys } from "./api/key-shapes.ts";
import { defines, type RuledFile, uses } from "./api/name-rules.ts";
import { argumentOf, call, declaration, path } from "./api/name-shapes.ts";
import { routes } from "./rails-routes.ts";
import { bareNames, CONTROLLER, conventions, folderOfViews, lentMethods, renders, VIEW } from "./rails-views.ts";

/** What `t(".title")` leaves out: the view, or the controller and its action. */
function scopeOf({ path, symbols }: RuledFile, at: number): string {
  const action = symbols.findLast(({ kind, start, end }) => kind === "method" && start <= at && at < end);
  return (VIEW.exec(path)?.[1] ?? `${folderOfViews(path)}/${action?.name}`).replace(/\/_?/g, ".");
}

export const rails: Framework = {
  name: "Rails",
  languages: ["ruby"],
  packages: ["rails"],
  routes,
  names: [
    defines("template", path(VIEW), {
      as: (name, file) => ({ name, otherNames: [name + (VIEW.exec(file.path)?.[2] ?? ".")] }),
    }),
    uses("template", renders),
    uses("template", conventions, { in: CONTROLLER }),
    uses("template", call("layout"), { in: CONTROLLER, as: (name) => `layouts/${name}` }),
    defines(
      "helper",
      declaration(({ kind }) => kind === "method"),
      {
        in: /(^|\/)app\/helpers\//,
        as: (_, __, { symbol }) => symbol?.name,
      },
    ),
    defines("helper", lentMethods),
    uses("helper", bareNames, { languages: ["erb"], in: VIEW }),

    defines("translation", yamlKeys, {
      languages: ["yaml"],
      in: /(^|\/)config\/locales\/(.*[/.])?en(\/.*)?\.ya?ml$/,
      as: (name) => name.startsWith("en.") && name.slice("en.".length),
    }),
    uses("translation", call("t t! translate", { on: /^(I18n|helpers)?$/ }), {
      as(name, file, { at, call }) {
        const has = (option: string) => argumentOf(file, call?.arguments ?? [], option) !== undefined;
        const isOptional = has("default");
        return !has("scope") && { name: name.startsWith(".") ? scopeOf(file, at) + name : name, isOptional };
      },
    }),
  ],
};
