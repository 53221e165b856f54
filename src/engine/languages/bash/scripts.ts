/**
 *     bash "$(dirname "$0")/pack.sh"
 *     sudo ./tools/report.py --all
 */

const WRAPPERS = /^(exec|sudo|env|nohup|nice|command|time|timeout|xargs|uv|poetry|run|npx)$/;
const INTERPRETERS = /(^|\/)((ba|da|k|z)?sh|python[\d.]*|ruby|node|tsx|perl|php|pwsh|Rscript)$/;
/** An option, a variable or a duration. */
const SETTING = /^-|^\w+=|^\d+\w?$/;
/** After these, the next word is code or a module's name. */
const INLINE = /^-(c|m)$/;

/** The position of the word that is the path of the script which a command runs, if there is one. */
export function scriptIn(words: string[]): number | undefined {
  let isInterpreted = false;
  for (const [index, word] of words.entries()) {
    if (isInterpreted && INLINE.test(word)) return undefined;
    if (INTERPRETERS.test(word)) isInterpreted = true;
    else if (!WRAPPERS.test(word) && !SETTING.test(word))
      return isInterpreted || word.includes("/") ? index : undefined;
  }
  return undefined;
}
