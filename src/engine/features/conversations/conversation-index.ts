import { existsSync, mkdirSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { storeDirectory } from "../../../workspace/home.ts";
import { pathInside } from "../../../workspace/paths.ts";
import { Connection, IN_MEMORY } from "../../index/store/connection.ts";
import { faultOf } from "../../index/store/faults.ts";
import { conversationIndexOf } from "../../index/store/location.ts";
import { anyOfTerms, termsIn } from "../search/plain-text.ts";
import { type Entry, failedCallIn, parseEntry, speechIn, toolCallsIn } from "./entries.ts";
import { linesFrom, tailOf } from "./reading.ts";
import { sessionFiles, worktreeOf, worktreesOf } from "./session-files.ts";

/** A cache, whose format is in `conversationIndexOf`. It holds words and places, and each excerpt is read from Pi's own file. */
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS conversations (
    key INTEGER PRIMARY KEY, file TEXT UNIQUE, id TEXT, cwd TEXT, root TEXT, stamp TEXT, read_to INTEGER, tail TEXT, bad_lines INTEGER);
  CREATE TABLE IF NOT EXISTS lines (key INTEGER PRIMARY KEY, conversation INTEGER, start INTEGER, bytes INTEGER, date TEXT, role TEXT);
  CREATE INDEX IF NOT EXISTS lines_by_conversation ON lines (conversation);
  CREATE TABLE IF NOT EXISTS touches (line INTEGER, conversation INTEGER, call TEXT, subject TEXT);
  CREATE INDEX IF NOT EXISTS touches_by_subject ON touches (subject);
  CREATE INDEX IF NOT EXISTS touches_by_call ON touches (conversation, call);
  CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(terms, content = '', contentless_delete = 1, tokenize = "ascii");`;

interface Conversation {
  key: number;
  file: string;
  id: string | null;
  cwd: string | null;
  /** The worktree in which it took place. Nothing for another project's. */
  root: string | null;
  stamp: string;
  read_to: number;
  tail: string;
  bad_lines: number;
}

/** One entry of a conversation. */
export interface EntryPlace {
  id: string;
  file: string;
  cwd: string;
  start: number;
  bytes: number;
  date: string;
  /** For a touch, its tool call. */
  call?: string;
}

const PLACES = "id, file, cwd, start, bytes, date";

export class ConversationIndex {
  /** Files that could not be read, or held lines that are no JSON. */
  readonly unread: string[] = [];
  count = 0;
  readonly #connection: Connection;
  readonly #roots: string[];

  private constructor(connection: Connection, root: string) {
    this.#connection = connection;
    this.#roots = worktreesOf(root);
  }

  /** Brings the index up to date and runs `work`. After a fault in its file, an index in memory serves. */
  static async use<Result>(
    root: string,
    signal: AbortSignal,
    work: (index: ConversationIndex) => Promise<Result>,
  ): Promise<Result> {
    async function attempt(file: string): Promise<Result> {
      const connection = new Connection(file);
      try {
        await connection.configure();
        await connection.beginWriting();
        connection.db.exec(SCHEMA);
        const index = new ConversationIndex(connection, root);
        await index.#update(signal);
        connection.commit();
        return await work(index);
      } catch (error) {
        if (faultOf(error) === "damaged") connection.discard();
        throw error;
      } finally {
        connection.close();
      }
    }
    try {
      mkdirSync(storeDirectory("conversations"), { recursive: true, mode: 0o700 });
      return await attempt(conversationIndexOf(root));
    } catch {
      signal.throwIfAborted();
      return attempt(IN_MEMORY);
    }
  }

  /** The best message of each conversation that shares a word with `query`, best first. */
  search(query: string): EntryPlace[] {
    const terms = anyOfTerms(query);
    const scored = "SELECT rowid, bm25(words) AS score FROM words WHERE words MATCH ?";
    const sql = `WITH scored AS MATERIALIZED (${scored}) SELECT ${PLACES}, min(score) AS best FROM scored
      JOIN lines ON lines.key = scored.rowid JOIN conversations ON conversations.key = conversation
      GROUP BY conversation ORDER BY best, date DESC`;
    return terms ? (this.#connection.sql(sql).all(terms) as unknown as EntryPlace[]) : [];
  }

  /** The tool calls that named one of these paths or names, newest first. */
  touching(subjects: string[]): EntryPlace[] {
    const sql = `SELECT ${PLACES}, call FROM touches JOIN lines ON lines.key = line
      JOIN conversations ON conversations.key = touches.conversation
      WHERE subject IN (SELECT value FROM json_each(?)) ORDER BY date DESC, start DESC`;
    return this.#connection.sql(sql).all(JSON.stringify(subjects)) as unknown as EntryPlace[];
  }

  /** The user's last words before an entry. */
  promptBefore({ file, start }: EntryPlace): EntryPlace | undefined {
    const sql = `SELECT ${PLACES} FROM conversations JOIN lines ON conversation = conversations.key
      WHERE file = ? AND start < ? AND role = 'user' ORDER BY start DESC LIMIT 1`;
    return this.#connection.sql(sql).get(file, start) as EntryPlace | undefined;
  }

  async #update(signal: AbortSignal): Promise<void> {
    const rows = this.#connection.sql("SELECT * FROM conversations").all() as unknown as Conversation[];
    const known = new Map(rows.map((row) => [row.file, row]));
    for (const file of sessionFiles(this.#roots)) {
      signal.throwIfAborted();
      try {
        const { root, bad_lines } = await this.#catchUp(file, known.get(file));
        if (root && !this.#roots.includes(root)) continue;
        known.delete(file);
        if (root) this.count++;
        if (bad_lines > 0) this.unread.push(file);
      } catch (error) {
        if (faultOf(error)) throw error;
        this.#drop(
          this.#connection.sql("SELECT key FROM conversations WHERE file = ?").get(file)?.key as number | undefined,
        );
        this.unread.push(file);
      }
    }
    for (const { key } of known.values()) this.#drop(key);
  }

  async #catchUp(file: string, known: Conversation | undefined): Promise<Conversation> {
    const { size, mtimeMs, ino } = statSync(file);
    const stamp = `${size} ${mtimeMs} ${ino} ${this.#roots.length}`;
    if (known?.stamp === stamp) return known;
    const hasGrown = known?.root && known.tail === tailOf(file, known.read_to);
    if (!hasGrown) this.#drop(known?.key);
    const conversation = hasGrown ? known : this.#begin(file);
    for await (const { text, bytes } of linesFrom(file, conversation.read_to)) {
      const entry = parseEntry(text);
      if (!entry && text.trim()) conversation.bad_lines++;
      if (conversation.read_to === 0 && !this.#readHeader(conversation, entry)) break;
      if (entry) this.#add(conversation, entry, bytes);
      conversation.read_to += bytes;
    }
    const { key, id, cwd, root, read_to, bad_lines } = conversation;
    const row = [key, file, id, cwd, root, stamp, read_to, tailOf(file, read_to), bad_lines];
    this.#connection.sql("INSERT OR REPLACE INTO conversations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)").run(...row);
    return conversation;
  }

  #begin(file: string): Conversation {
    const key = Number(this.#connection.sql("INSERT INTO conversations (file) VALUES (?)").run(file).lastInsertRowid);
    return { key, file, id: null, cwd: null, root: null, stamp: "", read_to: 0, tail: "", bad_lines: 0 };
  }

  /** Whether the conversation is this project's. No further line of another's is read. */
  #readHeader(conversation: Conversation, { id, cwd }: Entry = {}): boolean {
    const root = typeof cwd === "string" && typeof id === "string" ? worktreeOf(cwd, this.#roots) : undefined;
    if (root) Object.assign(conversation, { id, cwd, root });
    return root !== undefined;
  }

  #add({ key, cwd, root, read_to }: Conversation, entry: Entry, bytes: number): void {
    const sql = (text: string) => this.#connection.sql(text);
    const [speech, calls, failed] = [speechIn(entry), toolCallsIn(entry), failedCallIn(entry)];
    if (failed) sql("DELETE FROM touches WHERE conversation = ? AND call = ?").run(key, failed);
    if (!speech && calls.length === 0) return;
    const line = sql("INSERT INTO lines VALUES (NULL, ?, ?, ?, ?, ?)").run(
      key,
      read_to,
      bytes,
      String(entry.timestamp),
      speech?.role ?? null,
    ).lastInsertRowid;
    if (speech) sql("INSERT INTO words (rowid, terms) VALUES (?, ?)").run(BigInt(line), termsIn(speech.text).join(" "));
    for (const { id, target, isNodeId } of calls) {
      const written = meantPath(target, cwd as string);
      // A node id starts at the root, or is a bare name. Its path may end at any `#`.
      const ends = isNodeId ? Array.from(written.matchAll(/#/g), ({ index }) => index) : [];
      const paths = [written, ...ends.map((end) => written.slice(0, end))];
      const fromCwd = paths.flatMap((path) => pathInside(root as string, resolve(cwd as string, path)) ?? []);
      for (const subject of new Set([...(isNodeId ? paths : []), ...fromCwd]))
        sql("INSERT INTO touches VALUES (?, ?, ?, ?)").run(line, key, id, subject);
    }
  }

  #drop(key: number | undefined): void {
    if (key === undefined) return;
    this.#connection.sql("DELETE FROM words WHERE rowid IN (SELECT key FROM lines WHERE conversation = ?)").run(key);
    for (const table of ["lines", "touches"])
      this.#connection.sql(`DELETE FROM ${table} WHERE conversation = ?`).run(key);
    this.#connection.sql("DELETE FROM conversations WHERE key = ?").run(key);
  }
}

/** Pi before 1.11 dropped a leading `@`. A conversation does not say which Pi wrote it, so the disk decides. */
function meantPath(target: string, cwd: string): string {
  if (!target.startsWith("@")) return target;
  const [first = ""] = target.split(/[/#]/);
  return existsSync(resolve(cwd, first)) ? target : target.slice(1);
}
