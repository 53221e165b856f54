import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import {
  type Called,
  callReader,
  hasToken,
  type Imported,
  importedName,
  type SyntaxTable,
  wholeModule,
} from "../../syntax/tree-sitter/table.ts";

const DEFINES = /^def(p|macrop?|guardp?|delegate|np?)?$/;
const ABOUT_THE_NEXT = /^(doc|typedoc|spec|impl|deprecated|since|tag|decorate)$/;
const CHOOSES = /^(if|unless|for|with)$/;

const called = callReader({ selections: "dot", names: "identifier" });
const targetOf = (node: Syntax | undefined) => (node?.type === "call" && node.first?.text) || "";
const argumentsOf = (node: Syntax | undefined) => node?.ofType("arguments")?.children ?? [];
const optionOf = (node: Syntax, name: string) =>
  argumentsOf(node)
    .at(-1)
    ?.children.find((pair) => pair.type === "pair" && pair.first?.text.trim() === `${name}:`)?.last;

/** The `bake(tray)` of `def bake(tray) when ...`. */
function headIn(definition: Syntax): Syntax | undefined {
  const [head] = DEFINES.test(targetOf(definition)) ? argumentsOf(definition) : [];
  return head?.has("when") ? head.first : head;
}

function parameterOf(node: Syntax): WrittenParameter {
  const [pattern, value] = node.has("\\\\") ? node.children : [node];
  return { node, name: pattern?.type === "identifier" ? pattern.text : undefined, default: value, passed: "position" };
}

/** They look like calls. A definition is met before its head. */
const heads = new WeakSet<Syntax>();

/** What a pipe passes is the first argument. */
function callOf(node: Syntax, parent: Syntax): Called[] {
  const head = headIn(node);
  if (head) heads.add(head);
  const isPiped = parent.has("|>") && node.field === "right";
  if (head || heads.has(node) || parent.has("@") || (node.type === "identifier" && !isPiped)) return [];
  const given = [...(isPiped ? parent.getAll("left") : []), ...argumentsOf(node)];
  return called(node.first ?? node, { given, trailing: node.allOfType("do_block") });
}

function importOf(node: Syntax): Imported[] {
  const keyword = targetOf(node);
  const [module] = /^(alias|import|require|use)$/.test(keyword) ? argumentsOf(node) : [];
  if (!module) return [];
  if (module.last?.type === "tuple") {
    return [{ from: module.first?.text ?? "", names: module.last.children.map((one) => importedName(one)) }];
  }
  const local = keyword === "alias" ? (optionOf(node, "as")?.text ?? module.text.split(".").at(-1)) : "*";
  return [{ from: module.text, names: keyword === "require" ? [] : [wholeModule(module, local)] }];
}

export const syntax: SyntaxTable = {
  strings: "string charlist sigil char quoted_atom",
  interpolations: "interpolation",
  branches: {
    call: (node) => CHOOSES.test(targetOf(node)),
    // The one clause of a plain `fn` chooses nothing.
    stab_clause: (node, parent) =>
      !/^(_\w*|true)$/.test(node.get("left")?.text ?? "_") &&
      (parent.type !== "anonymous_function" || parent.first !== node),
    binary_operator: hasToken("and", "or", "&&", "||"),
  },

  decorators: { unary_operator: (node) => node.has("@") && ABOUT_THE_NEXT.test(targetOf(node.first)) },
  headers: {
    call(node) {
      const head = headIn(node);
      return (
        head && {
          parameters: argumentsOf(head).map(parameterOf),
          body: node.ofType("do_block") ?? optionOf(node, "do"),
        }
      );
    },
  },

  calls: {
    "call identifier": callOf,
    map(node) {
      const name = node.ofType("struct")?.first;
      const content = node.ofType("map_content")?.children ?? [];
      return (
        name && [
          { name, form: "literal", given: content.flatMap((one) => (one.type === "keywords" ? one.children : one)) },
        ]
      );
    },
  },
  arguments: {
    atom: (node) => ({ node, literal: node.text.slice(1) }),
    pair: (node) => ({ node, name: node.first?.text.trim().slice(0, -1), value: node.last }),
    binary_operator: (node) => (node.has("|") ? { node, spread: "names" } : undefined),
  },
  tests: { cases: /^(test|property)$/, suites: /^describe$/ },

  imports: { call: importOf },
  deferred: { call: (node) => DEFINES.test(targetOf(node)), anonymous_function: true },
  statements: { "call binary_operator": true },
  sequences: "source do_block body block else_block",
  words: { atom: (node) => node },
};
