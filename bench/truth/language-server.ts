/**
 * Who calls what, by a language server: its outline gives the functions, and "go to definition" on every word that is
 * written like a call gives their callers.
 */
import { spawn } from "node:child_process";
import { existsSync, globSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node.js";
import { scratch } from "../lib/corpus.ts";
import type { Truth } from "./score.ts";

export interface Server {
  /** `home` is an empty folder for whatever the server writes. */
  command(home: string): string[];
  language: string;
  /** Its first group is the name that is called. Other matches are passed over, such as comments and strings. */
  calls: RegExp;
  /** Functions that are no callees, such as constructors. */
  leftOut?: RegExp;
  /** The notification that says the project has been read, if answers do not wait for that. */
  readyOn?: string;
  settings?: object;
  /** Replaces "go to definition". */
  definition?(connection: MessageConnection, place: object): Promise<Location[]>;
}

interface Range {
  start: { line: number; character: number };
  end: { line: number; character: number };
}
interface Outline {
  name: string;
  kind: number;
  range: Range;
  selectionRange: Range;
  children?: Outline[];
}
export type Location = { uri: string; range: Range } | { targetUri: string; targetSelectionRange: Range };

const [METHOD, FUNCTION] = [6, 12];
const CAPABILITIES = {
  textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true }, definition: { linkSupport: true } },
  workspace: { configuration: true },
};
const linesOf = (path: string) => (existsSync(path) ? readFileSync(path, "utf8").split("\n") : []);
const flatten = (items: Outline[] | null): Outline[] =>
  items?.flatMap((one) => [one, ...flatten(one.children ?? [])]) ?? [];

/** The first line of a range. An empty range stands for the word that begins there. */
function textAt(path: string, { start, end }: Range): string {
  const rest = linesOf(path)[start.line]?.slice(start.character) ?? "";
  if (end.line > start.line) return rest;
  return rest.slice(0, end.character - start.character) || (/^`?\w+/.exec(rest)?.[0] ?? "");
}

async function start(server: Server, root: string) {
  const HOME = scratch("server");
  const [program = "", ...args] = server.command(HOME);
  const child = spawn(program, args, {
    cwd: root,
    env: { PATH: process.env.PATH, HOME, TMPDIR: HOME },
    stdio: ["pipe", "pipe", "ignore"],
  });
  const connection = createMessageConnection(child.stdout, child.stdin);
  child.on("close", () => connection.dispose());
  const ready = new Promise((resolve) =>
    server.readyOn ? connection.onNotification(server.readyOn, resolve) : resolve(setTimeout(5000)),
  );
  connection.onRequest((method, params) => {
    if (method !== "workspace/configuration") return null;
    return (params as { items: unknown[] }).items.map(() => server.settings ?? {});
  });
  connection.listen();
  const rootUri = pathToFileURL(root).href;
  const workspaceFolders = [{ uri: rootUri, name: "corpus" }];
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri,
    workspaceFolders,
    capabilities: CAPABILITIES,
  });
  await connection.sendNotification("initialized", {});
  await ready;
  return { connection, stop: () => child.kill() };
}

export async function truthByServer(server: Server, root: string): Promise<Truth> {
  const { connection, stop } = await start(server, root);
  const checked = globSync(`**/*.${server.language}`, { cwd: root }).sort();
  const [declared, unbound] = [new Map<string, Truth["declarations"][number]>(), new Set<string>()];
  const sites: { file: string; line: number; name: string; places: { line: string; word: string }[] }[] = [];
  try {
    for (const file of checked) {
      const [uri, text] = [pathToFileURL(join(root, file)).href, readFileSync(join(root, file), "utf8")];
      await connection.sendNotification("textDocument/didOpen", {
        textDocument: { uri, text, languageId: server.language, version: 1 },
      });
      const textDocument = { uri };
      const nameEnds = new Map<number, number>();
      for (const item of flatten(await connection.sendRequest("textDocument/documentSymbol", { textDocument }))) {
        // Swift's names go on with their labels, as in `move(to:)`.
        const [, name, labels] = /(\w+)`?(\([\w:`]*\))?$/.exec(item.name) ?? [];
        const { start, end } = item.selectionRange;
        const line = (labels ? start : end).line + 1;
        if (!name || (item.kind !== METHOD && item.kind !== FUNCTION) || server.leftOut?.test(name)) continue;
        // A function that is passed to a call may be listed under the name of that call.
        if (!labels && !linesOf(join(root, file))[line - 1]?.slice(0, end.character).endsWith(name)) continue;
        const kind = item.kind === METHOD || !item.name.startsWith(name) ? "method" : "function";
        nameEnds.set(line, end.line + 1 === line ? end.character : start.character + 1);
        declared.set(`${file}:${line}`, {
          name,
          kind,
          file,
          lines: [line],
          endLine: item.range.end.line + 1,
          callers: [],
          dispatch: [],
        });
      }
      for (const { 1: name, index } of text.matchAll(server.calls)) {
        if (!name) continue;
        const before = text.slice(0, index).split("\n");
        const place = { textDocument, position: { line: before.length - 1, character: before.at(-1)?.length } };
        const found: Location | Location[] | null = await (server.definition?.(connection, place) ??
          connection.sendRequest("textDocument/definition", place));
        const places = [found ?? []].flat().map((one) => {
          const [target, range] = "uri" in one ? [one.uri, one.range] : [one.targetUri, one.targetSelectionRange];
          const path = fileURLToPath(target);
          return { line: `${relative(root, path)}:${range.start.line + 1}`, word: textAt(path, range) };
        });

        // A declaration is written like a call too, and may call a namesake further on in its line.
        const isInBody = (place.position.character ?? 0) > (nameEnds.get(before.length) ?? 0);
        if (isInBody || declared.get(`${file}:${before.length}`)?.name !== name)
          sites.push({ file, line: before.length, name, places });
      }
      await connection.sendNotification("textDocument/didClose", { textDocument });
    }
  } finally {
    stop();
  }
  for (const { file, line, name, places } of sites) {
    const [callee, another] = new Set(
      places.flatMap(({ line, word }) => {
        const found = declared.get(line);
        // A parameter is declared on the same line as its function.
        return found && (word.includes(found.name) || word.includes("function")) ? [found] : [];
      }),
    );
    if (callee && !another) callee.callers.push({ file, line });
    else if (another || places.length === 0) unbound.add(`${file}:${name}`);
  }
  return { declarations: [...declared.values()], unbound: [...unbound], checked };
}
