/**
 * Finds the secrets that a key gives away:
 *
 *     DB_PASS: value        password = "value"        "Server=db;Pwd=value"        <password>value</password>
 */
import type { Span } from "../spans.ts";
import type { TextKind } from "./files.ts";
import { isSecret, type Naming, namingOf } from "./judge.ts";

const KEY_END = /(?:pass|pw|secret|token|key|credential|auth|salt)[\w-]{0,60}/gi;
const KEY_START = /[\w-]*$/;
/** How much of its line is read before a key. */
const MAX_LEAD = 160;

const SEPARATOR = new RegExp(
  [
    String.raw`(?<pair>["']?,?\s{1,80}"?value"?[ \t]*[:=][ \t]*)`,
    String.raw`(?<typed>(?:\??: ?[\w&'.<>?| ]{1,30}?| string|\[\d*\]) = (?=["'\`]))`,
    "(?<compared> ?[!=]==? ?| is (?:now )?)",
    String.raw`(?<assigned>\\?["']?\]?[ \t]*(?:=>|[:?]=|:(?!:)|=)[ \t]*(?:\r?\n[ \t]*(?=["'][^\n:]*\n))?)`,
    String.raw`(?<fallback>["']?[\])]? (?:\|\||\?\?|or) |["'], ?)`,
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
const LAST_WORD = /([^\s;]+);?[ \t]*$/dmy;
const INLINE = /([^\s"'`,;&<\\{[][^\s"'`,;&<\\})]*)/dy;
const SENTENCE_WORD = /([^\s"'`]*[^\s"'`.,;:)])/dy;
const IN_CONNECTION = /([^\s"'`;<\\][^"'`;<\\\r\n]*)/dy;
const ELEMENT = /([^<\n]+)<\//dy;
const DEFAULT = /-?([^\s}?+][^\s}]*)\}/dy;

const LINE_START = /^\uFEFF?[\s#;-]*(?:export |set |ENV |ARG )?["']?[\w./:@-]*$/;
const COMMENT = /^\s*(?:#|\/[/*]|\*|--)/;
const CONNECTION = /\b(?:server|host|data source|database|uid|user(?: id|name)?|\w*endpoint|accountname)=[^;]*; ?$/i;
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
    if (!separator || (kind === "code" && separator[0] !== "=" && !read(QUOTED, text, start))) continue;
    const before = text.slice(Math.max(0, match.index - MAX_LEAD), match.index);
    const line = before.slice(before.lastIndexOf("\n") + 1);
    const key = KEY_START.exec(line)?.[0] + match[0];
    const naming = namingOf(key);
    if (!naming) continue;
    const lead = line.slice(0, line.length + match[0].length - key.length);
    const value = valueAt({ text, start, kind, key, naming, lead, separator });
    if (!value || !isSecret({ key, naming, kind, ...value, value: text.slice(value.start, value.end) })) continue;
    found.push({ start: value.start, end: value.end });
    KEY_END.lastIndex = value.end;
  }
  return found;
}

interface Place {
  text: string;
  /** Where the value would start. */
  start: number;
  kind: TextKind;
  key: string;
  naming: Naming;
  /** The line before the key. */
  lead: string;
  separator: RegExpExecArray;
}

/** A value, and what its form changes about how it is judged. */
type Value = Span & { kind?: TextKind; naming?: Naming };

function valueAt(place: Place): Value | undefined {
  const { text, start, kind, key, naming, lead, separator } = place;
  const { pair, compared, fallback, element, spaced } = separator.groups ?? {};
  const isConstant = key === key.toUpperCase();
  const doubted = naming === "sure" ? "may" : naming;
  const quoted = read(QUOTED, text, start, kind === "settings" ? {} : { kind: "code" });
  // One arm of `a ? "password" : "text"`, or the end of the string in `"password=" + value + "&"`.
  if (/\? ["']?$/.test(lead) || (quoted && /^ ?[+,)] |^\+[\w.]+\+$/.test(text.slice(quoted.start, quoted.end))))
    return undefined;
  if (pair) return quoted ?? (kind === "settings" ? read(REST_OF_LINE, text, start) : undefined);
  if (element) return lead.endsWith("<") ? read(ELEMENT, text, start) : undefined;
  if (fallback) return isConstant && (!fallback.includes(",") || /\(["']$/.test(lead)) ? quoted : undefined;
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
  if (isTight && (IN_STRING.test(lead) || key.startsWith("--"))) return read(INLINE, text, start, asSetting);
  const isVariable = isTight && key === key.toUpperCase();
  if (kind === "code")
    return isVariable && COMMENT.test(lead) ? read(SENTENCE_WORD, text, start, asSetting) : undefined;
  if (lead.endsWith("${")) return read(DEFAULT, text, start);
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
