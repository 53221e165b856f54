import { type Collector, handlers, type Statement } from "../../resolve/extract/collector.ts";
import { define } from "../../resolve/extract/declarations.ts";
import { ANY_COUNT, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { scriptIn } from "./scripts.ts";

/** In a path: the folder of the script itself, and a part that is only known at run time. */
export const OWN_FOLDER = "\u0001";
export const OPAQUE = "\u0002";
/** Begins the path of a script that is run and not sourced. */
export const RUN = "\u0003";
/** The shell has one namespace for functions. */
export const FUNCTIONS = "functions";

/** Finds the scripts that source a file with the last part of this path. */
export const sourcingKey = (path: string): string =>
  `sources ${path.slice(Math.max(...["/", OWN_FOLDER, OPAQUE].map((mark) => path.lastIndexOf(mark))) + 1)}`;

const MAX_PATH = 500;
const OWN_PATH = /^\$\{?(0|BASH_SOURCE)\b/;
/** Commands that run their first argument as a command. */
const RUNNERS = new Set(["trap", "time", "eval", "run"]);

/** The text that each variable of a file was given last. */
const variables = new WeakMap<Collector, Map<string, string>>();

/** What a word expands to, as far as the file tells. */
function expand(file: Collector, node: Syntax | undefined): string {
  switch (node?.type) {
    case "word":
    case "string_content":
    case "number":
      return node.text;
    case "raw_string":
      return node.text.slice(1, -1);
    case "string":
    case "concatenation":
      return node.children
        .map((part) => expand(file, part))
        .join("")
        .slice(0, MAX_PATH);
    case "simple_expansion":
    case "expansion": {
      const known = OWN_PATH.test(node.text)
        ? `${OWN_FOLDER}/script`
        : (variables.get(file)?.get(node.first?.text ?? "") ?? OPAQUE);
      return node.text.endsWith("%/*}") ? `${known}/..` : known;
    }
    case "command_substitution":
    case "list":
    case "redirected_statement":
      return expand(file, node.first);
    case "command":
      return output(file, node);
    default:
      return OPAQUE;
  }
}

/** `cd` stands for `cd ... && pwd`. */
function output(file: Collector, command: Syntax): string {
  const name = command.get("name")?.text ?? "";
  const argument = expand(file, command.getAll("argument").at(-1));
  if (name === "dirname") return `${argument}/..`;
  return ["cd", "realpath", "readlink"].includes(name) ? argument : OPAQUE;
}

function callIn(file: Collector, word: Syntax | undefined): void {
  const name = word && /^[^\s;]+/.exec(expand(file, word))?.[0];
  if (word && name && !name.includes(OPAQUE))
    file.use(file.select(file.add("namespace", FUNCTIONS), name, ANY_COUNT), word);
}

function runScript(file: Collector, words: Syntax[]): void {
  const texts = words.map((word) => expand(file, word));
  const index = scriptIn(texts) ?? -1;
  const [word, path] = [words[index], texts[index]];
  if (!word || !path) return;
  const script = file.add("module", RUN + path);
  // Any other path depends on the working directory or on a variable.
  const isExact = path.startsWith(OWN_FOLDER) && !path.includes(OPAQUE);
  file.imports(isExact ? script : file.either([script, UNKNOWN]), word);
}

const command: Statement = (file, node) => {
  const [name, [first]] = [node.get("name"), node.getAll("argument")];
  if (name?.text === "source" || name?.text === ".") {
    const path = expand(file, first);
    file.imports(file.add("module", path), node);
    file.provides.add(sourcingKey(path));
  } else if (name?.first) {
    callIn(file, name.first);
    runScript(file, [name.first, ...node.getAll("argument")]);
  }
  if (RUNNERS.has(name?.text ?? "")) callIn(file, first);
  file.visitAll(node.children);
};

export const HANDLERS = handlers(
  {},
  {
    "<root>"(file, node) {
      file.enter({ kind: "namespace", key: FUNCTIONS });
      file.visitAll(node.children);
    },
    function_definition(file, node) {
      const [name, body] = [node.get("name"), node.get("body")];
      if (!name) return;
      const isNested = file.isLocal;
      const binding = define(file, { node, name, kind: "function", body, exported: true }, () => file.visit(body));
      if (isNested) file.bind(binding, file.enclosing("namespace"));
    },
    command,
    variable_assignment(file, node) {
      const known = variables.get(file) ?? new Map<string, string>();
      variables.set(file, known.set(node.get("name")?.text ?? "", expand(file, node.get("value"))));
      file.visit(node.get("value"));
    },
  },
);
