/** Translations in JSON, as i18next, vue-i18n, next-intl, react-intl and ngx-translate read them. */
import { oncePerFile } from "./api/data-shapes.ts";
import type { Framework } from "./api/framework.ts";
import { jsonKeys } from "./api/key-shapes.ts";
import { defines, type Found, type RuledFile, uses } from "./api/name-rules.ts";
import { argumentOf, call, everyCall, textOfArgument } from "./api/name-shapes.ts";

/** The other languages follow English, and would each repeat every edge. The group is a namespace. */
const ENGLISH =
  /(?:^|\/)(?:_?locales?|i18n|langs?|languages|translations?|messages)\/(?:.*\/)?en(?:[-_]US)?(?:\/([\w-]+))?\.json$/;
const SCOPES = /^(use|get)Translations?$/;

function defined(key: string, { path }: RuledFile): Partial<Found> {
  const namespace = ENGLISH.exec(path)?.[1];
  const keys = [...new Set([key, key.replace(/_other$/, "")])];
  return { otherNames: [...keys.slice(1), ...(namespace ? keys.map((one) => `${namespace}:${one}`) : [])] };
}

const scopesIn = oncePerFile((file) => file.calls().filter(({ name }) => SCOPES.test(name)));

/** The last `useTranslation("quay")` above a use names its namespace, or the keys around it. */
function used(key: string, file: RuledFile, { at, call }: Found): Partial<Found> {
  const scope = scopesIn(file).findLast((one) => one.at < at);
  const option = (of: typeof call, which: string | number) => of && textOfArgument(file, of, which);
  const namespace = option(call, "options.ns") ?? option(scope, 0) ?? option(scope, "options.namespace");
  const inner = [option(scope, "options.keyPrefix"), key].filter(Boolean).join(".");
  const [name = key, ...otherNames] = namespace ? [`${namespace}:${inner}`, `${namespace}.${inner}`, inner] : [inner];
  const hasDefault = option(call, 1) !== undefined || argumentOf(file, call?.arguments ?? [], "options.defaultValue");
  // A key that is a sentence is shown as it is.
  return { name, otherNames, isOptional: Boolean(hasDefault) || key.includes(" ") };
}

export const i18next: Framework = {
  name: "i18next",
  languages: ["typescript"],
  names: [
    defines("translation", jsonKeys, { languages: ["json"], in: ENGLISH, as: defined }),
    uses("translation", call("t $t $tc $_", { on: /^(this|(.*\.)?\$?i18n(ext)?(\.global)?)?$/ }), {
      cue: /(?<![\w$])(\$?tc?|\$_)\(\s*["'`]/,
      as: used,
    }),
    uses("translation", call("Trans", { argument: "i18nKey" }), { cue: /\bi18nKey=/, as: used }),
    uses("translation", call("FormattedMessage formatMessage", { on: /^(.*intl)?$/, argument: ["id", "options.id"] })),
    uses("translation", call("instant get stream", { on: /translate(Service)?$/ }), { imports: /^@ngx-translate\// }),
    uses(
      "translation",
      everyCall(({ name, arguments: [key] }) => /^\|(translate|transloco)$/.test(name) && key?.literal),
      {
        languages: ["html"],
      },
    ),
  ],
};
