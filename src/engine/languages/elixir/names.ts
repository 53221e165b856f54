/**
 *     alias Town.Bus.Card
 *     Card.renew(card)
 *
 * A function is known by its name and arity, and is bound as `renew/1`.
 */
import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import { type Ref, UNKNOWN, type Want } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** Stands for the functions of the innermost module, which a module nested in it does not see. */
export const OWN_FUNCTIONS = "<own functions>";
/** The name under which a module's body holds the module. */
export const ITSELF = "__MODULE__";

export const argumentsOf = (call: Syntax | undefined): Syntax[] => call?.ofType("arguments")?.children ?? [];
export const withArity = (name: string, arity: number | string): string => `${name}/${arity}`;

/** The pairs of the keyword list that ends a call's arguments, or that `node` is. */
export function keywordsOf(node: Syntax | undefined): { key: Syntax; value: Syntax }[] {
  const last = node?.type === "call" ? argumentsOf(node).at(-1) : node;
  const list = last?.type === "list" ? last.last : last;
  return (list?.type === "keywords" ? list.children : []).flatMap(({ first: key, last: value }) =>
    key && value ? [{ key: key.spanning(key.start, key.start + key.text.lastIndexOf(":")), value }] : [],
  );
}

export const optionOf = (call: Syntax, name: string): Syntax | undefined =>
  keywordsOf(call).find(({ key }) => key.text === name)?.value;

/** The last part of a dotted name, which is the name of the module's symbol. */
export const lastPart = (node: Syntax): Syntax => node.spanning(node.start + node.text.lastIndexOf(".") + 1);

/** `A.B`, read from `start` on if there is one. */
export function moduleNamed(file: Collector, node: Syntax, start?: Ref): Ref {
  const [first = "", ...rest] = node.text.replace(/^Elixir\./, "").split(".");
  const head = start === undefined ? file.lookUp(first, "type", node) : file.select(start, first, "type");
  return file.use(
    rest.reduce((owner, part) => file.select(owner, part, "type"), head),
    lastPart(node),
  );
}

/** A use of a function of `owner`, or without one of a function that is in scope. */
export function functionNamed(
  file: Collector,
  owner: Ref | undefined,
  name: Syntax,
  arity: number,
  want: Want = arity,
): Ref {
  const key = withArity(name.text, arity);
  return file.use(owner === undefined ? file.lookUp(key, want, name) : file.select(owner, key, want), name);
}

/** Reads the first argument of a directive, which may be `A.{B, C}`. */
function modulesOf(file: Collector, node: Syntax): { written: Syntax; value: Ref }[] {
  const [written] = argumentsOf(node);
  if (!written) return [];
  if (written.last?.type !== "tuple") return [{ written, value: file.imports(file.visit(written), written) }];
  const start = file.visit(written.first);
  return written.last.children.map((one) => ({
    written: one,
    value: file.imports(moduleNamed(file, one, start), one),
  }));
}

/** The scope that tells those who `use` a quoted block what it imports and aliases. */
export const offers = new WeakMap<object, number>();

/** Runs `change` in the current scope, and again in what it offers. */
function alsoOffered(file: Collector, change: () => void): void {
  change();
  const offered = offers.get(file.scope);
  if (offered !== undefined) file.resume(offered, change);
}

export const readAlias: Statement = (file, node) => {
  const alias = optionOf(node, "as");
  for (const { written, value } of modulesOf(file, node)) {
    const name = lastPart(alias ?? written).text;
    if (alias || node.first?.text === "alias") {
      alsoOffered(file, () => file.bind({ name, role: "value", value, from: node.end }));
    }
  }
};

export const readImport: Statement = (file, node) => {
  const only = optionOf(node, "only");
  for (const { value: module } of modulesOf(file, node)) {
    if (only?.type !== "list") alsoOffered(file, () => file.open(module, node.end));
    for (const { key, value: arity } of keywordsOf(only)) {
      const value = functionNamed(file, module, key, Number(arity.text), "value");
      alsoOffered(file, () => file.bind({ name: withArity(key.text, arity.text), role: "value", value }));
    }
  }
};

/** The members of a module that hold the functions which the block quoted in `name` defines, and what it offers. */
export const quotedBy = (name: string) => ({ defined: `<defined by ${name}>`, offered: `<offered by ${name}>` });

export const readUse: Statement = (file, node) => {
  const [written, choice, ...rest] = argumentsOf(node);
  const [{ value: module } = { value: UNKNOWN }] = modulesOf(file, node);
  if (!written) return;
  file.use(file.select(module, withArity("__using__", 1), 1), node);
  file.visitAll(choice && [choice, ...rest]);
  // By custom, `use Web, :controller` takes the block that `Web.controller` quotes.
  const names = choice?.type === "atom" ? ["__using__", choice.text.slice(1)] : ["__using__"];
  const user = file.scopeAt(file.enclosing("type") ?? 0);
  for (const { defined, offered } of names.map(quotedBy)) {
    user.delegates = [...(user.delegates ?? []), file.select(module, defined, "type")];
    const value = file.select(module, offered, "type");
    alsoOffered(file, () => file.open(value, node.end));
  }
};
