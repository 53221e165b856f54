import { existsSync } from "node:fs";
import { messageOf } from "../base/message-of.ts";
import { TextIndex } from "../search/text-index.ts";
import { Connection, IN_MEMORY } from "./connection.ts";
import { faultOf, UnusableIndex } from "./faults.ts";
import { FileTable } from "./file-table.ts";
import { indexFormat } from "./format.ts";
import { LinkTable } from "./link-table.ts";
import { indexFileOf, pruneIndexes, reserveIndexFile } from "./location.ts";
import { DamagedIndex } from "./packing.ts";

/** One worktree's index: its tables, and what this process has read from them. */
export class Store {
  readonly connection: Connection;
  readonly files: FileTable;
  readonly links: LinkTable;
  #version: number | undefined;

  private constructor(connection: Connection) {
    this.connection = connection;
    this.files = new FileTable(connection);
    this.links = new LinkTable(connection);
  }

  static onDisk(root: string): Promise<Store> {
    const path = indexFileOf(root);
    try {
      if (!existsSync(path)) reserveIndexFile(root);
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
      const store = new Store(connection);
      connection.commit();
      return store;
    } catch (error) {
      if (faultOf(error) === "damaged") connection.discard();
      else connection.close();
      throw error;
    }
  }

  /** Takes in what other processes have written, and tells whether there was any. Call it as a transaction begins. */
  catchUp(): boolean {
    const { version } = this.connection;
    if (version === this.#version) return false;
    this.#version = version;
    this.files.reload();
    this.links.forget();
    return true;
  }
}

const isEmpty = (connection: Connection) => !connection.sql("SELECT 1 FROM sqlite_schema").get();

/** The format is the name of a table, which can be asked of any SQLite file. */
const formatTable = () => `format_${indexFormat()}`;

const hasOurFormat = (connection: Connection) =>
  connection.sql("SELECT 1 FROM sqlite_schema WHERE name = ?").get(formatTable()) !== undefined;

async function createTables(connection: Connection): Promise<void> {
  connection.commit();
  await connection.beginWriting();
  if (!isEmpty(connection)) return;
  connection.db.exec(`CREATE TABLE ${formatTable()} (unused); ${FileTable.SCHEMA} ${LinkTable.SCHEMA}`);
  new TextIndex(connection.db);
}
