/** The guard's few lines: what is broken and where, with the call that lists what does not fit. */

import { escapeControls } from "../../../workspace/escape-controls.ts";
import { saveAnswer } from "../../../workspace/saved-answers.ts";
import type { FileLine } from "../../base/line-map.ts";
import { masked } from "../../base/secrets/mask.ts";
import type { Break } from "../../features/review/break.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import { counted, someOf } from "../shared/format.ts";

/** With the line end that joins it to a tool's result, it stays within 700. */
const NOTE_CHARS = 690;
const MAX_SENTENCE_CHARS = 260;
const MAX_PLACES = 40;
const LEAST_PLACES = 2;

/** A name from the repository can start no line of its own, and redraw no terminal. */
export const oneLine = (text: string): string =>
  escapeControls(text).replace(/[\r\n\u2028\u2029]/g, (end) => `\\u${end.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** A path that could be read as a sentence or as markup is quoted. */
const pathOf = (path: string): string => (/[\s<"]/.test(path) ? JSON.stringify(path).replaceAll("</", "<\\/") : path);

export const placeOf = ({ file, line }: FileLine): string => oneLine(`${pathOf(file)}:${line}`);

export const sentenceOf = ({ symbol, message }: Break): string =>
  oneLine(masked(`${symbol.kind === "file" ? pathOf(symbol.id) : qualifiedName(symbol)} ${message}`));

const cut = (text: string, chars: number): string =>
  text.length > chars ? `${text.slice(0, chars - 1).toWellFormed()}…` : text;

/** `lead` opens the note, and `callFor` words the call that retrieves a stored answer. */
export function noteOf(root: string, breaks: Break[], lead: string, callFor: (handle: string) => string): string {
  const rows = breaks.map((found) => ({ sentence: sentenceOf(found), sites: found.sites }));
  const whole = rows.map(({ sentence, sites }) => `${sentence}: ${sites.map(placeOf).join(", ")}.`).join("\n");
  if (`${lead} ${whole}`.length <= NOTE_CHARS) return `${lead} ${whole}`;

  const total = `${counted(breaks.length, "break")} in ${counted(breaks.flatMap(({ sites }) => sites).length, "place")}`;
  const end = `\nIn all, ${total}. ${pointerTo(root, whole, callFor)}`;
  const room = NOTE_CHARS - end.length;
  const shortRows = rows.slice(0, MAX_PLACES).map(({ sentence, sites }) => {
    const places = filesFirst(sites).map(placeOf);
    return (count: number) => `${cut(sentence, MAX_SENTENCE_CHARS)}: ${someOf(places, count)}.`;
  });
  const textOf = (shown: number, places: number) =>
    `${lead} ${shortRows
      .slice(0, shown)
      .map((row) => row(places))
      .join("\n")}`;
  let shown = shortRows.length;
  while (shown > 1 && textOf(shown, LEAST_PLACES).length > room) shown--;
  let places = MAX_PLACES;
  while (places > 1 && textOf(shown, places).length > room) places--;
  return cut(textOf(shown, places), room) + end;
}

/** One place in each file comes before any second one. */
function filesFirst(sites: FileLine[]): FileLine[] {
  const groups = [...Map.groupBy(sites, ({ file }) => file).values()];
  return [...groups.flatMap((group) => group.slice(0, 1)), ...groups.flatMap((group) => group.slice(1))];
}

function pointerTo(root: string, whole: string, callFor: (handle: string) => string): string {
  try {
    return `The whole list: ${callFor(saveAnswer(root, whole).handle)}`;
  } catch {
    return "The whole list: pi-tracedecay check";
  }
}
