/** A worker's side of linking. */
import { Connection } from "../store/connection.ts";
import { ExtractionTable } from "../store/extraction-table.ts";
import { FileTable } from "../store/file-table.ts";
import type { LinkedFile } from "../store/link-table.ts";
import type { LinkJob } from "../workers/jobs.ts";
import { FileLinker } from "./file-linker.ts";

let current: { round: string; connection: Connection; linker: FileLinker } | undefined;

export async function runLinkJob({ round, root, indexFile, inode, paths }: LinkJob): Promise<LinkedFile[]> {
  if (current?.round !== round) {
    current?.connection.close();
    const connection = new Connection(indexFile, { readOnly: true });
    await connection.beginReading();
    if (connection.inode !== inode) throw new Error("the index was replaced");
    const sources = { root, files: new FileTable(connection), extractions: new ExtractionTable(connection) };
    current = { round, connection, linker: new FileLinker(sources) };
  }
  const linked: LinkedFile[] = [];
  for (const path of paths) linked.push(await current.linker.link(path));
  return linked;
}
