import { words } from "../base/words.ts";
import { isTestPath } from "../languages/test-code.ts";
import { HOLE } from "../model/names.ts";
import type { Framework } from "./api/framework.ts";
import { defines, type Shape, uses } from "./api/name-rules.ts";
import { assigned, call, declaration, decorator, member } from "./api/name-shapes.ts";
import { routes } from "./django-routes.ts";

const SETTINGS = /(^|[/_])settings(_\w+|\/\w+)?\.py$/;
const DJANGO = /^(django|rest_framework)\b/;
/** The settings that Django has a value for, of those that applications read. */
const HAS_DEFAULT = words(`
  DEBUG ADMINS MANAGERS ALLOWED_HOSTS INTERNAL_IPS TIME_ZONE USE_TZ USE_I18N LANGUAGE_CODE LANGUAGES LOCALE_PATHS DATABASES
  CACHES STORAGES TEMPLATES MIDDLEWARE INSTALLED_APPS LOGGING APPEND_SLASH FORCE_SCRIPT_NAME SERVER_EMAIL DEFAULT_FROM_EMAIL
  DEFAULT_CHARSET MEDIA_ROOT MEDIA_URL STATIC_ROOT STATIC_URL STATICFILES_DIRS AUTH_USER_MODEL AUTHENTICATION_BACKENDS
  LOGIN_URL LOGIN_REDIRECT_URL LOGOUT_REDIRECT_URL EMAIL_BACKEND EMAIL_HOST EMAIL_PORT EMAIL_HOST_USER EMAIL_HOST_PASSWORD
`);

const isSetting = (name: string) => /^[A-Z][A-Z\d_]*$/.test(name);
const asRead = (name: string) =>
  isSetting(name) && {
    name,
    isOptional: HAS_DEFAULT.has(name) || /^(SESSION|CSRF|LANGUAGE)_COOKIE_|^SECURE_/.test(name),
  };

/** A module of settings also has what it imports, and with `*` from outside the settings that may be anything. */
const imported: Shape = {
  find: ({ path, syntax }) =>
    syntax.imports.flatMap(({ from, names }) =>
      from.includes("settings") || (from.startsWith(".") && path.includes("settings/"))
        ? []
        : names.flatMap(({ local, at }) =>
            local === "*" ? { name: HOLE, at } : isSetting(local) ? { name: local, at } : [],
          ),
    ),
};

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
    defines("setting", declaration(), {
      in: SETTINGS,
      as: (name, { path }) => isSetting(name) && !isTestPath(path) && name,
    }),
    defines("setting", imported, { in: SETTINGS, as: (name, { path }) => !isTestPath(path) && name }),
    uses("setting", member("settings"), { imports: /^django\.conf\.settings$/, as: asRead }),
    uses("setting", call("getattr hasattr", { argument: 1 }), {
      cue: /attr\(\s*settings\b/,
      as: (name, { lexed }, { call }) => call?.arguments[0] && lexed.textOf(call.arguments[0]) === "settings" && name,
      isOptional: true,
    }),

    uses("template", call("render TemplateResponse", { on: /^(shortcuts)?$/, argument: 1 }), { imports: DJANGO }),
    uses("template", call("render_to_string get_template SimpleTemplateResponse", { on: /^(loader)?$/ })),
    uses("template", call("select_template", { on: /^(loader)?$/ }), { isOptional: true }),
    uses("template", call("assertTemplateUsed", { on: /^self$/, argument: 1 })),
    uses("template", assigned(/\w*template(_name)?/)),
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
