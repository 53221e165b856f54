/** Controls, and the marks that reorder text, could redraw a terminal or disguise what it shows. */
const UNPRINTABLE = /(?![\n\t]|\r\n)[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

/** Spells them out as JSON does, so JSON keeps its value. Tabs and line ends stay. */
export const escapeControls = (text: string): string =>
  text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
