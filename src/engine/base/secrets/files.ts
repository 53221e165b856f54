/** What a file's path says about the secrets that it may hold, and how they would be written. */
import { words } from "../words.ts";

/**
 * In `code` only a string literal can be a secret, and in `settings` a bare value too. `prose` quotes both. A `store`
 * exists to hold secrets. The keys of `translations` name what the screen shows.
 */
export type TextKind = "code" | "settings" | "prose" | "store" | "translations";

const SETTINGS_ENDINGS = words(`
  yml yaml toml json jsonc json5 ini cfg conf cnf config properties xml plist env envrc tfvars tfstate service
  sh bash zsh bat cmd mk dockerfile
`);
const PROSE_ENDINGS = words("md markdown mdx rst adoc txt text log http ipynb");
const SAMPLE = /[._-](example|sample|template|tmpl|dist|defaults?|schema)\b/g;
const STORE_NAME =
  /^\.env($|[._-](?!.*\.[cm]?[jt]s$))|\.(env|pem|key|p8|ppk|tfvars|tfstate)$|^id_(rsa|dsa|ecdsa|ed25519)$|^\.(netrc|pgpass|htpasswd|git-credentials|dev\.vars)$/;
/** Only for a file that is not code: `secrets.py` and `vault.go` handle secrets. */
const NAMED_FOR_SECRETS =
  /(^|\/)(\.?secrets?\/[^/]*$|([^/]*[._-])?(secrets?|credentials?|vault|service[-_]?account[-_]?key)([._-][^/]*)?$)/;
const TRANSLATIONS =
  /(^|\/)(_?locales?|i18n|l10n|langs?|translations?)\/|\.(pot?|xlf|xliff|arb|resx|strings|ftl)$|(^|\/)(messages(_\w+)?\.properties|strings\.xml|(?:[a-z]{2}[-_][A-Z]{2}|en|de|fr|es|pt|it|nl|pl|ru|ja|ko|zh)\.(json|ya?ml))$/;

/** Text from no file, such as a fact or a message, has the empty path. */
export function textKindOf(path: string): TextKind {
  if (path === "") return "prose";
  const written = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  const name = written.replace(SAMPLE, "");
  const isSample = name !== written;
  if (STORE_NAME.test(name)) return isSample ? "settings" : "store";
  if (TRANSLATIONS.test(path)) return "translations";
  const ending = /.\.([^.]+)$/.exec(name)?.[1];
  const isSettings = ending === undefined || SETTINGS_ENDINGS.has(ending) || name.startsWith("dockerfile");
  const isScript = /^(\w*sh|bat|cmd|mk|dockerfile)$/.test(ending ?? "") || /(^|\/)(\.github|bin|scripts?)\//.test(path);
  const mayBeStore = (isSettings || ending === "txt") && !isScript && !isSample;
  if (mayBeStore && NAMED_FOR_SECRETS.test(path.toLowerCase())) return "store";
  if (isSettings) return "settings";
  return PROSE_ENDINGS.has(ending) ? "prose" : "code";
}

export const KUBERNETES_SECRET = /\bkind"?: *["']?Secret["']?(?![\w-])/;

/** Such a file of settings is not indexed at all. */
export function whySecret(path: string, content: Uint8Array): string | undefined {
  const text = Buffer.from(content.buffer, content.byteOffset, content.length).toString("latin1");
  const holdsSecrets =
    textKindOf(path) === "store" ||
    /\bkind"?: *["']?Secret["']?,? *(#.*)?\r?$|-----BEGIN [A-Z ]*PRIVATE KEY/m.test(text);
  return holdsSecrets ? "may hold secrets, so it is kept out of the index" : undefined;
}
