/** What the route evaluator needs of a language. The rules of its frameworks are in frameworks/. */
import type { Lookups } from "../lookups.ts";
import type { Code } from "./code.ts";

export type ReadCode = (path: string, text: string) => Code[];

/** The language's own resolver, for a module that a string or an import names. */
export interface ModuleFinder {
  find(specifier: string, from: string): string | undefined;
  /** Where a name that the package at `path` lacks may be a module inside it. */
  inside?(path: string, name: string): string | undefined;
}

export interface Routing {
  loadReader(): Promise<ReadCode>;
  /** Without it, names are followed through the graph's edges alone. */
  moduleFinder?(lookups: Lookups): ModuleFinder;
  /** The name under which a module keeps what it exports as a whole. */
  wholeExport?: string;
  /** A method of a router that has no rule gives the router back. */
  chainsCalls?: boolean;
  /** Methods of one name differ by their parameters. */
  hasOverloads?: boolean;
  /** Middleware takes a router and gives a handler that stands for it, as in `logged(mux)`. */
  wrapsRouters?: boolean;
}
