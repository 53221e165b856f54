/** This module imports nothing and touches no file, so that the map's page can run it too. */

/** One way to understand what was typed for a symbol. */
export interface NodeReading {
  /** As typed, without a leading `./` and with `/`. It may be absolute or lack its first folders. */
  path?: string;
  /** `Session.refresh`, however its parts were joined. */
  name?: string;
  /** 1-based. With a line, the reading means the innermost symbol there. */
  line?: number;
  column?: number;
}

/** `a.ts:12`, `a.ts:12:5`, `a.ts:12-20`, `a.ts#L12` and `a.ts(12,5)` */
const NODE_POSITION = /^(.+?)(?::L?(\d+)(?::(\d+)|-L?\d+)?:?|#L(\d+)(?:-L?\d+)?|\((\d+),\s?(\d+)\))$/;
/** `a.ts#f`, `test_a.py::TestA::test_f` and `a.ts:f` */
const NODE_IN_FILE = /^([^#]+?\.\w+)(?:#|::?)(.+)$|^([^#]+)#(.+)$/;

/**
 * The readings of a `node_id`, the likeliest first. Only a project can tell whether `a.b` is a file or a member, so
 * the caller takes the first reading that finds something.
 */
export function parseNodeId(typed: string): NodeReading[] {
  const text = typed.trim().replace(/^([`'"])(.+)\1$/, "$2");
  const readings: NodeReading[] = [];
  const position = NODE_POSITION.exec(text);
  if (position) {
    const [line, column] = position.slice(2).filter(Boolean).map(Number);
    readings.push({ path: plainNodePath(position[1] as string), line, ...(column && { column }) });
  }
  const [path, name] = NODE_IN_FILE.exec(text)?.slice(1).filter(Boolean) ?? [];
  if (path && name) readings.push({ path: plainNodePath(path), name: plainNodeName(name) });
  return [...readings, { name: plainNodeName(text) }, { path: plainNodePath(text) }];
}

const plainNodePath = (path: string): string => path.replaceAll("\\", "/").replace(/^(\.\/)+/, "");

/** `::A::b()`, `A\b`, `A->b`, `A#b` and `(*A).b` give `A.b`. The `#` of a private member, as in `A.#b`, stays. */
export const plainNodeName = (name: string): string =>
  name
    .replace(/(?<=.)\(\)$|^(?:(?:global)?::|\\)(?=.)/g, "")
    .replace(/\(\*?([\p{L}\p{N}_./]+)\)(?=\.)/u, "$1")
    .replace(/(?<=[\p{L}\p{M}\p{N}_$])(::|->|#|\\+)(?=.)/gu, ".");

/** An accented letter is one code point or two, by keyboard and file system. */
export const spellingsOf = (text: string): string[] => [
  ...new Set([text, text.normalize("NFC"), text.normalize("NFD")]),
];
