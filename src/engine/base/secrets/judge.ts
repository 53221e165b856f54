/** Whether a value is a secret, by its key and by how it looks. */
import { words } from "../words.ts";
import type { TextKind } from "./files.ts";

/** `DB_PASS` is sure to name a secret. `reset_token` may, and `cache_key` seldom does. */
export type Naming = "sure" | "may" | "seldom";

const SECRET_WORD =
  /(pass(word|wd|phrase|code)|secret|(api|access|secret|private)key|(auth|access|api)token)$|^((db|require|store|key|smtp|admin|root)?(pass|pwd)|pw|token|credentials?|masterauth)$/;
const KEY_KINDS = words(`
  api access private secret signing encryption app master license account auth client admin hmac jwt subscription
`);
/** These may follow the word and leave its meaning: `password_prod`, `SECRET_KEY_BASE`. */
const VARIANTS = words(`
  prod production live dev development local stage staging test qa ci old new current previous default admin root
  base value plain raw hex b64 base64 key
`);
/** With one of these after the word, the setting is about a secret: `password_min_length`. */
const PROPERTIES = words(`
  length len min max size count limit type kind name names id file path dir url uri endpoint header field param label
  title text message msg hint placeholder prompt error policy pattern regex format algorithm algo hasher encoder method
  mode ttl timeout expiry expires expiration lifetime age prefix env var ref version provider class column icon
  rate route procedure event
`);
/** With one of these before it, the key is an action, a switch or a label: `forgot_password`. */
const ACTIONS = words(`
  forgot forgotten reset change update show hide enter confirm invalid wrong missing is has use require allow enable
  min max existing label error get set next page
`);

export function namingOf(key: string): Naming | undefined {
  const parts = (key.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((part) => part.toLowerCase());
  const isSecretWord = (part: string, at: number) =>
    SECRET_WORD.test(part) || (part === "key" && KEY_KINDS.has(parts[at - 1] ?? ""));
  const at = parts.findLastIndex(isSecretWord);
  if (at < 0 && /(password|secret|token|(api|access)[_-]?key)s$/i.test(key)) return "may";
  if (at < 0) return /^(key|auth|salt)$/.test(parts.at(-1) ?? "") && !/pub/i.test(key) ? "seldom" : undefined;
  const after = parts.slice(at + 1);
  if (after.some((part) => PROPERTIES.has(part))) return undefined;
  const isPlain = after.every((part) => VARIANTS.has(part)) && !parts.slice(0, at).some((part) => ACTIONS.has(part));
  return isPlain ? "sure" : "may";
}

const PLAIN_WORDS = words(`
  true false yes no on off null nil none undefined empty required optional nullable hashed encrypted hidden string str
  text number boolean object read write inherit include omit same-origin bearer basic auto masked redacted
`);
/** A variable, a template's hole, a call or a YAML tag: the secret is kept elsewhere. */
const REFERENCE =
  /^\$([A-Z_\d]+|[a-z_]+|[a-z]+[A-Z][A-Za-z]+)$|\$[{(]|#\{|\{\{|<%|\{\$|^\{[\w.]*\}|^\[[a-z_]+\]$|^%[\w(].*%$|^%(\(\w+\))?[sdvq]$|^<.*>$|^@[\w.]+@$|^\\\(|^[A-Za-z_][A-Za-z_.:]*(\(([A-Za-z_"'$].*)?[),]|\[["'].*\]|\()[;,]?$|^![A-Za-z]+( |$)|^\*[a-z_-]+$/;
const PLACEHOLDER = /^([\W_]+|x{3,}|your[-_ ].*|\[masked\].*)$/i;
const PATH_OR_URL = /^[.~]{0,2}(\/[a-z_.][a-z\d_.:-]*)+\/?$|^https?:\/\/[^@]*$/;
const VERSION = /^[~^<>=v ]*\d+\.(\d+|x)(\.(\d+|x))?(-[\w.]+)?$|^(workspace|npm|catalog):/;
/** What a test gives where any password will do, and the prefix that code looks for in a token. */
const SAMPLE = /^(test|example|sample|dummy|fake|wrong|right|short|invalid|[a-z]+[_-])$/;
const MENTION = /pass|pwd|secret|token|key|credential/i;
const MEMBER = /^[A-Za-z_$]+(\.[A-Za-z_$]+\d?)+[;,]?$/;
const ALGORITHM = /^(sha|md5|base\d|utf|aes|argon|pbkdf|bcrypt|[hre]s\d{3}|rsa|ed25519|oauth|x509|u?int\d|float\d)/i;
/** "Your password", "Пароль". */
const LABEL = /^(\p{Lu}|\p{Lo})[\p{Ll}\p{Lo}\p{M}]*([ '’-][\p{L}\p{M},()]+)*[.:!?…]*$/u;
/** `required|min:8` */
const RULE_LIST = /^[a-z_]+(:[\w,]+)?(\|[a-z_]+(:[\w,]+)?)+$|^(min|max):\d+$/;

export const standsForAnother = (value: string): boolean => REFERENCE.test(value) || PLACEHOLDER.test(value);

/** No secret under any key. */
export const isHarmless = (value: string): boolean =>
  PLAIN_WORDS.has(value.toLowerCase()) ||
  standsForAnother(value) ||
  VERSION.test(value) ||
  (MEMBER.test(value) && MENTION.test(value));

const looksMadeUp = (value: string): boolean =>
  /^\S{7,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value) && !ALGORITHM.test(value);

/** A long run of letters and digits that keep changing places, as no name does. */
export const looksRandom = (value: string): boolean =>
  /^[\w+/=:.-]{20,}$/.test(value) && (value.match(/\d[a-z]/gi)?.length ?? 0) >= 3 && !ALGORITHM.test(value);

export interface Setting {
  key: string;
  naming: Naming;
  value: string;
  /** What the value is written as: a string in a settings file is `settings`, and one in prose is `code`. */
  kind: TextKind;
}

export function isSecret({ key, naming, value, kind }: Setting): boolean {
  if (isHarmless(value) || PATH_OR_URL.test(value) || RULE_LIST.test(value)) return false;
  if (kind !== "settings" && MEMBER.test(value)) return false;
  if (naming === "seldom") return looksRandom(value);
  if (naming === "may") return looksMadeUp(value);
  const isConstant = key === key.toUpperCase();
  if (kind === "settings") return !isLabel(value) || (isConstant && !value.includes(" "));
  if (looksMadeUp(value)) return true;
  if (kind === "prose" || SAMPLE.test(value)) return false;
  // Code also has the tokens of lexers, the passes of compilers, and constants that name a field or an event.
  if (LABEL.test(value) || MENTION.test(value) || /^[A-Z_]+$/.test(value) || value.length < 4) return false;
  if (
    /(token|pass|credentials?)$/i.test(key) &&
    !/(db|api|auth|access|refresh|smtp|bot|admin|service|git\w+|slack)_?(token|pass)$/i.test(key)
  )
    return false;
  return isConstant || !/\s|^[a-z]+([_-][a-z]+)+$/.test(value);
}

/** Settings also hold passphrases, so a label must show more than a capital. */
const isLabel = (value: string): boolean =>
  LABEL.test(value) && (MENTION.test(value) || /[^ -~]|[?:]$/.test(value) || value.split(" ").length > 4);
