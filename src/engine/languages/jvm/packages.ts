import type { Collector } from "../../resolve/extract/collector.ts";
import type { Ref } from "../../resolve/facts.ts";
import type { Rules } from "../../resolve/link/rules.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

export const dotted = (names: Syntax[]): string => names.map(({ text }) => text).join(".");

/** Shares the declarations that follow with the package's other files, whose own declarations come into view. */
export function enterPackage(file: Collector, key: string): void {
  file.enter({ kind: "namespace", key });
  file.open(file.add("namespace", key));
}

/** What `names` mean, read from `start` on. */
export const pathFrom = (file: Collector, start: Ref, names: Syntax[]): Ref =>
  names.reduce((owner, { text }) => file.select(owner, text, "any"), start);

/** An import of Java or Kotlin. A wildcard ranks below the file's package, so it goes into the outermost scope. */
export function importPath(file: Collector, names: Syntax[], isWildcard: boolean, alias = names.at(-1)): void {
  if (!alias) return;
  const value = file.imports(pathFrom(file, file.add("namespace", ""), names), names.at(-1) ?? alias);
  if (isWildcard) file.resume(0, () => file.open(value));
  else file.bind({ name: alias.text, role: "import", value });
}

/** The first part of a fully qualified name. */
export const rootPackage: Rules["unbound"] = ({ program }, { name, want }) =>
  typeof want !== "number" && program.hasNamespace(name) ? { kind: "namespace", key: name } : undefined;
