/** `new(pickTheme())`: since Go 1.26 `new` also takes a value, where the grammar insists on a type. */

const OPENS_TYPE = /(?:func|struct|interface|chan)\b|<-chan/;
const WHOLE_TYPE = /(?!\d|[\w.]+\[\d)(?:[\w.*[\]]|, ?|(?<=interface|struct)\{\}){1,200}\)/;
const NEW_VALUE = new RegExp(`\\bnew(?=\\((?!\\s*(?:${OPENS_TYPE.source}|${WHOLE_TYPE.source})))`, "g");

/** Makes it an ordinary call. Names are read from the real text. */
export const repair = (text: string): string => text.replace(NEW_VALUE, "_ew");
