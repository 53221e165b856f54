const SECRET_PATH =
  /(^|\/)(\.?secrets?\/[^/]*\.ya?ml$|\.env[^/]*$|([^/]*[._-])?(secrets?|credentials?|vault|service[-_]?account[-_]?key)([._-][^/]*)?$)/i;
/** A Kubernetes secret, or a private key in PEM form. */
const SECRET_CONTENT = /\bkind"?: *["']?Secret["']?,? *(#.*)?\r?$|-----BEGIN [A-Z ]*PRIVATE KEY/m;

/** A file of settings that exists to hold secrets is not indexed at all, so that no excerpt can show it either. */
export function whySecret(path: string, content: Uint8Array): string | undefined {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  const holdsSecrets = SECRET_PATH.test(path) || SECRET_CONTENT.test(bytes.toString("latin1"));
  return holdsSecrets ? "may hold secrets, so it is kept out of the index" : undefined;
}

const KEY = `(?:pass(?:word|wd|phrase)|secret|token|credentials?|(?:api|access|private|secret|signing|encryption)[_.-]?key(?:_base)?)`;
/** A YAML block of text, a TOML one, a quoted string, or a bare value. */
const VALUE = String.raw`[|>][-+]?\r?\n( +).*(?:\r?\n\2.*)*|"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|[^\s{[].*`;
/** Kubernetes writes a variable as `name:` and then `value:`. */
const SECRET_SETTING = new RegExp(String.raw`(${KEY}["']?(?:\r?\n +value)?[ \t]*[:=][ \t]*)(?:${VALUE})`, "gi");
const PASSWORD_IN_URL = /(:\/\/[^\s:/@]*:)[^\s/@]+(?=@)/g;

/** Puts stars for the values of settings such as `db_password` in any other file, keeping every offset. */
export function withoutSecrets(text: string): string {
  const keepLabel = (whole: string, label: string) => label + whole.slice(label.length).replace(/\S/g, "*");
  return text.replace(SECRET_SETTING, keepLabel).replace(PASSWORD_IN_URL, keepLabel);
}
