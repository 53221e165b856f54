/** A stretch of a text, in UTF-16 offsets. `end` is the first offset after it. */
export interface Span {
  start: number;
  end: number;
}

/** `text` with spaces for all but its line ends. */
export const blank = (text: string): string => text.replace(/[^\r\n]+/g, (line) => " ".repeat(line.length));

/** `text` with all but one span blanked out, so that a parser reports the host file's offsets and lines. */
export const keepOnly = (text: string, { start, end }: Span): string =>
  blank(text.slice(0, start)) + text.slice(start, end) + blank(text.slice(end));

export const encloses = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;
