/**
 *     defmodule Town.Card do
 *       def renew(card, years \\ 1), do: card
 *     end
 *
 * The clauses of a function share one symbol. Namesakes of another arity are other functions.
 */
import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import { variable } from "../../resolve/extract/declarations.ts";
import type { Ref } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import {
  argumentsOf,
  functionNamed,
  ITSELF,
  keywordsOf,
  lastPart,
  OWN_FUNCTIONS,
  offers,
  optionOf,
  quotedBy,
  withArity,
} from "./names.ts";

interface Context {
  /** The dotted name of the module being read. */
  path: string[];
  /** The module's own scope. */
  module: number;
  /** The function being read. */
  function?: string;
  /** For each name, the arity of its latest clause. */
  arities: Map<string, number>;
}

const contexts = new WeakMap<Collector, Context>();
const contextOf = (file: Collector): Context => contexts.get(file) ?? { path: [], module: 0, arities: new Map() };

function inContext(file: Collector, change: Partial<Context>, read: () => void): void {
  const outer = contextOf(file);
  contexts.set(file, { ...outer, ...change });
  read();
  contexts.set(file, outer);
}

const bodyOf = (node: Syntax) => node.ofType("do_block") ?? optionOf(node, "do");

function declareModule(file: Collector, node: Syntax, written: Syntax, path: string[], bases: Ref[]): void {
  const [name, body, outer] = [lastPart(written), bodyOf(node), contextOf(file).path];
  const kind = node.first?.text === "defprotocol" ? "interface" : "module";
  const isNested = outer.every((part, index) => part === path[index]);
  const qualifier = path.slice(isNested ? outer.length : 0, -1).join(".") || undefined;
  file.declare({ node, name, label: path.at(-1), kind, body, qualifier, exported: true }, (symbol) =>
    file.within({ kind: "type", symbol, bases }, (module) => {
      const value = file.add("definition", module);
      file.within({ kind: "block", key: path.slice(0, -1).join(".") }, () =>
        file.bind({ name: path.at(-1) ?? "", role: "type", value, symbol }),
      );
      file.bind({ name: ITSELF, role: "value", value: file.add("namespace", path.join(".")) });
      file.block(() => {
        file.bind({ name: ITSELF, role: "value", value });
        file.open(file.add("namespace", OWN_FUNCTIONS));
        inContext(file, { path, module, function: undefined, arities: new Map() }, () => file.visitAll(body?.children));
      });
    }),
  );
}

export const defineModule: Statement = (file, node) => {
  const [[written = node], outer] = [argumentsOf(node), contextOf(file).path];
  const parts = written.text.split(".").filter((part) => part !== ITSELF);
  // A nested module is aliased in the one around it.
  if (outer.length > 0 && written.type === "alias") {
    const name = parts[0] ?? "";
    const value = file.select(file.add("namespace", outer.join(".")), name, "type");
    file.bind({ name, role: "value", value, from: node.start });
  }
  if (/^[\w.]+$/.test(written.text)) declareModule(file, node, written, [...outer, ...parts], []);
  else file.within({ kind: "type" }, () => file.block(() => file.visitAll(node.children.slice(1))));
};

/** `defimpl Size, for: Card` is the module `Size.Card`. */
export const defineImplementation: Statement = (file, node) => {
  const [[protocol = node], type] = [argumentsOf(node), optionOf(node, "for")];
  const target = type?.type === "alias" ? type : type?.ofType("alias");
  file.visit(type);
  const path = [...protocol.text.split("."), ...(target?.text.split(".") ?? contextOf(file).path)];
  declareModule(file, node, target ?? protocol, path, [file.visit(protocol)]);
};

/** `f(a) when guard`, or `f(a) :: result`, without what follows the parameters. */
export function headOf(written: Syntax | undefined): { name?: Syntax; parameters: Syntax[] } {
  if (written?.has("when") || written?.has("::")) return headOf(written.first);
  const name = written?.type === "call" ? written.first : written;
  return { name: name?.type === "identifier" ? name : undefined, parameters: argumentsOf(written) };
}

/** The names in each `@spec` whose function has not been read yet. */
const specs = new WeakMap<Collector, Map<string, Syntax[]>>();

export function noteSpec(file: Collector, written: Syntax): void {
  const [{ name, parameters }, waiting = new Map<string, Syntax[]>()] = [headOf(written), specs.get(file)];
  if (!name) return;
  const key = withArity(name.text, parameters.length);
  specs.set(file, waiting.set(key, [...(waiting.get(key) ?? []), name]));
}

/** `prefix` keeps a callback apart from a function of its name. */
export function declareFunction(
  file: Collector,
  node: Syntax,
  head: Syntax | undefined,
  read: () => void,
  prefix = "",
): void {
  const [{ name, parameters }, { arities }] = [headOf(head), contextOf(file)];
  if (!name) {
    read();
    return;
  }
  const home = file.enclosing("type") ?? 0;
  const keyOf = (arity: number) => prefix + withArity(name.text, arity);
  const overloads = !prefix && arities.get(name.text) === parameters.length;
  arities.set(name.text, prefix ? -1 : parameters.length);
  const exported = !/^def(macro|guard)?p$/.test(node.first?.text ?? "");
  file.declare({ node, name, kind: "function", body: bodyOf(node), exported, overloads }, (symbol) =>
    file.within({ kind: "function", symbol }, (id) => {
      const [value, defaults] = [file.add("definition", id), parameters.filter((one) => one.has("\\\\")).length];
      for (let arity = parameters.length - defaults; !overloads && arity <= parameters.length; arity++) {
        file.bind({ name: keyOf(arity), role: "function", value, symbol, private: !exported }, home);
      }
      // The symbol stands at its first clause. A rename must also find its `@spec` and the later ones.
      const specified = specs.get(file)?.get(keyOf(parameters.length))?.splice(0) ?? [];
      for (const at of overloads ? [...specified, name] : specified)
        functionNamed(file, undefined, at, parameters.length, "value");
      inContext(file, { function: name.text }, read);
    }),
  );
}

export const defineFunction: Statement = (file, node) => {
  const [head, ...rest] = argumentsOf(node);
  declareFunction(file, node, head, () => {
    const guards = head?.has("when") ? head.children.slice(1) : [];
    file.visitAll([...headOf(head).parameters, ...guards, ...rest, ...node.allOfType("do_block")]);
  });
};

export const defineDelegate: Statement = (file, node) => {
  const [[head], alias] = [argumentsOf(node), optionOf(node, "as")];
  const { name, parameters } = headOf(head);
  declareFunction(file, node, head, () => {
    const target = alias?.spanning(alias.start + 1) ?? name;
    if (target) functionNamed(file, file.visit(optionOf(node, "to")), target, parameters.length);
  });
};

export function defineAttribute(file: Collector, node: Syntax, name: Syntax, value: Syntax | undefined): void {
  const declared = { node, name, kind: "variable", exported: false, overloads: true } as const;
  variable(file, declared, () => file.visit(value), { name: `@${name.text}`, from: node.end });
}

/** What a quoted block defines and imports goes to the module that uses it, not to the one that it stands in. */
export const readQuote: Statement = (file, node) => {
  const { function: name, module } = contextOf(file);
  const offered = file.within({ kind: "module" }, (id) => id);
  const defined = file.within({ kind: "type" }, (id) => {
    file.block(() => {
      offers.set(file.scope, offered);
      const body = [...keywordsOf(node).map(({ value }) => value), ...(node.ofType("do_block")?.children ?? [])];
      inContext(file, { arities: new Map() }, () => file.visitAll(body));
    });
    return id;
  });
  const names = quotedBy(name ?? "__using__");
  file.bind({ name: names.defined, role: "value", value: file.add("definition", defined) }, module);
  file.bind({ name: names.offered, role: "value", value: file.add("definition", offered) }, module);
};

export function addBehaviour(file: Collector, written: Syntax | undefined): void {
  const scope = file.scopeAt(file.enclosing("type") ?? 0);
  scope.bases = [...(scope.bases ?? []), file.visit(written)];
}
