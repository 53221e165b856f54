import { existsSync } from "node:fs";
import { messageOf } from "../../base/message-of.ts";
import { TextIndex } from "../text/text-index.ts";
import { Connection, IN_MEMORY } from "./connection.ts";
import { EdgeTable } from "./edge-table.ts";
import { ExtractionTable } from "./extraction-table.ts";
import { faultOf, UnusableIndex } from "./faults.ts";
import { FileTable } from "./file-table.ts";
import { formatTable, hasOurFormat } from "./format.ts";
import { LinkTable } from "./link-table.ts";
import { indexFileOf, pruneIndexes, reserveIndexFile } from "./location.ts";
import { DamagedIndex } from "./packing.ts";
import { copySiblingIndex } from "./siblings.ts";

/** One worktree's index: its tables, and what this process has read from them. They are set by `catchUp`. */
export class Store {
  readonly connection: Connection;
  readonly extractions: ExtractionTable;
  files!: FileTable;
  edges!: EdgeTable;
  links!: LinkTable;
  text!: TextIndex;
  #version: number | undefined;

  private constructor(connection: Connection) {
    this.connection = connection;
    this.extractions = new ExtractionTable(connection);
  }

  /** A worktree without an index starts from a copy of a sibling's, unless `isAlone`. */
  static async onDisk(root: string, isAlone: boolean): Promise<Store> {
    const path = indexFileOf(root);
    try {
      if (!existsSync(path)) {
        reserveIndexFile(root);
        if (!isAlone) await copySiblingIndex(root, path);
      }
      pruneIndexes();
    } catch (error) {
      throw new UnusableIndex(messageOf(error));
    }
    return Store.#open(new Connection(path));
  }

  static inMemory(): Promise<Store> {
    return Store.#open(new Connection(IN_MEMORY));
  }

  /** Deletes a file that is damaged or has another format, so that the next attempt starts afresh. */
  static async #open(connection: Connection): Promise<Store> {
    try {
      await connection.configure();
      await connection.beginReading();
      if (isEmpty(connection)) await createTables(connection);
      if (!hasOurFormat(connection)) throw new DamagedIndex("it has another format");
      connection.commit();
      return new Store(connection);
    } catch (error) {
      if (faultOf(error) === "damaged") connection.discard();
      else connection.close();
      throw error;
    }
  }

  get isLinked(): boolean {
    return this.files.pending.size === 0 && this.links.due.size === 0;
  }

  /** Whether another process has written since this one last caught up. */
  get isBehind(): boolean {
    return this.connection.version !== this.#version;
  }

  /** Takes in what other processes have written, and tells whether there was any. Call it as a transaction begins. */
  catchUp(): boolean {
    if (!this.isBehind) return false;
    this.#version = this.connection.version;
    this.#readGraphTables();
    this.text = new TextIndex(this.connection.db);
    return true;
  }

  /** Runs `work` and then undoes what it wrote. It must add no extraction, and leave the text index alone. */
  async tentatively<Result>(work: () => Promise<Result>): Promise<Result> {
    const { files, edges, links, connection } = this;
    connection.db.exec("SAVEPOINT tentative");
    try {
      this.#readGraphTables({ files, links });
      return await work();
    } finally {
      if (connection.db.isOpen && connection.db.isTransaction)
        connection.db.exec("ROLLBACK TO tentative; RELEASE tentative");
      Object.assign(this, { files, edges, links });
    }
  }

  #readGraphTables(current?: Pick<Store, "files" | "links">): void {
    this.files = new FileTable(this.connection, current?.files);
    this.edges = new EdgeTable(this.connection, this.files);
    this.links = new LinkTable(this.connection, this.edges, current?.links);
  }
}

const isEmpty = (connection: Connection) => !connection.sql("SELECT 1 FROM sqlite_schema").get();

async function createTables(connection: Connection): Promise<void> {
  connection.commit();
  await connection.beginWriting();
  if (!isEmpty(connection)) return;
  const schemas = [FileTable, ExtractionTable, EdgeTable, LinkTable].map((table) => table.SCHEMA);
  connection.db.exec(`CREATE TABLE ${formatTable()} (unused); ${schemas.join("")}`);
  new TextIndex(connection.db);
}
