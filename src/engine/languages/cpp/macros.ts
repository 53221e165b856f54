/**
 *     #define STEP(name) int name(void)
 *     STEP(preheat) { return warm(); }
 *
 * Macros are never expanded. Their bodies are searched for calls, and for the few shapes that declare something.
 */
import type { Collector, Statement } from "../../resolve/extract/collector.ts";
import { define, variable } from "../../resolve/extract/declarations.ts";
import { ANY_COUNT, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { inNamespace } from "./namespaces.ts";
import { codeOf } from "./reading.ts";

/** Provided for a namespace that a macro opens. What is declared in it is read as if it stood outside. */
export const openedByMacro = (key: string): string => `opened ${key}`;
/** Provided for a macro whose first argument is the base of the class that it declares. */
export const takesFixture = (macro: string): string => `fixture ${macro}`;
/** The key of the scopes that bind `MACRO(a, b) { … }` as `a` and `b`, where the macro is defined in another file. */
export const MADE_KEY = "made by a macro";
/** The key of the scopes that tell what a macro pastes around a function's name, as `step_#` for `step_##name`. */
export const AFFIXES_KEY = "pasted by a macro";

/** The macros of test frameworks whose body is a method, and which of their arguments is its class. */
const FIXTURES = new Map([
  ..."TEST_F TEST_P TYPED_TEST TYPED_TEST_P TEST_CASE_METHOD TEST_CASE_FIXTURE BENCHMARK_F BENCHMARK_DEFINE_F"
    .split(" ")
    .map((name) => [name, 0] as const),
  ["BOOST_FIXTURE_TEST_CASE", 1],
]);
const NAME = /(\.|->|#|::)?[ \t]{0,8}\b([A-Za-z_]\w*)(?=[ \t]{0,8}(\(|##|::)|)/g;
const NOT_CALLS = /^(if|for|while|switch|return|sizeof|defined|void|int|char|__\w+)$/;
const FUNCTION_HEAD = /^([\w\s*]*[\s*])(\w+(?:##\w+)*) ?\([^()]*\)$/;

interface HeadMacro {
  parameters: string[];
  /** The function's name, as the pieces that `##` joins. */
  pieces: string[];
  isStatic: boolean;
}

const headMacros = new WeakMap<Collector, Map<string, HeadMacro>>();

const defineMacro: Statement = (file, node) => {
  const [name, body] = [node.get("name"), node.get("value")];
  // Without a value it is a switch or an include guard.
  if (!name || !body?.text.trim()) return;
  const [code, parameters] = [codeOf(body.text), node.inside("parameters").map(({ text }) => text)];
  const declared = { node: node.spanning(node.start, body.start + code.trimEnd().length), name, body, exported: true };
  const read = () => readBody(file, body, code, parameters);
  const declare = () => {
    if (node.get("parameters")) define(file, { ...declared, kind: "function" }, read);
    else variable(file, { ...declared, kind: "variable" }, read);
  };
  // Beside a function of its name, it is that function's twin.
  if (file.scope.key === "") declare();
  else inNamespace(file, "", declare);
  noteShape(
    file,
    name.text,
    code
      .replace(/\s+/g, " ")
      .replace(/ ?## ?/g, "##")
      .trim(),
    parameters,
  );
};

function readBody(file: Collector, body: Syntax, code: string, parameters: string[]): Ref {
  for (const { 0: whole, 1: before, 2: name = "", 3: after, index } of code.matchAll(NAME)) {
    if (before === "#" || after === "##" || parameters.includes(name) || NOT_CALLS.test(name)) continue;
    const end = body.start + index + whole.length;
    const at = body.spanning(end - name.length, end);
    if (!before) file.name(at, after === "(" ? ANY_COUNT : "value");
    else if (after === "(") file.use(file.derive("any callable", [], name, ANY_COUNT), at);
  }
  return UNKNOWN;
}

function noteShape(file: Collector, macro: string, code: string, parameters: string[]): void {
  const opened = code.includes("}")
    ? []
    : Array.from(code.matchAll(/(?<!inline )\bnamespace (\w+) ?\{/g), ([, name]) => name);
  for (const index of opened.keys()) {
    const key = opened.slice(0, index + 1).join(".");
    inNamespace(file, key, () => file.provides.add(openedByMacro(key)));
  }
  if (parameters[0] && /: ?public (\w+)/.exec(code)?.[1] === parameters[0]) file.provides.add(takesFixture(macro));
  const [, type, name] = (code.length < 300 && FUNCTION_HEAD.exec(code)) || [];
  const pieces = name?.split("##") ?? [];
  if (!pieces.some((piece) => parameters.includes(piece))) return;
  if (pieces.length > 1) {
    const value = file.add("builtin", pieces.map((piece) => (parameters.includes(piece) ? "#" : piece)).join(""), []);
    file.within({ kind: "block", key: AFFIXES_KEY }, () => file.bind({ name: "", role: "value", value }));
  }
  const known = headMacros.get(file) ?? new Map<string, HeadMacro>();
  headMacros.set(file, known.set(macro, { parameters, pieces, isStatic: /\bstatic\b/.test(type ?? "") }));
}

/** The function that `MACRO(…) { … }` defines, if this file defines the macro as the head of one. */
export function madeFunction(file: Collector, macro: Syntax, given: Syntax[]) {
  const head = headMacros.get(file)?.get(macro.text);
  const parts = head?.pieces.map((piece) => given[head.parameters.indexOf(piece)]) ?? [];
  const name = parts.find(Boolean);
  const label = head?.pieces.map((piece, index) => parts[index]?.text ?? piece).join("");
  return head && name && label ? { name, label, isStatic: head.isStatic } : undefined;
}

/** Lets the body of `TEST_F(Fixture, Name)` see the members of its fixture. */
export function enterFixture(file: Collector, macro: Syntax, given: Syntax[]): void {
  const position = FIXTURES.get(macro.text);
  const name = given[position ?? 0];
  if (!name) return;
  const isKnown = position !== undefined;
  const type = file.resume(file.scope.parent ?? 0, () => file.lookUp(name.text, "type", name));
  const self = isKnown ? file.instance(file.use(type, name)) : file.derive("fixture", [type], macro.text);
  file.bind({ name: "this", role: "value", value: self });
  file.open(self);
}

/** Macros that were blanked for the grammar's sake, or that stand in a condition, are uses too. */
function useHiddenMacros(file: Collector, root: Syntax): void {
  const { uses, nameStarts } = file.facts;
  const seen = new Set([...uses.map(({ at }) => at), ...nameStarts]);
  for (const { 0: name, index } of codeOf(root.spanning(0, Infinity).text).matchAll(/\b[A-Z][A-Z\d]*_[A-Z\d_]+\b/g)) {
    if (!seen.has(index)) file.name(root.spanning(index, index + name.length), "value");
  }
}

export const MACROS: Record<string, Statement> = {
  "<root>": (file, node) =>
    inNamespace(file, "", () => {
      file.visitAll(node.children);
      useHiddenMacros(file, node);
    }),
  "preproc_def preproc_function_def": defineMacro,
};
