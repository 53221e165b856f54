/** What a worktree takes from the indexes of its repository's other worktrees. They are only read, and any fault in one only costs the saving. */
import { Connection } from "./connection.ts";
import { placeCopy } from "./copy.ts";
import { ExtractionTable, type StoredExtraction } from "./extraction-table.ts";
import { hasOurFormat } from "./format.ts";
import { siblingIndexFiles } from "./location.ts";

const MAX_SIBLINGS = 4;

function openSiblings(root: string): Connection[] {
  return (
    attempt(() => siblingIndexFiles(root).slice(0, MAX_SIBLINGS))?.flatMap((file) => {
      const connection = attempt(() => new Connection(file, { readOnly: true }));
      if (connection && attempt(() => hasOurFormat(connection))) return connection;
      connection?.close();
      return [];
    }) ?? []
  );
}

/** The differences between the two worktrees are then an ordinary update. */
export async function copySiblingIndex(root: string, path: string): Promise<void> {
  const siblings = openSiblings(root);
  const [latest] = siblings;
  if (!latest) return;
  try {
    await placeCopy(latest, path);
  } catch {
    // The index is built from nothing.
  } finally {
    for (const sibling of siblings) sibling.close();
  }
}

export class SiblingExtractions {
  readonly #connections: Connection[];
  readonly #tables: ExtractionTable[];

  constructor(root: string) {
    this.#connections = openSiblings(root);
    this.#tables = this.#connections.map((connection) => new ExtractionTable(connection));
  }

  find(path: string, hash: string): StoredExtraction | undefined {
    for (const table of this.#tables) {
      const key = attempt(() => table.find(path, hash));
      if (key !== undefined) return attempt(() => table.whole(key));
    }
    return undefined;
  }

  close(): void {
    for (const connection of this.#connections) connection.close();
  }
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
