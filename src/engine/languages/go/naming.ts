import { posix } from "node:path";
import { words } from "../../base/words.ts";
import type { Naming } from "../api/naming.ts";
import { handedTo, hooks, isExported } from "./hooks.ts";

/** The methods of the standard library's common interfaces, which a type implements without saying so. */
const STANDARD_METHODS = [
  /(String|GoString|Error)\(\) string/,
  /(Unwrap\(\) (\[\])?|(Close|Flush)\(\) |Set\(\w* ?string\) |Scan\(\w* ?(any|interface\{\})\) )error/,
  /(Is\(\w* ?error|As\(\w* ?(any|interface\{\}))\) bool/,
  /(Read|Write)(At)?\(\w* ?\[\]byte.*error\)/,
  /(Read|Write|Unread)(Byte|Rune)\(.*error/,
  /(ReadFrom|WriteTo)\(\w* ?io\./,
  /Seek\(\w* ?int64/,
  /Len\(\) int\b|(Less|Swap)\(\w+, \w+ int\)|Push\(\w* ?(any|interface\{\})\)|Pop\(\) (any|interface\{\})/,
  /(Unm|M)arshal(JSON|Text|Binary|XML|YAML)\(|Gob(En|De)code\(|ServeHTTP\(|RoundTrip\(|Format\(\w* ?fmt\.State|Value\(\) \(driver\./,
];

export const naming: Naming = {
  keywords:
    words(`break case chan const continue default defer else fallthrough for func go goto if import interface map
    package range return select struct switch type var init _`),
  membersNeedReceiver: true,
  sharedMembers: "interface methods",
  hooks,
  handedTo,
  returnedBy({ nodes }) {
    const maker = nodes[nodes.findIndex(({ field }) => field === "result") + 1];
    return maker?.type === "function_declaration" ? maker.get("name") : undefined;
  },
  // `ExampleOven_Warm` documents `Oven.Warm`, and `go vet` fails if that is gone.
  otherSpellings: ({ name, kind }) =>
    isExported(name)
      ? `\\bExample${kind === "method" || kind === "field" ? "[^\\W_]+_" : ""}${name}(_\\w+)?\\(`
      : undefined,
  calledByName: new RegExp(
    `^func (main|init|TestMain)\\(|^(func \\([^)]*\\) )(${STANDARD_METHODS.map(({ source }) => source).join("|")})`,
  ),
  isVisibleIn: ({ name, file }, path) => isExported(name) || posix.dirname(file) === posix.dirname(path),
  judge({ mention: { place, nodes, start }, symbol, text }) {
    if (place === "string")
      return text[start - 1] === "." && nodes[0]?.text.includes("{{") && isExported(symbol.name)
        ? "possible"
        : undefined;
    const [node, parent] = nodes;
    const isOwnName = node?.type === "package_identifier" || node?.type === "label_name";
    return place === "unread" && (isOwnName || parent?.type.endsWith("parameter_declaration"))
      ? "unrelated"
      : undefined;
  },
  objection({ name, file, kind }, newName, paths) {
    if (!isExported(name) || isExported(newName)) return undefined;
    if (kind === "field") return "Encoders and templates would no longer see the field. Begin the name with a capital.";
    const outside = paths.find((path) => posix.dirname(path) !== posix.dirname(file));
    return outside && `"${newName}" would not be exported, and ${outside} uses it. Begin the name with a capital.`;
  },
};
