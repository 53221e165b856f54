/** Flask's configuration: `BERTHS = 40` in config.py, and `current_app.config["BERTHS"]`, which is named `config.BERTHS` */
import { words } from "../base/words.ts";
import { isTestPath } from "../languages/test-code.ts";
import type { Framework } from "./api/framework.ts";
import { defines, type Found, type RuledFile, type Shape, uses } from "./api/name-rules.ts";
import { call, declaration, eachCall, member } from "./api/name-shapes.ts";

const MODULES = /(^|[/_])(config|settings|defaults)(_\w+|\/\w+)?\.py$/;
const APPS = "app current_app self.app flask.current_app application";
const CONFIG = new RegExp(`^(${APPS.replaceAll(" ", "|")})\\.config$`);
const CUE = /(app|application)\.config\b/;
/** Flask has a value for these. */
const HAS_DEFAULT = words(`
  DEBUG TESTING SECRET_KEY SECRET_KEY_FALLBACKS SERVER_NAME APPLICATION_ROOT PREFERRED_URL_SCHEME MAX_CONTENT_LENGTH
  PERMANENT_SESSION_LIFETIME PROPAGATE_EXCEPTIONS SEND_FILE_MAX_AGE_DEFAULT TEMPLATES_AUTO_RELOAD TRUSTED_HOSTS USE_X_SENDFILE
`);

const keyOf = (name: string) => /^[A-Z][A-Z\d_]*$/.test(name) && `config.${name}`;

function asRead(written: string) {
  const name = keyOf(written);
  return name && { name, isOptional: HAS_DEFAULT.has(written) || written.startsWith("SESSION_") };
}

/** What a test sets, it only overrides. */
function asSet(written: string, { path }: RuledFile, { at, symbol }: Found) {
  const name = !isTestPath(path) && keyOf(written);
  const declares = { name: written, kind: "key" as const, start: at, end: at + written.length };
  return name && (symbol ? name : { name, declares });
}

const items = member(APPS.replace(/\S+/g, "$&.config"));
const isSet = ({ text, path }: RuledFile, { at, name }: Found) =>
  !isTestPath(path) && /^["']\s*\]\s*=[^=]/.test(text.slice(at + name.length + 1, at + name.length + 12));
const itemsThat = (areSet: boolean): Shape => ({
  cue: items.cue,
  find: (file) => items.find(file).filter((found) => isSet(file, found) === areSet),
});

/** `app.config.from_mapping(BERTHS=40)` */
const keywords = eachCall("from_mapping update", CONFIG, (found) =>
  found.arguments.map(({ name = "", start }) => ({ name, at: start })),
);

export const flaskConfig: Framework = {
  name: "Flask's configuration",
  languages: ["python"],
  names: [
    defines("setting", declaration(), {
      in: MODULES,
      as: (_, file, found) => !file.text.includes("django") && asSet(found.symbol?.name ?? "", file, found),
    }),
    defines("setting", itemsThat(true), { as: asSet }),
    defines("setting", keywords, { cue: CUE, as: asSet }),
    defines("setting", call("setdefault", { on: CONFIG }), { cue: CUE, as: asSet }),
    uses("setting", itemsThat(false), { as: asRead }),
    uses("setting", call("get", { on: CONFIG }), { cue: CUE, isOptional: true, as: (name) => keyOf(name) }),
    uses("setting", member("config"), { languages: ["html", "jinja"], as: asRead }),
  ],
};
