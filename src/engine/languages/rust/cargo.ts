/**
 *     [dependencies]
 *     codec = { package = "fast-codec", path = "../fast-codec" }
 *
 * Which crate of the project a name such as `codec` means is up to the manifest of the package that uses it.
 */
import { posix } from "node:path";
import { parse } from "smol-toml";
import { foldersUp, nearest } from "../../resolve/link/nearness.ts";
import type { Lookups } from "../api/lookups.ts";

interface Dependency {
  package?: unknown;
  path?: unknown;
  workspace?: unknown;
}
type Dependencies = Record<string, Dependency | undefined>;
type Sections = Partial<Record<(typeof SECTIONS)[number], Dependencies>>;

interface Manifest extends Sections {
  package?: { name?: unknown };
  lib?: { name?: unknown; path?: unknown };
  target?: Record<string, Sections | undefined>;
  workspace?: { dependencies?: Dependencies };
  patch?: Record<string, Dependencies | undefined>;
}

const SECTIONS = ["dependencies", "dev-dependencies", "build-dependencies"] as const;

export interface Crate {
  /** The file at its root. */
  root: string;
  /** A dependency from a registry may be this crate as it was published, or a stranger of the same name. */
  certain: boolean;
}

const codeName = (name: unknown) => String(name).replaceAll("-", "_");

/** Gives the libraries of the project that code in a folder can name, by that name. */
export function crateFinder(lookups: Lookups): (folder: string) => Map<string, Crate> {
  const manifestIn = lookups.memo((folder: string): Manifest | undefined => {
    const text = lookups.read(posix.join(folder, "Cargo.toml"));
    try {
      return text === undefined ? undefined : (parse(text) as Manifest);
    } catch {
      return undefined; // Cargo cannot build from it either.
    }
  });

  function libraryIn(folder: string) {
    const { lib, package: own } = manifestIn(folder) ?? {};
    const root = posix.join(folder, String(lib?.path ?? "src/lib.rs"));
    return own && lookups.isSource(root) ? { name: codeName(lib?.name ?? own.name), root } : undefined;
  }

  const foldersByPackage = lookups.memo(() =>
    Map.groupBy(lookups.filesNamed("Cargo.toml").map(posix.dirname), (folder) => manifestIn(folder)?.package?.name),
  );

  function locate(key: string, written: Dependency, home: string) {
    const top = foldersUp(home).find((folder) => manifestIn(folder)?.workspace) ?? home;
    const { workspace, patch = {} } = manifestIn(top) ?? {};
    const [entry, base] = written.workspace ? [workspace?.dependencies?.[key] ?? {}, top] : [written, home];
    const name = String(entry.package ?? key);
    const patched = Object.values(patch).find((source) => source?.[name]?.path)?.[name]?.path;
    const path = entry.path ? posix.join(base, String(entry.path)) : patched && posix.join(top, String(patched));
    const namesakes = path ? [] : (foldersByPackage().get(name) ?? []).filter((folder) => folder !== home);
    const folder = path ? String(path).replace(/\/$/, "") : nearest(namesakes, home, (one) => one)[0];
    const library = folder === undefined ? undefined : libraryIn(folder);
    return library && { ...library, name: entry.package ? codeName(key) : library.name, certain: Boolean(path) };
  }

  const cratesOf = lookups.memo((home: string) => {
    const manifest = manifestIn(home) ?? {};
    const entries = [manifest, ...Object.values(manifest.target ?? {})].flatMap((sections) =>
      SECTIONS.flatMap((section) => Object.entries(sections?.[section] ?? {})),
    );
    const own = libraryIn(home);
    const found = entries.flatMap(([key, written]) => locate(key, written ?? {}, home) ?? []);
    return new Map([...(own ? [{ ...own, certain: true }] : []), ...found].map(({ name, ...crate }) => [name, crate]));
  });

  return lookups.memo((folder: string) => cratesOf(foldersUp(folder).find((one) => manifestIn(one)?.package) ?? "."));
}
