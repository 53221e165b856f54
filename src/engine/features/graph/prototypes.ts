/** `int heat(int);` in a header and its definition are one function, and calls lead to the definition. */
import { syntaxDetailOf } from "../../index/parse/parse-one.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import { languageOf, loadLanguage } from "../../languages/registry.ts";
import { type CodeSymbol, isCallable } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { groupOfFile } from "../coverage/file-kinds.ts";

/** Each costs a look at its namesakes, and so many are ambiguous anyway. */
const MAX_SYMBOLS = 50;

/** Puts its definitions in the place of each prototype that has no calls of its own. */
export async function withDefinitions(
  project: Project,
  symbols: readonly CodeSymbol[],
): Promise<readonly CodeSymbol[]> {
  if (symbols.length > MAX_SYMBOLS) return symbols;
  const found = new Map<string, CodeSymbol>();
  for (const symbol of symbols) {
    const definitions = await definitionsOf(project, symbol);
    for (const one of definitions.length > 0 ? definitions : [symbol]) found.set(one.id, one);
  }
  return [...found.values()];
}

async function definitionsOf(project: Project, symbol: CodeSymbol): Promise<CodeSymbol[]> {
  const language = languageOf(symbol.file);
  if (!isCallable(symbol) || language?.tier !== "resolved" || lastSignOf(project, symbol) !== ";") return [];
  const definitions = project
    .symbolsNamed(symbol.name)
    .filter(
      (other) =>
        isCallable(other) &&
        (other.exported || other.file === symbol.file || symbol.kind === "method") &&
        groupOfFile(project, other.file) === groupOfFile(project, symbol.file) &&
        fullName(project, other) === fullName(project, symbol) &&
        lastSignOf(project, other) === "}",
    );
  if (definitions.length === 0 || !(await loadLanguage(language)).checks?.hasPrototypes) return [];
  if ((await project.graph()).boundTo(symbol.id).some(({ relation }) => relation === "calls")) return [];
  if (definitions.length === 1) return definitions;
  const [own, ...others] = await Promise.all([symbol, ...definitions].map((one) => parameterTypes(project, one)));
  const same = definitions.filter((_, at) => others[at] === own);
  return same.length > 0 ? same : definitions;
}

async function parameterTypes(project: Project, { id, file }: CodeSymbol): Promise<string | undefined> {
  const detail = await syntaxDetailOf(project, file);
  const [header] = detail?.headers[detail.declared.findIndex((symbol) => symbol.id === id)] ?? [];
  return header?.parameters.map(({ type }) => type).join();
}

const lastSignOf = (project: Project, { file, end }: CodeSymbol) => project.read(file)[end - 1];

function fullName(project: Project, symbol: CodeSymbol): string {
  let top = symbol;
  while (top.parent && top.parent !== top.file) top = project.symbol(top.parent) ?? { ...top, parent: undefined };
  return `${top.namespace ?? ""} ${qualifiedName(symbol)}`;
}
