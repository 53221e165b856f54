/**
 * Finds the secrets that a key gives away:
 *
 *     DB_PASS: value        password = "value"        "Server=db;Pwd=value"        <password>value</password>
 */
import type { Span } from "../spans.ts";
import type { TextKind } from "./files.ts";
import { isSecret, type Naming, namingOf } from "./judge.ts";

const KEY_END = /(?:pass|pw|secret|token|key|credential|auth|salt)[\w-]{0,60}/gi;
const KEY_START = /(?<=([\w-]{0,60}))/y;
/** How much of its line is read before a key. */
const MAX_LEAD = 160;
/** A longer value is not read again for the keys inside it, which would take quadratic time. */
const MAX_REREAD = 200;

const SEPARATOR = new RegExp(
  [
    String.raw`(?<pair>["']?,?\s{1,80}"?value"?[ \t]*[:=][ \t]*)`,
    String.raw`(?<typed>(?:\??: ?[\w&'.<>?| ]{1,30}?| string|\[\d*\]) = (?=["'\`]))`,
    "(?<compared> ?[!=]==? ?| is (?:now )?)",
    String.raw`(?<assigned>\\?["']?\]?[ \t]*(?:=>|[:?]=|:(?!:)|=)[ \t]*(?:\r?\n[ \t]*(?=["'][^\n:]*(?:\n|$)))?)`,
    String.raw`(?<fallback>["']?[\])]? (?:\|\||\?\?|or) |["'],\s{0,80}|\()`,
    "(?<element>>)",
    String.raw`(?<spaced>[ \t]+)`,
  ].join("|"),
  "y",
);

/** Each has the value as its last group that matched. */
const QUOTED =
  /[@bru]?(?:"""([\s\S]{0,8000}?)"""|'''([\s\S]{0,8000}?)'''|"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.|'')*)'|`([^`\n]*)`|\\"([^"\\\n]*)\\")/dy;
const BLOCK = /[|>][-+]?\r?\n( +)(.*(?:\r?\n\1.*)*)/dy;
const REST_OF_LINE = /(?:&\w+ +)?([^\s{[#&](?:\S|[ \t]+(?=[^\s#]))*)/dy;
const WORD = /([^\s"'`]+)/dy;
const WITH_DIGIT = /[^\s\d(]{0,60}\d/dy;
const LAST_WORD = /([^\s;]+);?[ \t]*$/dmy;
const INLINE = /([^\s"'`,;&<\\{[][^\s"'`,;&<\\})]*)/dy;
const SENTENCE_WORD = /([^\s"'`]*[^\s"'`.,;:)])/dy;
const IN_CONNECTION = /\{(?![\w.]*\})([^}\n]{1,200})\}|([^\s"'`;<\\][^"'`;<\\\r\n]*)/dy;
const ELEMENT = /([^<\n]{1,500})<\//dy;
const DEFAULT = /-?([^\s}?+][^\s}]{0,500})\}/dy;

const LINE_START = /^\uFEFF?[\s#;-]*(?:export |set |ENV |ARG )?["']?[\w./:@-]*$/;
const COMMENT = /^\s*(?:#|\/[/*]|\*|--)/;
const REMARK = /^\s*(?:#|\/[/*]|\*|--) |\s(?:#|\/\/) |"""/;
/** `${mail.password:value}` */
const IN_PLACEHOLDER = /\$\{[\w.-]*$/;
const CONNECTION =
  /\b(?:driver|server|host|data source|database|uid|user(?: id|name)?|\w*endpoint|accountname)=[^;]*; ?$/i;
/** `host=db user=app password=value` */
const SPACED_CONNECTION = /\b(?:host|user|dbname)=[^\s,]+ $/;
const LIST = /\[[^\]\n]{1,2000}\]|(?:\r?\n[ \t]*- [^\s:]+(?=\r?$))+/my;
/** A query, an option of a command, or the start of a string. */
const IN_STRING = /(?:[\w/]\?|=[^\s&]*&|["'`])$/;
const CONNECTION_GOES_ON = /[^;"'\n]{1,200}; ?(?:server|host|data source|database|uid|user(?: id|name)?)=/iy;

export function namedSecrets(text: string, kind: TextKind): Span[] {
  const found: Span[] = [];
  KEY_END.lastIndex = 0;
  for (let match = KEY_END.exec(text); match; match = KEY_END.exec(text)) {
    SEPARATOR.lastIndex = KEY_END.lastIndex;
    const separator = SEPARATOR.exec(text);
    const start = SEPARATOR.lastIndex;
    // Most mentions in code end here.
    if (!separator || (kind === "code" && !mayGiveValue(text, start, separator[0]))) continue;
    KEY_START.lastIndex = match.index;
    const key = KEY_START.exec(text)?.[1] + match[0];
    const naming = namingOf(key);
    if (!naming) continue;
    const keyStart = KEY_END.lastIndex - key.length;
    const before = text.slice(Math.max(0, keyStart - MAX_LEAD), keyStart);
    const lead = before.slice(before.lastIndexOf("\n") + 1);
    const place = { text, start, kind, key, naming, before, lead, separator };
    for (const value of itemsAt(place) ?? [valueAt(place)]) {
      if (!value) continue;
      const isFound = isSecret({ key, naming, kind, ...value, value: text.slice(value.start, value.end) });
      if (isFound) found.push({ start: value.start, end: value.end });
      if (isFound || value.end - value.start > MAX_REREAD) KEY_END.lastIndex = value.end;
    }
  }
  return found;
}

const mayGiveValue = (code: string, start: number, separator: string): boolean =>
  separator === "=" || separator === ":" || !!read(QUOTED, code, start) || !!read(WITH_DIGIT, code, start);

interface Place {
  text: string;
  /** Where the value would start. */
  start: number;
  kind: TextKind;
  key: string;
  naming: Naming;
  /** The text before the key, and the part of it that is on the key's line. */
  before: string;
  lead: string;
  separator: RegExpExecArray;
}

/** A value, and what its form changes about how it is judged. */
type Value = Span & { kind?: TextKind; naming?: Naming };

/** The items of a list of settings, as under `api_keys`. */
function itemsAt({ text, start, kind, naming, separator }: Place): Value[] | undefined {
  LIST.lastIndex = start;
  const list = kind === "settings" && naming !== "seldom" && separator.groups?.assigned && LIST.exec(text);
  if (!list) return undefined;
  return Array.from(list[0].matchAll(/[^\s"',[\]]+/g), ({ 0: item, index }) => ({
    start: start + index,
    end: start + index + item.length,
    naming: "may",
  }));
}

function valueAt(place: Place): Value | undefined {
  const { text, start, kind, key, naming, before, lead, separator } = place;
  const { pair, compared, fallback, element, spaced } = separator.groups ?? {};
  const isConstant = key === key.toUpperCase();
  const doubted = naming === "sure" ? "may" : naming;
  const quoted = read(QUOTED, text, start, kind === "settings" ? {} : { kind: "code" });
  // One arm of `a ? "password" : "text"`, or the end of the string in `"password=" + value + "&"`.
  if (/\? ["']?$/.test(lead) || (quoted && /^ ?[+,)] |^\+[\w.]+\+$/.test(text.slice(quoted.start, quoted.end))))
    return undefined;
  if (pair) return quoted ?? (kind === "settings" ? read(REST_OF_LINE, text, start) : undefined);
  if (element) return lead.endsWith("<") ? read(ELEMENT, text, start) : undefined;
  if (fallback) {
    // `env("DB_PASS", "value")` and `setPassword("value")`, but no list of names and no `getPassword("prompt")`.
    if (fallback === "(") return /^(set|with)/i.test(key) ? quoted && { ...quoted, naming: doubted } : undefined;
    if (fallback.includes(",") && !/\(\s*["']$/.test(before)) return undefined;
    return quoted && { ...quoted, naming: isConstant ? naming : doubted };
  }
  if (compared) {
    const value = quoted ?? (kind === "prose" ? read(SENTENCE_WORD, text, start) : undefined);
    return value && { ...value, naming: doubted };
  }
  if (spaced) {
    if (isConstant || key.startsWith("--")) return quoted ?? read(WORD, text, start, { naming: doubted });
    const isDirective = kind === "settings" && lead.trim() === "";
    return isDirective ? (quoted ?? read(LAST_WORD, text, start)) : undefined;
  }
  return quoted ?? bareValue(place);
}

function bareValue({ text, start, kind, key, lead, separator: [separator] }: Place): Value | undefined {
  const isTight = separator === "=";
  const asSetting = { kind: "settings" } as const;
  CONNECTION_GOES_ON.lastIndex = start;
  if (isTight && (CONNECTION.test(lead) || CONNECTION_GOES_ON.test(text)))
    return read(IN_CONNECTION, text, start, asSetting);
  if (isTight && (IN_STRING.test(lead) || SPACED_CONNECTION.test(lead) || key.startsWith("--")))
    return read(INLINE, text, start, asSetting);
  const isVariable = isTight && key === key.toUpperCase();
  if (IN_PLACEHOLDER.test(lead) && (kind !== "code" || separator === ":")) return read(DEFAULT, text, start, asSetting);
  if (kind === "code") {
    if (isVariable && COMMENT.test(lead)) return read(SENTENCE_WORD, text, start, asSetting);
    return REMARK.test(lead) ? read(SENTENCE_WORD, text, start, { kind: "prose" }) : undefined;
  }
  if (kind === "prose") return read(SENTENCE_WORD, text, start, isVariable ? asSetting : {});
  if (/^["']/.test(separator) || !LINE_START.test(lead)) {
    const isInSentence = !isTight && !/[{,] ?["']?$/.test(lead);
    return read(INLINE, text, start, isInSentence ? { kind: "prose" } : {});
  }
  if (isTight) return read(WORD, text, start);
  return read(BLOCK, text, start) ?? read(REST_OF_LINE, text, start, /^\s*#/.test(lead) ? { kind: "prose" } : {});
}

function read(form: RegExp, text: string, at: number, judged: Omit<Value, keyof Span> = {}): Value | undefined {
  form.lastIndex = at;
  const range = form.exec(text)?.indices?.findLast(Boolean);
  return range && { start: range[0], end: range[1], ...judged };
}
