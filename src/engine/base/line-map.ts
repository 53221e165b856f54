/** Converts between offsets and 1-based lines. */
export class LineMap {
  readonly #starts: ArrayLike<number>;

  /** From a text, or from the `starts` of another map. */
  constructor(source: string | ArrayLike<number>) {
    this.#starts = typeof source === "string" ? lineStartsOf(source) : source;
  }

  get starts(): ArrayLike<number> {
    return this.#starts;
  }

  get count(): number {
    return this.#starts.length;
  }

  /** The offset at which `line` begins, or nothing past the last line. */
  startOf(line: number): number | undefined {
    return this.#starts[line - 1];
  }

  /** 1-based, in UTF-16 units. */
  columnAt(offset: number, line = this.lineAt(offset)): number {
    return offset - (this.#starts[line - 1] as number) + 1;
  }

  lineAt(offset: number): number {
    let [low, high] = [0, this.#starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

export interface FileLine {
  file: string;
  line: number;
}
