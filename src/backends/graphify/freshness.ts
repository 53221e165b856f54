import { createHash } from "node:crypto";
import { createReadStream, type Stats, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { parseObject, stringAt } from "../../runtime/json.ts";
import { listGitFiles } from "../../workspace/git-files.ts";
import { isCode, readInclusion } from "./code-files.ts";
import type { Output } from "./output.ts";

export const FLAG = "needs_update";
/** An update that finds the same symbols and edges writes only the manifest. */
export const BUILD_FILES = ["graph.json", "manifest.json"];

/** A checkout or a copy writes the flag and the graph in any order, which is no rebuild. */
const SAME_MOMENT_MS = 1000;
const FILES_PER_SLICE = 500;

export interface Staleness {
  /** Code files that differ from what the graph was built from, relative to its root and sorted. */
  changed: string[];
  isFlagged: boolean;
}

/** What a session knows and the output folder does not. */
export interface Witness {
  startedAt: number;
  /** When an update was last seen to succeed. One that finds nothing to do leaves no trace on disk. */
  updatedAt: number;
  /** Absolute paths that tools wrote. Outside a git repository they are the only sign of a new file. */
  written: Iterable<string>;
}

/** Compares a project with graphify's own record of the last build. It starts no graphify and writes nothing. */
export class Freshness {
  readonly #output: Output;
  readonly #signal: AbortSignal;
  readonly #warn: (message: string) => void;
  #manifest: { mtimeMs?: number; hashes: Map<string, string | undefined> } = { hashes: new Map() };
  readonly #hashed = new Map<string, { ctimeMs: number; hash: string | undefined }>();

  constructor(output: Output, signal: AbortSignal, warn: (message: string) => void = () => {}) {
    this.#output = output;
    this.#signal = signal;
    this.#warn = warn;
  }

  async check({ startedAt, updatedAt, written }: Witness): Promise<Staleness> {
    const { root, folder } = this.#output;
    const timeOf = (name: string) => statOf(join(folder, name))?.mtimeMs ?? 0;
    const builtAt = Math.max(...BUILD_FILES.map(timeOf));
    const isFlagged = timeOf(FLAG) > Math.max(builtAt - SAME_MOMENT_MS, updatedAt);
    const [recorded, listed, isIncluded] = await Promise.all([
      this.#readManifest(),
      listGitFiles(root, ["--cached", "--others", "--exclude-standard"], this.#signal, this.#warn),
      readInclusion(root),
    ]);
    // An older file that the manifest lacks is most likely one that graphify skips.
    const newSince = Math.max(builtAt, startedAt, updatedAt);
    const isNew = (path: string) => (statOf(join(root, path))?.ctimeMs ?? 0) > newSince && isIncluded(path);

    const present = listed?.length ? listed : [...written].flatMap((path) => this.#relative(path) ?? []);
    const paths = [...new Set([...recorded.keys(), ...present])].filter(isCode);
    const changed: string[] = [];
    for (const [index, path] of paths.entries()) {
      if (index % FILES_PER_SLICE === 0) await setImmediate(undefined, { signal: this.#signal });
      if (join(root, path).startsWith(folder + sep)) continue;
      if (recorded.has(path) ? await this.#differs(path, recorded.get(path), builtAt) : isNew(path)) changed.push(path);
    }
    return { changed: changed.sort(), isFlagged };
  }

  async #differs(path: string, recordedHash: string | undefined, builtAt: number): Promise<boolean> {
    const file = join(this.#output.root, path);
    const stats = statOf(file);
    // Some releases keep the rows of deleted files, so a deletion counts only until the next build.
    if (!stats?.isFile()) return lastChangeAround(file) > builtAt;
    if (stats.ctimeMs <= builtAt) return false;
    if (!recordedHash) return true;
    if (this.#hashed.get(path)?.ctimeMs !== stats.ctimeMs) {
      this.#hashed.set(path, { ctimeMs: stats.ctimeMs, hash: await md5Of(file).catch(() => undefined) });
    }
    return this.#hashed.get(path)?.hash !== recordedHash;
  }

  /** Paths with the MD5 of their content. Early releases have absolute paths and no hashes. */
  async #readManifest(): Promise<Map<string, string | undefined>> {
    const file = join(this.#output.folder, "manifest.json");
    const stats = statOf(file);
    if (stats?.mtimeMs !== this.#manifest.mtimeMs) {
      const rows = stats?.isFile() ? parseObject(await readFile(file, "utf8").catch(() => "")) : undefined;
      const hashes = new Map<string, string | undefined>();
      for (const [key, row] of Object.entries(rows ?? {})) {
        const path = this.#relative(key);
        if (path) hashes.set(path, stringAt(row, "ast_hash"));
      }
      this.#manifest = { mtimeMs: stats?.mtimeMs, hashes };
    }
    return this.#manifest.hashes;
  }

  #relative(path: string): string | undefined {
    const { root } = this.#output;
    const fromRoot = relative(root, resolve(root, path));
    const parts = fromRoot.split(sep);
    return parts[0] === ".." || isAbsolute(fromRoot) ? undefined : parts.join("/");
  }
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

const lastChangeAround = (path: string): number => statOf(dirname(path))?.ctimeMs ?? lastChangeAround(dirname(path));

async function md5Of(file: string): Promise<string> {
  const hash = createHash("md5");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}
