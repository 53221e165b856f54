import type { Table } from "../../resolve/packed.ts";
import type { TermRecord, Use } from "./packing.ts";
import type { Ref } from "./terms.ts";

export const USE_RELATIONS = ["calls", "inherits", "overrides", "references"] as const;
export type UseRelation = (typeof USE_RELATIONS)[number];

export interface Import {
  specifier: string;
  line: number;
  offset: number;
  /** The exports that it asks for by name. */
  names?: { name: string; line: number }[];
}

/** A specifier that is `name`, or begins with `name/` unless it `isExact`, means `target` in the project. */
export interface Alias {
  name: string;
  target: string;
  isExact: boolean;
}

/** What the linker keeps of one file. */
export interface Facts {
  /** The strings of the tables. */
  strings: string[];
  terms: Table<TermRecord>;
  termCount: number;
  /** For each of the file's symbols, the term that declares it. */
  declarations: Ref[];
  uses: Record<UseRelation, Table<Use>>;
  imports: Import[];
  /** A namespace term. */
  exports: Ref;
  /** The specifiers of `export *`. */
  wildcards: string[];
  /** The value of `module.exports =` or `export =`. */
  assigned?: Ref;
  /** A namespace term with what the file adds to the global scope. */
  globals: Ref;
  /** A namespace term with the `stored` terms. */
  stored: Ref;
  /** The namespace terms of `declare module "specifier"`. */
  augmentations: Ref[];
  /** True for an ES module that parsed in full, so that a name missing from its exports is an error. */
  listsAllExports: boolean;
  isJavaScript: boolean;
  /** Only of a bundler's configuration. */
  aliases?: Alias[];
}

/** The keys by which a linker finds the files that declare something. */
export const PROVIDES = {
  export: (name: string) => `export ${name}`,
  global: (name: string) => `global ${name}`,
  augmentation: (name: string) => `augment ${name}`,
  stored: (name: string) => `stored ${name}`,
  aliases: "aliases",
};
