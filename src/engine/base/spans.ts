/** A stretch of a file that is written in another language, such as a `<script>`. */
export interface Region {
  start: number;
  end: number;
}

/** `text` with spaces for all but its line ends. */
export const blank = (text: string): string => text.replace(/[^\r\n]+/g, (line) => " ".repeat(line.length));

/** `text` with all but `region` blanked out, so that a parser reports the host file's offsets and lines. */
export const keepOnly = (text: string, { start, end }: Region): string =>
  blank(text.slice(0, start)) + text.slice(start, end) + blank(text.slice(end));
