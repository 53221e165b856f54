export const isDeclarationFile = (path: string): boolean => /\.d\.[cm]?ts$/i.test(path);

export const isJavaScriptFile = (path: string): boolean => /\.[cm]?jsx?$/i.test(path);

const MIN_BUNDLE_BYTES = 20_000;
const MINIFIED_LINE_BYTES = 1000;
const NEWLINE = 10;

export function isMinified(path: string, content: Uint8Array): boolean {
  if (!/\.[cm]?js$/.test(path) || content.length <= MIN_BUNDLE_BYTES) return false;
  let lines = 0;
  for (let at = content.indexOf(NEWLINE); at >= 0; at = content.indexOf(NEWLINE, at + 1)) lines++;
  return lines <= content.length / MINIFIED_LINE_BYTES;
}

export const isComponentFile = (path: string): boolean => /\.(vue|svelte|astro)$/i.test(path);

/** The path to parse a file as. A script without an ending is TypeScript, unless its first line names Node. */
export function withEnding(path: string, text: string): string {
  if (/\.[cm]?[jt]sx?$/i.test(path)) return path;
  return /^#!.*[\s/](node(js)?|zx)\b/.test(text) ? `${path}.js` : `${path}.ts`;
}
