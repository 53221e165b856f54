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

/** The position of the first of these spans, which are in order and apart, that ends after `offset`. */
export function firstEndingAfter(spans: readonly Span[], offset: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle] as Span).end <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Which of these spans, which are in order and apart, holds `offset`. */
export function spanAt<Each extends Span>(spans: readonly Each[], offset: number): Each | undefined {
  const span = spans[firstEndingAfter(spans, offset)];
  return span && span.start <= offset ? span : undefined;
}

/** Calls `visit` for each stretch up to `length` with the position of the innermost span around it, or -1 for none. */
export function forEachStretch(
  spans: readonly Span[],
  length: number,
  visit: (owner: number, start: number, end: number) => void,
): void {
  const open = [{ owner: -1, end: length }];
  let at = 0;
  function advance(to: number): void {
    for (let top = open.at(-1); top && at < to; top = open.at(-1)) {
      const end = Math.min(top.end, to);
      if (end > at) visit(top.owner, at, end);
      at = Math.max(at, end);
      if (top.end <= at) open.pop();
    }
  }
  const owned = spans.map(({ start, end }, owner) => ({ start, end, owner }));
  for (const span of owned.sort((a, b) => a.start - b.start || b.end - a.end)) {
    advance(span.start);
    open.push(span);
  }
  advance(length);
}
