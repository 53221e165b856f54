import { words } from "../../base/words.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { anyOf } from "../api/hooks.ts";
import { lineBefore, type Naming } from "../api/naming.ts";

const KEYWORDS =
  words(`abstract and array as break callable case catch class clone const continue declare default die do
  echo else elseif empty enddeclare endfor endforeach endif endswitch endwhile eval exit extends false final finally fn for
  foreach function global goto if implements include include_once instanceof insteadof interface isset list match namespace
  new null or print private protected public readonly require require_once return static switch throw trait true try unset
  use var while xor yield`);
const TYPE_WORDS = words("bool float int iterable mixed never object parent self string void");

function eloquentNamesOf({ name }: CodeSymbol): string[] {
  const [, scope, attribute] = /^(?:scope([A-Z]\w*)|[gs]et(\w+)Attribute)$/.exec(name) ?? [];
  if (scope) return [scope.charAt(0).toLowerCase() + scope.slice(1)];
  return attribute ? [attribute.replace(/\B[A-Z]/g, "_$&").toLowerCase()] : [];
}

export const naming: Naming = {
  // Only `class` is barred everywhere: a member may be named like any other keyword.
  keywords: words("class"),
  keyMarks: /^\$/,
  ignoresCase: true,
  fieldsApartFromMethods: true,
  reflects: true,
  sharesProperties: true,
  namesFileAfterType: true,
  overrideMark: /#\[\\?Override\b/,
  hooks: {
    plainBases: anyOf("stdClass Stringable ArrayAccess Countable Iterator IteratorAggregate JsonSerializable"),
    basesReadFields: true,
    plainDecorators: anyOf("Override Deprecated ReturnTypeWillChange AllowDynamicProperties"),
    namelessDecorators: anyOf("Test DataProvider Covers\\w+ Group Route As\\w+"),
    conventions: [
      { by: "PHPUnit", file: /Test\.php$/, name: /^test/, kinds: ["method"], isForm: true },
      { by: "PHPUnit", file: /Test\.php$/, name: /Test$/, kinds: ["class"], isForm: true },
      { by: "Eloquent, which names a table after it", base: /^(Model|Authenticatable|Pivot)$/, kinds: ["class"] },
      { by: "Laravel", file: /(^|\/)(Jobs|Listeners|Middleware|Commands)\//, name: /^(handle|failed|terminate)$/ },
      { by: "Laravel", file: /(^|\/)(Policies|Observers)\//, kinds: ["class", "method"] },
    ],
  },
  calledByName: /\bfunction\s+&?__/,
  libraryMethods: {
    ArrayAccess: "offsetExists offsetGet offsetSet offsetUnset",
    Countable: "count",
    Iterator: "current key next rewind valid",
    IteratorAggregate: "getIterator",
    JsonSerializable: "jsonSerialize",
    TestCase: "setUp tearDown setUpBeforeClass tearDownAfterClass",
  },
  // Eloquent calls `scopeActive` for `active()`, and `getFullNameAttribute` for `full_name`.
  otherSpellings(symbol) {
    const [alias] = eloquentNamesOf(symbol);
    return alias && `(->|::)${alias}\\b`;
  },
  aliasesOf: eloquentNamesOf,
  judge({ mention: { place, start, nodes }, symbol, text }) {
    const before = lineBefore(text, start);
    if (place === "comment") return /@\w/.test(before) ? "possible" : undefined;
    // A constructor's parameter may be a property too. Any other variable is a local.
    if (nodes[1]?.type === "variable_name" && !/(::|->)\s*\$$/.test(before)) {
      const method = nodes.find(({ type }) => type === "method_declaration");
      return symbol.kind === "field" && method?.get("name")?.text === "__construct" ? "possible" : "unrelated";
    }
    // A class with its namespace, a file to include, or `Controller@method`.
    const isPath = /[\\/@]$/.test(before) || text.startsWith(".php", start + symbol.name.length);
    return place === "string" && isPath ? "possible" : undefined;
  },
  objection({ kind }, newName) {
    if (kind === "method" || kind === "field") return undefined;
    const word = newName.toLowerCase();
    const isReserved = KEYWORDS.has(word) || (kind !== "function" && TYPE_WORDS.has(word));
    return isReserved ? `"${newName}" is a reserved word. Choose another name.` : undefined;
  },
};
