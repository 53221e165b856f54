/** Reduces Python to what decides routes. */

import { posix } from "node:path";
import type { Facts } from "../../resolve/facts.ts";
import { bundledGrammar } from "../../resolve/language.ts";
import { Program } from "../../resolve/link/program.ts";
import type { Value } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import type { Lookups } from "../api/lookups.ts";
import { at, type Code, declare, memberOf } from "../api/routing/code.ts";
import * as common from "../api/routing/lower.ts";
import type { ModuleFinder, Routing } from "../api/routing/routing.ts";
import { modulesOf } from "./modules.ts";
import { pythonRules } from "./rules.ts";

const PACKAGE_FILE = "__init__.py";

const moduleOf = (node: Syntax, module: string): Code => at(node, { kind: "import", module });

const loadReader = () =>
  common.codeReader(bundledGrammar("python"), {
    identifier: common.name,
    attribute: common.member,
    call: common.call,
    string: common.string,
    concatenated_string: (node, lower) => ({ kind: "sum", parts: node.children.map(lower) }),
    binary_operator: common.sum("+"),
    "list tuple set expression_list pattern_list tuple_pattern": common.list,
    dictionary: (node, lower) => ({ kind: "record", items: node.children.map(lower) }),
    "keyword_argument pair": common.pair,
    "expression_statement parenthesized_expression decorator list_splat await": common.inner,
    "assignment augmented_assignment": (node, lower) =>
      node.get("right") ? common.assignment(node, lower) : undefined,
    return_statement: common.returned,
    for_statement: (node, lower) => ({
      kind: "loop",
      target: lower(node.get("left")),
      list: lower(node.get("right")),
      body: node.inside("body").map(lower),
    }),
    "function_definition lambda": (node, lower) => {
      const parameters = common.parametersOf(node.inside("parameters"), ({ first }) => first);
      const self = /^(self|cls)$/.test(parameters[0]?.name ?? "") ? parameters.shift()?.name : undefined;
      return { kind: "function", name: node.get("name")?.text, parameters, self, body: node.inside("body").map(lower) };
    },
    class_definition: (node, lower) => ({
      kind: "class",
      name: node.get("name")?.text ?? "",
      bases: node.inside("superclasses").map((base) => lower(base.type === "subscript" ? base.first : base)),
      body: node.inside("body").map(lower),
    }),
    decorated_definition: (node, lower) => ({
      ...lower(node.last),
      decorators: node.allOfType("decorator").map(lower),
    }),
    import_statement: (node) => ({
      kind: "other",
      parts: node.children.map((one) => {
        const module = (one.get("name") ?? one.first ?? one).text;
        return declare(one, one.get("alias")?.text ?? module, moduleOf(one, module));
      }),
    }),
    import_from_statement: (node) => {
      const module = moduleOf(node, node.first?.text ?? "");
      const parts = node.children.slice(1).map((one) => {
        if (one.type === "wildcard_import") return declare(one, `*${one.start}`, module);
        const name = one.get("name") ?? one;
        return declare(one, (one.get("alias") ?? one).text, memberOf(name, module, name.text));
      });
      return { kind: "other", parts };
    },
  });

/** A package without an `__init__.py` goes by that path all the same. */
function pathOf(module: Value): string | undefined {
  if (module.kind === "namespace") return posix.join(module.key, PACKAGE_FILE);
  return module.kind === "definition" ? module.scope.file.path : undefined;
}

function moduleFinder(lookups: Lookups): ModuleFinder {
  const program = new Program(lookups as Lookups<Facts>, pythonRules);
  const modules = modulesOf(program);
  return {
    find(specifier, from) {
      const file = program.file(from);
      return file && pathOf(modules.find(specifier, file));
    },
    inside: (path, name) =>
      posix.basename(path) === PACKAGE_FILE ? pathOf(modules.inNamespace(posix.dirname(path), name)) : undefined,
  };
}

export const routing: Routing = { loadReader, moduleFinder };
