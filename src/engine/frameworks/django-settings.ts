/** Django's settings: `BERTHS = 40` in settings.py, and `settings.BERTHS` */
import { words } from "../base/words.ts";
import { isTestPath } from "../languages/test-code.ts";
import { HOLE } from "../model/names.ts";
import type { Framework } from "./api/framework.ts";
import { defines, type Shape, uses } from "./api/name-rules.ts";
import { call, declaration, member } from "./api/name-shapes.ts";

const SETTINGS = /(^|[/_])settings(_\w+|\/\w+)?\.py$/;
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

export const djangoSettings: Framework = {
  name: "Django's settings",
  languages: ["python"],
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
  ],
};
