/** The rules for names in Python. */
import { words } from "../../base/words.ts";
import type { Naming } from "../api/naming.ts";
import { hooks } from "./hooks.ts";

/** `T = TypeVar("`, where the string must repeat the variable's name. */
const NAMES_ITS_RESULT = /^(\S+)\s*=\s*(?:\w+\.)?(?:TypeVar|TypeVarTuple|ParamSpec|NewType)\(\s*["']$/;

const STAND_INS = /(Mock|SimpleNamespace|ModuleType|patch\.multiple|configure_mock)$/;

export const naming: Naming = {
  keywords: words(`False None True and as assert async await break class continue def del elif else except finally for
    from global if import in is lambda nonlocal not or pass raise return try while with yield`),
  membersNeedReceiver: true,
  reflects: true,
  standIns: STAND_INS,
  sharedMembers: "all",
  overrideMark: /@(\w+\.)?override\b/,
  hooks,
  calledByName: /^(.*\bdef )?__\w+__\b/,
  libraryMethods: {
    TestCase: "setUp tearDown setUpClass tearDownClass run",
    Thread: "run",
    Process: "run",
    JSONEncoder: "default encode",
    JSONDecoder: "decode",
    Handler: "emit flush close",
    Formatter: "format",
    Filter: "filter",
    NodeVisitor: "visit generic_visit",
    BaseHTTPRequestHandler: "do_GET do_POST log_message",
    dict: "get keys items values update pop setdefault copy",
    list: "append extend insert pop remove",
    MutableSequence: "insert",
    MutableSet: "add discard",
    RawIOBase: "read readinto write close readable writable seekable",
  },
  // An ORM's lookups, and the methods that forms and serialisers name after a field.
  otherSpellings: ({ name, kind }) =>
    kind === "field" && !name.startsWith("_")
      ? `\\b(${name}__\\w+|\\w+__${name}(__\\w+)?|get_${name}_display|(clean|validate)_${name})\\b`
      : undefined,
  judge({ mention: { place, nodes, start, isBare, declares }, symbol, family, text }) {
    const [node, parent] = nodes;
    // A function inside a function is no attribute of anything.
    const isNested = symbol.kind === "function" && symbol.parent !== symbol.file;
    if (isNested && (place === "string" || (place === "use" && !isBare))) return "unrelated";
    if (place === "string") {
      const statement = nodes.find(({ type }) => type.endsWith("assignment"));
      if (statement?.get("left")?.text === "__all__" && node?.text === symbol.name) return "export";
      const opening = statement && text.slice(statement.start, start);
      if (node?.text === symbol.name && NAMES_ITS_RESULT.exec(opening ?? "")?.[1] === symbol.name) return "previous";
      const isExample = /^\s*(>>>|\.\.\.) /.test(text.slice(text.lastIndexOf("\n", start) + 1, start));
      return isExample || nodes.some(({ type }) => type === "type") ? "possible" : undefined;
    }
    // A test's parameter may ask for a fixture, and for nothing else.
    const mayBeFixture = symbol.startLine < symbol.line || symbol.signature.includes("fixture");
    if (declares && parent?.type.includes("parameter") && !mayBeFixture) return "unrelated";
    if (place !== "unread") return undefined;
    if (nodes[2]?.type === "decorator" && /\.(setter|getter|deleter)$/.test(parent?.text ?? "")) return "next";
    // `import total as total` only marks a re-export.
    if (node?.field === "alias") return parent?.first?.text === symbol.name ? "previous" : "unrelated";
    // A decorator or a library's base class may make a constructor that takes the fields as keywords.
    const takesKeywords =
      symbol.kind === "field" &&
      family.some(({ owner, outsideBases }) => outsideBases.length > 0 || (owner && owner.startLine < owner.line));
    const isMocked = STAND_INS.test(nodes[3]?.get("function")?.text ?? "");
    if (parent?.type === "keyword_argument" && !takesKeywords && !isMocked) return "unrelated";
    const isModule = nodes.some(({ type, field }) => field === "module_name" || type === "import_statement");
    return isModule ? "unrelated" : undefined;
  },
};
