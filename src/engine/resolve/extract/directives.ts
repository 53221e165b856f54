/** Blanks `#if` and its kin, which a grammar takes only between whole statements. Every branch is then read. */
export const withoutDirectives = (text: string): string =>
  text.replace(/^[ \t]*#[ \t]*(if|elif|elseif|else|endif|error)\b(?:(?!\/\/).)*/gm, (line) => " ".repeat(line.length));
