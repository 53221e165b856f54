import { HOLE } from "../model/names.ts";
import type { Framework } from "./api/framework.ts";
import { returnedKeys } from "./api/key-shapes.ts";
import { defines, type NameRule, type RuleOptions, uses } from "./api/name-rules.ts";
import { call, everyCall, hasDefault, path } from "./api/name-shapes.ts";
import { routes } from "./laravel-routes.ts";

const VIEW = /(?:^|\/)views\/(.+)\.blade\.php$/;
const COMPONENT_CLASS = /(?:^|\/)View\/Components\/(.+)\.php$/;
const CONFIG = /(?:^|\/)[cC]onfig\/(.+)\.php$/;
const ENGLISH = /(?:^|\/)lang\/en(?:_US)?\/(.+)\.php$/;
const OTHER_LANGUAGE = /(?:^|\/)lang\/(?!en\/|en_US\/|vendor\/)[\w-]+\/(.+)\.php$/;

const facade = (name: string) => new RegExp(`^\\\\?(\\w+\\\\)*${name}$|^${name.toLowerCase()}\\(\\)$`);
const dotted = (name: string) => name.replaceAll("/", ".");
const kebab = (name: string) => name.replace(/(?<=[a-z\d])[A-Z]/g, "-$&").toLowerCase();

/** A key's name begins with its file's. */
const keysIn = (kind: NameRule["kind"], files: RegExp) =>
  defines(kind, returnedKeys, {
    in: files,
    as(key, file, { otherNames }) {
      const prefix = `${files.exec(file.path)?.[1]}.`;
      const named = (name: string) => (kind === "setting" ? dotted(prefix) : prefix) + name;
      return { name: named(key), otherNames: otherNames?.map(named) };
    },
  });

/** Laravel merges its own settings into the project's. */
const STOCK =
  /^(auth|broadcasting|cache|cors|database|filesystems|hashing|logging|mail|queue|session|view)\b|^app\.(name|env|debug|(asset_|frontend_)?url|timezone|\w*locale|cipher|key|previous_keys|maintenance|providers|aliases)\b/;
const orDefault: typeof hasDefault = (name, ...rest) =>
  STOCK.test(name) ? { name, isOptional: true } : hasDefault(name, ...rest);

const view = (shape: NameRule["shape"], options?: RuleOptions) => uses("template", shape, { as: dotted, ...options });

export const laravel: Framework = {
  name: "Laravel",
  languages: ["php"],
  packages: ["laravel/framework"],
  routes,
  names: [
    defines("template", path(VIEW), { as: dotted }),
    defines("template", path(COMPONENT_CLASS), { as: (name) => `<${kebab(dotted(name))}` }),
    view(call("view @extends @include @component @each @includeFirst")),
    view(call("@includeIf"), { isOptional: true }),
    view(call("@includeWhen @includeUnless", { argument: 1 })),
    view(call("@each", { argument: 3 })),
    view(call("view markdown assertViewIs", { on: /^(?!\\?(\w+\\)*Route$)./ })),
    view(call("view", { on: facade("Route"), argument: 1 })),
    view(call("make first", { on: facade("View") }), { cue: /\bView::|\bview\(\)/ }),
    view(call("exists composer creator", { on: facade("View") }), { cue: /\bView::|\bview\(\)/, isOptional: true }),
    view(call("Content", { argument: ["view", "markdown", "html", "text"] })),
    view(
      everyCall(({ name }) => /^<x[-:]/.test(name) && name.slice("<x-".length)),
      {
        languages: ["blade"],
        as: (tag) => ({
          name: `<${tag}`,
          otherNames: ["", ".index", `.${tag.split(".").at(-1)}`].map((inner) => `components.${tag}${inner}`),
        }),
      },
    ),

    defines("setting", path(CONFIG), { as: dotted }),
    keysIn("setting", CONFIG),
    uses("setting", call("config"), { as: orDefault }),
    uses("setting", call("get string integer float boolean array", { on: facade("Config") }), {
      cue: /\bConfig::|\bconfig\(\)/,
      as: orDefault,
    }),
    uses("setting", call("has set", { on: facade("Config") }), { cue: /\bConfig::|\bconfig\(\)/, isOptional: true }),

    defines("translation", path(ENGLISH)),
    keysIn("translation", ENGLISH),
    // A text is defined where English has it. Without English, a use leads to the files that may hold it.
    defines("translation", path(OTHER_LANGUAGE), { as: (name) => `${name}.${HOLE}` }),
    uses("translation", call("__ trans trans_choice @lang @choice")),
    uses("translation", call("get choice", { on: facade("Lang") }), { cue: /\bLang::/ }),
  ],
};
