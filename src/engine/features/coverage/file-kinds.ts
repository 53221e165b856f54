import { posix } from "node:path";
import { words } from "../../base/words.ts";
import { groupOf, languageOf } from "../../languages/registry.ts";
import type { Project } from "../../model/project.ts";

/** What a file outside the graph may be. An unknown kind counts as `code`, so that it is searched. */
export type FileKind = "code" | "settings" | "inert";

/** Prose, data, translations, styles, media and archives: nothing in them calls code. */
const INERT_ENDINGS = words(`
  md markdown rst adoc asciidoc txt text rtf tex bib org rdoc pod man 1 3 pdf doc docx odt ppt pptx xls xlsx
  json jsonc csv tsv jsonl ndjson log har eml snap golden out stdout stderr expected diff patch lock lockb sum mod map
  po pot mo xlf xliff xmb xtb arb strings stringsdict xcstrings
  css scss sass less styl svg png jpg jpeg gif webp avif ico icns bmp tif tiff psd mp3 mp4 mov wav ogg webm
  ttf otf woff woff2 eot zip gz tgz bz2 xz zst tar 7z jar war whl class pyc o a so dylib dll exe wasm bin dat db sqlite
  parquet npy npz pkl pt onnx safetensors
`);
const INERT_NAMES =
  /^(licen[cs]e|copying|notice|readme|changelog|changes|history|news|authors|contributors|codeowners|owners|version|pkg-info|metadata)([-_][\w-]*)?$|^[\w-]+-licen[cs]e$|^\.(\w*ignore|git\w+|editorconfig|mailmap|keep)$/i;
/** These are never opened, so that no answer depends on what they hold. */
const SECRET_NAMES =
  /^\.env|\.(env|pem|key|crt|cer|p12|pfx|jks|keystore|tfvars|tfstate)$|^id_(rsa|dsa|ecdsa|ed25519)|^\.(npmrc|netrc|pypirc|htpasswd)$|^(secrets?|credentials)(\.(ya?ml|toml|ini))?$/i;
const SETTINGS_ENDINGS = words("yml yaml toml ini cfg conf properties xml plist json5");

/** Of a file in no indexed language: `.ejs`, or the whole name of one such as `Makefile`. */
export function endingOf(path: string): string {
  const { ext, base } = posix.parse(path);
  return ext.toLowerCase() || base;
}

export function kindOf(path: string): FileKind {
  const [name, ending] = [posix.basename(path), posix.extname(path).slice(1).toLowerCase()];
  if (INERT_ENDINGS.has(ending) || INERT_NAMES.test(name) || SECRET_NAMES.test(name)) return "inert";
  return SETTINGS_ENDINGS.has(ending) || /^\.\w+rc$/.test(name) ? "settings" : "code";
}

/** The link group of a source, also of one that was skipped. */
export function groupOfFile(project: Project, path: string): string | undefined {
  const language = project.files.get(path)?.language ?? languageOf(path)?.name;
  return language && groupOf(language);
}

export const isNeverOpened = (path: string): boolean => SECRET_NAMES.test(posix.basename(path));

/** Names code although it counts as data: a manifest, or a function's or an extension's settings. */
const NAMING_DATA = /(?<![.-]lock|shrinkwrap)\.jsonc?$|(^|\/)(META-INF\/|go\.mod$)/;

export const mayNameCode = (path: string): boolean => kindOf(path) !== "inert" || NAMING_DATA.test(path);
