/** Finds the secrets that their own form gives away, under any key and in any text. */
import type { Span } from "../spans.ts";
import { looksRandom, standsForAnother } from "./judge.ts";

/** The tokens whose issuers give them a prefix. */
const TOKEN = new RegExp(
  String.raw`\b(?:${[
    "(?:AKIA|ASIA|AGPA|AIDA|AROA)[A-Z0-9]{16}\\b",
    "(?:gh[pousr]|npm|hf|gsk|ntn|lin_api|shp(?:at|ca|pa|ss)|whsec|[sr]k_(?:live|test)|vc[piark]|cf(?:k|ut|at))_[A-Za-z0-9]{20,}",
    "(?:github_pat_|gl(?:pat|rt|dt)-|gl(?:c|sa)_|sk-|pypi-|dckr_pat_|figd_|tskey-|ops_ey|dop_v1_|hv[sbr]\\.|AIza|GOCSPX-)[\\w+=-]{20,}",
    "dapi[0-9a-f]{32}",
    "(?:xox[abeoprs]|xapp)-\\d[\\w-]{8,}",
    "SG\\.[\\w-]{16,}\\.[\\w-]{16,}",
    "eyJ[\\w-]{8,2000}\\.eyJ[\\w-]{8,}\\.[\\w-]{8,}",
  ].join("|")})`,
  "g",
);
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\\[rn]|\s)*((?:[^-]|-(?!----)){32,16000})(?=-----END|$)/dg;
const PASSWORD_IN_URL = /:\/\/[^\s:/@"'`]{0,200}:([^\s/"'`]{1,200})@(?=[\w[${])|:([^\s/"'`:]{1,200})@(?:tcp|unix)\(/dg;
const AUTHORIZATION = /(?:Bearer|Basic) ([\w+/=.-]{16,})|hooks\.slack\.com\/services\/([\w/]+)/dg;
const SQL_LOGIN = /IDENTIFIED BY '([^'\n]+)'/dg;
const COMMAND_LOGIN =
  /\bcurl\b[^\n|;]{0,300}? (?:-u ?|--user )["']?[^\s:"']{1,100}:([^\s"'`]+)|\b(?:mysql|mariadb)[\w-]{0,10} (?:[^\n|;&]{0,300}? )?-p["']?([^\s"'`]+)|\b(?:redis-cli (?:[^\n|;&]{0,300}? )?-a|sshpass -p) ["']?([^\s"'`]+)/dg;
/** What documentation writes in a URL. */
const SAMPLE_PASSWORD = /^(pass(word|wd)?|pwd?|secret|token)$/i;
/** Code that only looks for the first line of a key has none after it. */
const KEY_BODY = /^(?:[\s"'`+,.]|\\[rn]){0,200}(?:[A-Za-z0-9+/]{24}|Proc-Type|Version|Comment)/;

/** These are certain. */
export function issuedSecrets(text: string): Span[] {
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => /[A-Z]|\d.*\d/.test(token.slice(3)));
  return [
    ...tokens.map(({ 0: token, index }) => ({ start: index, end: index + token.length })),
    ...valuesOf(PRIVATE_KEY, text, (body) => KEY_BODY.test(body)),
  ];
}

export const loginSecrets = (text: string): Span[] => [
  ...[PASSWORD_IN_URL, COMMAND_LOGIN].flatMap((form) =>
    valuesOf(form, text, (value) => !standsForAnother(value) && !SAMPLE_PASSWORD.test(value)),
  ),
  ...valuesOf(AUTHORIZATION, text, (value) => looksRandom(value) || /^[A-Za-z0-9+/]+=+$|^T\w+\/B\w+\//.test(value)),
  ...valuesOf(SQL_LOGIN, text, (value) => !standsForAnother(value)),
];

/** Where the last group that matched lies, in each match whose value passes. */
export function valuesOf(form: RegExp, text: string, isSecret: (value: string) => boolean): Span[] {
  return [...text.matchAll(form)].flatMap(({ indices }) => {
    const [start, end] = indices?.findLast(Boolean) ?? [0, 0];
    return isSecret(text.slice(start, end)) ? { start, end } : [];
  });
}
