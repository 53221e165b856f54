import { type Dirent, existsSync, readdirSync, realpathSync } from "node:fs";
import { extname, join } from "node:path";
import { type Checkout, findCheckout } from "../../../workspace/checkout.ts";
import { foldersAround, nameOf } from "../../base/folders.ts";
import { LIMITS } from "../../base/limits.ts";
import { messageOf } from "../../base/message-of.ts";
import { Refusal } from "../../base/refusal.ts";
import { stampAt } from "../../base/stamp.ts";
import { type GitView, globalIgnoreFile, readGitView, userConfigFiles } from "../../git/tracked-files.ts";
import { groupsSteeredBy, languageOf } from "../../languages/registry.ts";
import type { SkippedFile } from "../../model/project.ts";
import {
  type Folder,
  isCacheName,
  isDependencyFolder,
  isGeneratedFile,
  isGeneratedFolder,
  isInstallName,
  isMinifiedFile,
  isToolFolder,
  isVersionControl,
  looksLikeOutput,
} from "./default-exclusions.ts";
import { gitignoreOf } from "./exclude-patterns.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import { decode, readRegularFile } from "./read-file.ts";

/** Which files a project has, and what that was read from. Paths are relative to the root, and a folder's ends in `/`. */
export interface Listing {
  /** Sorted. */
  allPaths: string[];
  /** Those that may be sources or manifests. One without an extension may be a script. */
  candidates: string[];
  /** Folders that were judged to hold dependencies, generated code or another worktree. */
  excludedFolders: string[];
  links: string[];
  /** Folders that could not be listed, and sources that stay out on a guess. */
  unreadable: SkippedFile[];
  absent: SkippedFile[];
  /** Whether a file that git tracks, or once did, would belong to the project. */
  admits(path: string): boolean;
  folders: Map<string, { stamp: string; entries: string }>;
  /** The stamps of the files whose content decided what is listed, by absolute path. */
  settings: Map<string, string>;
}

interface Place {
  base: string;
  folder?: Folder;
  rules: IgnoreRules;
  tracked?: Set<string>;
  /** An ignore rule or a default leaves this folder out, but for the files in it that git tracks. */
  isIgnored: boolean;
  /** It looks like a build's output, so its untracked sources are only named. */
  isGuessedOutput?: boolean;
}

const HEAD_BYTES = 8192;

export const entriesOf = (entries: Dirent[]): string =>
  entries.map((entry) => `${entry.name}/${Number(entry.isFile())}${Number(entry.isDirectory())}`).join();

/** Lists a project's regular files. Links are never followed: a target inside the root is found under its own path. */
export function walkProject(root: string, exclude: readonly string[], limits = LIMITS): Listing {
  const excluded = new IgnoreRules().with("", gitignoreOf(root, exclude));
  /** The folders of dependencies, and minified files. */
  const foreign = new Set<string>();
  const listing: Listing = {
    allPaths: [],
    candidates: [],
    excludedFolders: [],
    links: [],
    unreadable: [],
    absent: [],
    folders: new Map(),
    settings: new Map(),
    admits(path) {
      const parts = path.split("/");
      const isInForeign = foldersAround(path).some((folder) => foreign.has(`${folder}/`));
      const isGone = (folder: string) => isInstallName(nameOf(folder)) && !listing.folders.has(`${folder}/`);
      const isByName = parts.some(isToolFolder) || isGeneratedFile(nameOf(path)) || foldersAround(path).some(isGone);
      return !(excluded.ignores(path) ?? (foreign.has(path) || isInForeign || isByName));
    },
  };
  let entryCount = 0;
  let sourceCount = 0;
  const noting = (file: string) => {
    listing.settings.set(file, stampAt(file, true));
    return file;
  };

  function visitFolder(base: string, name: string, outer: Place, isWanted = false): void {
    const entries = listFolder(root, base, listing);
    const folder = { name, holds: entries.map((entry) => entry.name), parent: outer.folder };
    const checkout = folder.holds.includes(".git") ? checkoutAt(join(root, base)) : undefined;
    const isDependency = !isWanted && isDependencyFolder(folder);
    const isGenerated = !isWanted && isGeneratedFolder(folder);
    const isOtherWorktree = outer.folder && checkout && checkout.gitDir !== checkout.commonDir;
    if (isDependency) foreign.add(base);
    if (isDependency || isOtherWorktree || (isGenerated && !outer.tracked?.has(base))) {
      listing.excludedFolders.push(base);
      return;
    }
    const place = { ...outer, base, folder, isIgnored: outer.isIgnored || isGenerated };
    if (!isWanted && !place.isIgnored && looksLikeOutput(folder)) {
      place.isGuessedOutput = true;
      if (!outer.tracked?.has(base)) listing.excludedFolders.push(base);
    }
    if (checkout) enterRepository(checkout, place);
    if (folder.holds.includes(".gitignore")) {
      place.rules = place.rules.with(base, readText(noting(join(root, base, ".gitignore"))));
    }
    for (const entry of entries) visitEntry(entry, place);
  }

  function enterRepository(checkout: Checkout, place: Place): void {
    noting(join(checkout.gitDir, "index"));
    noting(join(checkout.commonDir, "config"));
    const view = readGitView(checkout, place.base);
    place.tracked = view.tracked;
    place.rules = place.rules.with(place.base, readText(noting(join(checkout.commonDir, "info", "exclude"))));
    listing.absent = listing.absent.concat(absentIn(root, view));
    if (view.problem) {
      const reason = `may hold tracked files that an ignore rule hides, as git could not list them: ${view.problem}`;
      listing.unreadable.push({ path: place.base || "./", reason });
    }
  }

  function visitEntry(entry: Dirent, place: Place): void {
    const { name } = entry;
    const isFolder = entry.isDirectory();
    if (!(isFolder || entry.isFile() || entry.isSymbolicLink())) return;
    const path = isFolder ? `${place.base}${name}/` : place.base + name;
    const isTracked = place.tracked?.has(path) ?? false;
    const chosen = excluded.ignores(path);
    const isForeign = isFolder
      ? isToolFolder(name) || (isInstallName(name) && !isTracked)
      : isGeneratedFile(name) || (entry.isFile() && isMinified(path, name));
    // Most files are tracked, and then no rule of the repository needs to be tried.
    const verdict =
      chosen ?? (isTracked && !isFolder && !isForeign ? undefined : place.isIgnored || place.rules.ignores(path));
    const isIgnored = verdict ?? (isForeign || (isFolder && isCacheName(name)));
    if (isVersionControl(name) || (isIgnored && (chosen || isForeign || !isTracked))) return;
    if (++entryCount > limits.entries) throw tooLarge(root, `${limits.entries} files and folders`);
    const isWanted = verdict === false;
    if (entry.isSymbolicLink()) listing.links.push(path);
    else if (!isFolder && place.isGuessedOutput && !isTracked && !isWanted) nameOutput(path);
    else if (!isFolder) visitFile(path, name);
    else
      visitFolder(
        path,
        name,
        {
          ...place,
          isIgnored,
          isGuessedOutput: place.isGuessedOutput && !isWanted,
          rules: isWanted ? place.rules.reopening(path) : place.rules,
        },
        isWanted,
      );
  }

  function isMinified(path: string, name: string): boolean {
    const isProved = isMinifiedFile(name, () => readText(noting(join(root, path)), { maxBytes: HEAD_BYTES }));
    if (isProved) foreign.add(path);
    return isProved;
  }

  function nameOutput(path: string): void {
    if (languageOf(path)?.tier !== "resolved") return;
    listing.unreadable.push({ path, reason: "is untracked in what looks like a build's output: git add or ignore it" });
  }

  function visitFile(path: string, name: string): void {
    listing.allPaths.push(path);
    const isKnown = languageOf(path) !== undefined || groupsSteeredBy(name).length > 0;
    if (isKnown || extname(name) === "") listing.candidates.push(path);
    if (isKnown && ++sourceCount > limits.sourceFiles) throw tooLarge(root, `${limits.sourceFiles} source files`);
  }

  for (const file of userConfigFiles()) noting(file);
  const userRules = readText(noting(globalIgnoreFile(root)), { mayBeLink: true });
  visitFolder("", "", { base: "", rules: new IgnoreRules().with("", userRules), isIgnored: false });
  listing.allPaths.sort();
  listing.absent = listing.absent.filter(({ path }) => listing.admits(path));
  return listing;
}

function listFolder(root: string, base: string, listing: Listing): Dirent[] {
  const stamp = stampAt(join(root, base));
  let entries: Dirent[] = [];
  try {
    entries = readdirSync(join(root, base), { withFileTypes: true });
  } catch (error) {
    listing.unreadable.push({ path: base || "./", reason: `could not be listed: ${messageOf(error)}` });
  }
  listing.folders.set(base, { stamp, entries: entriesOf(entries) });
  return entries;
}

function checkoutAt(directory: string): Checkout | undefined {
  const checkout = findCheckout(directory);
  return checkout?.root === realpathSync(directory) ? checkout : undefined;
}

function absentIn(root: string, { sparse, submodules }: GitView): SkippedFile[] {
  const isMissing = (path: string) => !existsSync(join(root, path));
  return [
    ...sparse
      .filter((path) => languageOf(path) && isMissing(path))
      .map((path) => ({ path, reason: "is outside the sparse checkout" })),
    ...submodules
      .filter((path) => isMissing(`${path}.git`))
      .map((path) => ({ path, reason: "is a submodule that is not checked out" })),
  ];
}

/** Like git, goes on without a file that is missing or unreadable, or is a link inside the repository. */
function readText(
  path: string,
  { mayBeLink = false, maxBytes }: { mayBeLink?: boolean; maxBytes?: number } = {},
): string {
  try {
    return decode(readRegularFile(mayBeLink ? realpathSync(path) : path, maxBytes));
  } catch {
    return "";
  }
}

const tooLarge = (root: string, limit: string) =>
  new Refusal(
    "unsupported",
    "project_too_large",
    `${root} holds more than ${limit}, which is the limit. Leave folders out with the "exclude" setting or --exclude.`,
  );
