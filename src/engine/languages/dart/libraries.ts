/**
 *     import 'package:orchard/pears.dart' as pears show weigh;
 *     export 'src/apples.dart'; part 'scales.dart';
 *
 * A file has three scopes. The first is what importers see: its declarations, parts and exports. Its code stands in
 * another, which sees its declarations, parts and imports. The third holds the declarations for both.
 */
import type { Collector } from "../../resolve/extract/collector.ts";
import type { Ref } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** The member of a file through which its parts see all that it sees. */
export const INSIDE = "<inside>";
/** The member of a `show` or `hide` that holds the library which it filters. */
export const FILTERED = "<filtered>";
/** Goes before the name of a library, to make the key under which its parts find it. */
const NAMED = "library ";

const DIRECTIVES = /^(import_or_export|part_directive|part_of_directive|library_name)$/;

function moduleScope(file: Collector, fill: () => void): Ref {
  return file.within({ kind: "module" }, (id) => {
    fill();
    return file.add("definition", id);
  });
}

const fileAt = (file: Collector, uri: Syntax): Ref =>
  file.imports(file.add("module", uri.text.replace(/^r?["']+|["']+$/g, "")), uri);

function libraryOf(file: Collector, directive: Syntax): Ref {
  const [uri = directive, ...others] = directive.ofType("configurable_uri")?.children ?? directive.allOfType("uri");
  const platforms = [uri, ...others.map((other) => other.last ?? other)].map((one) => fileAt(file, one));
  return directive.allOfType("combinator").reduce((library, combinator) => {
    const word = combinator.has("show") ? "show" : "hide";
    for (const name of combinator.children) file.member(library, name, "any");
    return moduleScope(file, () => {
      file.bind({ name: FILTERED, role: "value", value: library });
      const names = [word, ...combinator.children.map(({ text }) => `${word} ${text}`)];
      for (const name of names) file.bind({ name: `<${name}>`, role: "value", value: library });
    });
  }, file.either(platforms));
}

export function readLibrary(file: Collector, root: Syntax): void {
  const declarations = file.within({ kind: "module" }, (id) => id);
  const inside = file.enter({ kind: "module" });
  const share = (value: Ref) => [0, inside].map((scope) => file.resume(scope, () => file.open(value)));
  share(file.add("definition", declarations));
  const offer = () => file.bind({ name: INSIDE, role: "value", value: file.add("definition", inside) });
  file.resume(0, offer);
  for (const part of root.allOfType("part_directive")) share(fileAt(file, part.last ?? part));

  const prefixed = new Map<string, Ref[]>();
  for (const { first: statement = root, last, type } of root.children.filter(({ type }) => DIRECTIVES.test(type))) {
    const directive = statement.ofType("import_specification") ?? statement;
    const prefix = directive.ofType("identifier")?.text;
    if (type === "library_name" && last) file.within({ kind: "block", key: NAMED + last.text }, offer);
    if (type === "part_of_directive" && last) {
      const library = last.type === "uri" ? fileAt(file, last) : file.add("namespace", NAMED + last.text);
      file.open(file.select(library, INSIDE, "value"));
    }
    if (type !== "import_or_export") continue;
    const library = libraryOf(file, directive);
    if (prefix) prefixed.set(prefix, [...(prefixed.get(prefix) ?? []), library]);
    else file.resume(directive.has("export") ? 0 : inside, () => file.open(library));
  }
  for (const [name, libraries] of prefixed) {
    const value = moduleScope(file, () => libraries.map((library) => file.open(library)));
    file.bind({ name, role: "type", value });
  }
  const prefixes = file.scope.bindings.length;
  file.visitAll(root.children.filter(({ type }) => !DIRECTIVES.test(type)));
  file.scopeAt(declarations).bindings = file.scope.bindings.splice(prefixes);
}
