/** Spaces in place of a text, with its line ends where they were. */
export const blank = (text: string): string => text.replace(/[^\r\n]+/g, (line) => " ".repeat(line.length));
