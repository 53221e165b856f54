/** The markers that git leaves in a file that it could not merge. */

/** The 1-based line of the first conflict, or 0. */
export function conflictLine(text: string): number {
  const start = text.search(/^<{7}( |\r?$)/m);
  const isClosed = start >= 0 && /^>{7}( |\r?$)/m.test(text.slice(start));
  return isClosed ? text.slice(0, start).split("\n").length : 0;
}

/** The text with the first side of each conflict, which is what it said before the merge. */
export function beforeMerge(text: string): string {
  if (conflictLine(text) === 0) return text;
  let isOtherSide = false;
  const lines = text.split("\n").filter((line) => {
    const marker = /^([<|=>])\1{6}( |\r?$)/.exec(line)?.[1];
    if (marker) isOtherSide = marker === "|" || marker === "=";
    return !marker && !isOtherSide;
  });
  return lines.join("\n");
}
