/**
 * Reads what stands before a name, where an id has a path instead:
 *
 *     shop::Cart::add      com.shop.Cart.add      crate::cart::add      example.com/shop/cart.Add
 */
import { posix } from "node:path";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import { groupsSteeredBy, languageOf } from "../../languages/registry.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";

/** These say where a path starts, and name no place. */
const RELATIVE = /^(?:(?:crate|self|super)\.)+/;
/** A file that stands for its folder, and a folder that no module's path names. */
const UNNAMED = /(?<=^|\/)(?:(?:mod|lib|main|index|init|__init__)$|src\/)/g;
const PACKAGE_NAME = /^(?:module\s+|name\s*[=:]\s*)"?([^\s"]+)/m;

/** Some languages ignore the case of a namespace, and a package `a-b` is written `a_b`. */
const partsOf = (text: string): string[] =>
  text
    .normalize()
    .toLowerCase()
    .replaceAll("-", "_")
    .split(/[./\\:]/)
    .filter(Boolean);

const endsWith = (whole: string[], end: string[]): boolean =>
  end.every((part, index) => part === whole[whole.length - end.length + index]);

/** Those of `namesakes` that the dotted `name` fits best. */
export function qualifiedBy(project: Project, namesakes: readonly CodeSymbol[], name: string): CodeSymbol[] {
  const wanted = partsOf(name.replace(RELATIVE, ""));
  const fits = (place: string, symbol: CodeSymbol) => endsWith(partsOf(`${place}.${qualifiedName(symbol)}`), wanted);
  let packages: Package[] | undefined;
  const inPackages = (symbol: CodeSymbol, pathsOf: (file: string) => string[]) => {
    packages ??= packagesIn(project);
    return packages
      .filter(({ folder }) => symbol.file.startsWith(folder))
      .some(({ folder, name }) =>
        pathsOf(symbol.file.slice(folder.length)).some((path) => fits(`${name}/${path}`, symbol)),
      );
  };
  // A file is a module, or else a part of its folder's.
  const readings = [
    (symbol: CodeSymbol) =>
      [symbol, ...ownersOf(project, symbol)].some((each) => fits(namespaceOf(project, each), symbol)),
    (symbol: CodeSymbol) => modulePathsOf(symbol.file).some((path) => fits(path, symbol)),
    (symbol: CodeSymbol) => fits(posix.dirname(symbol.file), symbol),
    (symbol: CodeSymbol) => inPackages(symbol, modulePathsOf),
    (symbol: CodeSymbol) => inPackages(symbol, (file) => [posix.dirname(file)]),
    (symbol: CodeSymbol) => isNear(project, symbol, wanted.slice(0, -1)),
  ];
  for (const reading of readings) {
    const found = namesakes.filter(reading);
    if (found.length > 0) return found;
  }
  return [];
}

function namespaceOf(project: Project, symbol: CodeSymbol): string {
  const parent = symbol.parent === symbol.file ? undefined : project.symbol(symbol.parent ?? "");
  return parent ? namespaceOf(project, parent) : (symbol.namespace ?? "");
}

/** The types that a member may belong to if it is defined outside them with no namespace, as `void Cart::add() {}` is. */
function ownersOf(project: Project, symbol: CodeSymbol): CodeSymbol[] {
  const owner = qualifiedName(symbol).split(".").at(-2);
  const isApart = owner && symbol.parent === symbol.file && !symbol.namespace;
  const group = (file: string) => languageOf(file)?.linksWith ?? languageOf(file)?.name;
  return isApart ? project.symbolsNamed(owner).filter(({ file }) => group(file) === group(symbol.file)) : [];
}

function modulePathsOf(file: string): string[] {
  const stem = file.slice(0, file.length - posix.extname(file).length);
  return [stem, stem.replace(UNNAMED, "")];
}

/** For a name that is exported further up than it is declared. A member needs its container named. */
function isNear(project: Project, symbol: CodeSymbol, qualifiers: string[]): boolean {
  const containers = partsOf(qualifiedName(symbol)).slice(0, -1);
  const places = [...partsOf(`${symbol.file}/${namespaceOf(project, symbol)}`), ...containers];
  const isMemberNamed = containers.length === 0 || containers.at(-1) === qualifiers.at(-1);
  return isMemberNamed && qualifiers.every((part) => places.includes(part));
}

interface Package {
  /** Empty, or with a closing slash. */
  folder: string;
  name: string;
}

function packagesIn(project: Project): Package[] {
  return project.allPaths.flatMap((path) => {
    if (groupsSteeredBy(path).length === 0) return [];
    try {
      const name = PACKAGE_NAME.exec(project.read(path))?.[1];
      return name ? { folder: path.slice(0, path.lastIndexOf("/") + 1), name } : [];
    } catch {
      // An unreadable manifest names no package.
      return [];
    }
  });
}
