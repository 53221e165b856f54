import { type Dirent, lstatSync, readdirSync, type Stats } from "node:fs";
import { join } from "node:path";
import { findCheckout } from "../../workspace/checkout.ts";
import { LIMITS } from "../base/limits.ts";
import { messageOf } from "../base/message-of.ts";
import { Refusal } from "../base/refusal.ts";
import { groupsSteeredBy, languageOf } from "../languages/registry.ts";
import type { SkippedFile } from "../model/project.ts";
import {
  type Folder,
  isGeneratedFile,
  isGeneratedFolder,
  isToolFolder,
  isVersionControl,
} from "./default-exclusions.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import { decode, readRegularFile } from "./read-file.ts";

export interface ScannedFile {
  path: string;
  bytes: number;
  /** Equal stamps mean equal content. Empty while a further write could leave the file's times as they are. */
  stamp: string;
}

export interface Scan {
  /** Source files and manifests. */
  tracked: Map<string, ScannedFile>;
  /** Sorted. */
  allPaths: string[];
  /** Folders that were judged to hold generated code or another worktree. */
  excludedFolders: string[];
  unreadable: SkippedFile[];
}

const FINE_CLOCK_TICK_MS = 50;
const COARSE_CLOCK_TICK_MS = 2000;

/** Lists a project's regular files. Links are never followed: a target inside the root is found under its own path. */
export function scanProject(root: string, exclude: readonly string[], limits = LIMITS): Scan {
  const scan: Scan = { tracked: new Map(), allPaths: [], excludedFolders: [], unreadable: [] };
  const excluded = new IgnoreRules().with("", exclude.join("\n"));
  const startedAt = Date.now();
  let entryCount = 0;

  function visitFolder(base: string, name: string, inherited: IgnoreRules, parent?: Folder, isWanted = false): void {
    const entries = listFolder(root, base, scan);
    const folder = { name, holds: entries.map((entry) => entry.name), parent };
    if ((!isWanted && isGeneratedFolder(folder)) || (parent && isLinkedWorktree(join(root, base), folder))) {
      scan.excludedFolders.push(base);
      return;
    }
    const ownRules = folder.holds.includes(".gitignore") ? readRules(join(root, base, ".gitignore")) : "";
    const rules = inherited.with(base, ownRules);
    for (const entry of entries) visitEntry(entry, base, rules, folder);
  }

  function visitEntry(entry: Dirent, base: string, rules: IgnoreRules, folder: Folder): void {
    const { name } = entry;
    const isFolder = entry.isDirectory();
    if (!(isFolder || entry.isFile()) || isVersionControl(name)) return;
    const path = isFolder ? `${base}${name}/` : base + name;
    const verdict = excluded.ignores(path) ?? rules.ignores(path);
    if (verdict ?? (isFolder ? isToolFolder(name) : isGeneratedFile(name))) return;
    if (++entryCount > limits.entries) throw tooLarge(root, `${limits.entries} files and folders`);
    const isWanted = verdict === false;
    if (isFolder) visitFolder(path, name, isWanted ? rules.reopening(path) : rules, folder, isWanted);
    else visitFile(path, name);
  }

  function visitFile(path: string, name: string): void {
    scan.allPaths.push(path);
    if (!languageOf(name) && groupsSteeredBy(name).length === 0) return;
    try {
      const stats = lstatSync(`${root}/${path}`);
      scan.tracked.set(path, { path, bytes: stats.size, stamp: stampOf(stats, startedAt) });
    } catch (error) {
      scan.unreadable.push({ path, reason: `could not be read: ${messageOf(error)}` });
    }
    if (scan.tracked.size > limits.sourceFiles) throw tooLarge(root, `${limits.sourceFiles} source files`);
  }

  visitFolder("", "", new IgnoreRules().with("", repositoryRules(root)));
  scan.allPaths.sort();
  return scan;
}

function listFolder(root: string, base: string, scan: Scan): Dirent[] {
  try {
    return readdirSync(join(root, base), { withFileTypes: true });
  } catch (error) {
    scan.unreadable.push({ path: base || "./", reason: `could not be listed: ${messageOf(error)}` });
    return [];
  }
}

function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats, now: number): string {
  const tick = ctimeMs % 1000 === 0 ? COARSE_CLOCK_TICK_MS : FINE_CLOCK_TICK_MS;
  return now - ctimeMs < tick ? "" : `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

function isLinkedWorktree(directory: string, { holds }: Folder): boolean {
  const checkout = holds.includes(".git") ? findCheckout(directory) : undefined;
  return checkout !== undefined && join(checkout.root, "/") === directory && checkout.gitDir !== checkout.commonDir;
}

function repositoryRules(root: string): string {
  const checkout = findCheckout(root);
  return checkout?.root === root ? readRules(join(checkout.commonDir, "info", "exclude")) : "";
}

/** Like git, goes on without an ignore file that is missing, unreadable or a link. */
function readRules(path: string): string {
  try {
    return decode(readRegularFile(path));
  } catch {
    return "";
  }
}

const tooLarge = (root: string, limit: string) =>
  new Refusal(
    "unsupported",
    "project_too_large",
    `${root} holds more than ${limit}, which is the limit. Leave folders out with .gitignore, the "exclude" setting or --exclude.`,
  );
