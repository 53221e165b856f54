import { posix } from "node:path";
import type { Analysis, PackageFacts, Source, Standing, WholeImport } from "../api/analysis/analysis.ts";
import {
  ALWAYS,
  besides,
  lineOf,
  outside,
  standingsBy,
  tailOf,
  tomlTable,
  WITH_OWNER,
} from "../api/analysis/reading.ts";
import type { ProjectFiles } from "../api/testing/testing.ts";

/** Any other decorator may register what it decorates. */
const PLAIN_DECORATOR =
  /@(?:\w+\.)?(?:staticmethod|classmethod|dataclass|lru_cache|cache|(?:async)?contextmanager|overload|final)\b/g;
/** These call no method of a subclass, and keep no list of them. */
const PLAIN_BASE = /^(?:\w+\.)?(?:object|ABC|Generic|NamedTuple|TypedDict|Exception|(?:Value|Type|Runtime|Key)Error)$/;
const ENTRY_NAME = /^(main|(lambda_)?handler|create_app|make_app|setup|load_\w+_extension|pytest_\w+)$/;
/** Files that a tool or framework finds by their name or folder. */
const READ_BY_TOOLS =
  /(^|\/)(__main__|setup|conf|noxfile|fabfile|tasks|dodo|manage|[aw]sgi|settings|urls|admin|apps|models|\w+customize|\w+_hooks|hatch_build|[\w-]+\.conf)\.py$|(^|\/)(migrations|versions|management|templatetags|settings|plugins)\/|(?<!\.py)$/;
const MAIN_GUARD = /^if\s+__name__\s*==/m;
const STATEMENT = /^(?:[\w.]+\(|(?:for|while|with)\b)/m;
/** `getattr(self, name)`, where the name is no plain string. */
const COMPUTED_LOOKUP = /\b(?:getattr\(\s*(\w+)\s*,\s*[^"'\s]|(?:dir|vars|getmembers)\(\s*(\w+))/g;

const isPublicModule = (path: string): boolean => !/(^|\/)_(?!_)/.test(path);
const lookedInto = (code: string) => new Set([...code.matchAll(COMPUTED_LOOKUP)].map((match) => match[1] ?? match[2]));

function basesOf(tail: string): number {
  const list = /^\s*\(([^)]*)/.exec(outside("[", "]", tail.slice(0, 1000)))?.[1] ?? "";
  return list.split(",").filter((base) => base.trim() !== "" && !PLAIN_BASE.test(base.trim())).length;
}

function standingsIn(source: Source): Standing[] {
  const { path, code } = source;
  const picksGlobals = /\b(globals|locals)\(\)|\bsys\.modules\[/.test(code);
  const picksMembers = ["self", "cls"].some((name) => lookedInto(code).has(name));
  const listsSubclasses = /__init_subclass__|__subclasses__/.test(code);
  return standingsBy(source, ({ symbol, parent, head }): Standing => {
    const { kind, name, exported } = symbol;
    const bases = kind === "class" ? basesOf(tailOf(source, symbol)) + Number(listsSubclasses) : 0;
    const isDecorated = head.replace(PLAIN_DECORATOR, "").includes("@");
    if (/^__.*__$|^_$|^_\w+_$/.test(name)) return WITH_OWNER;
    if (parent) {
      if (kind !== "method" || isDecorated || (picksMembers && exported)) return { ...WITH_OWNER, bases };
      return { isPublic: exported, isDuckTyped: exported, mayBeHook: !name.startsWith("__") };
    }
    if (isDecorated || picksGlobals || ENTRY_NAME.test(name) || path.endsWith(".pyi")) return { ...ALWAYS, bases };
    if (kind !== "variable") return { isPublic: exported && isPublicModule(path), mayBeHook: kind === "class", bases };
    // Settings are public variables that a framework reads.
    if (exported) return ALWAYS;
    const isPlain = /^[^(=,]*=[^(=]*$/.test(tailOf(source, symbol)) && head === "" && symbol.column === 1;
    return isPlain ? {} : WITH_OWNER;
  });
}

function wholeImportsIn({ code, lines }: Source): WholeImport[] {
  const picked = lookedInto(code);
  return [...code.matchAll(/^[ \t]*(?:from\s+\S+\s+)?import\b(.*)/gm)]
    .filter((match) => match[1]?.split(/[\s,]+/).some((word) => word === "*" || picked.has(word)))
    .map(({ index }) => ({ line: lines.lineAt(index) }));
}

/** `from . import oven` and `import bakery.oven` take nothing from the `__init__.py` that is already loading. */
function onlyPassesThrough(source: Source, line: number, target: string, files: ProjectFiles): boolean {
  const folder = posix.dirname(target);
  if (!target.endsWith("__init__.py") || !(folder === "." || source.path.startsWith(`${folder}/`))) return false;
  const list = /^\s*from\s+\S+\s+import\s+(\([^)]*|.*)/.exec(source.code.slice(source.lines.startOf(line)))?.[1];
  if (list === undefined) return /^\s*import\s+\w+\./.test(lineOf(source, line));
  const isModule = (name: string) =>
    files.namesIn(folder).includes(`${name}.py`) || files.namesIn(posix.join(folder, name)).length > 0;
  return (list.replace(/\bas\s+\w+/g, "").match(/\w+|\*/g) ?? []).every(isModule);
}

/** Climbs the blocks around the line, looking for a function or a guard that only type checkers and scripts pass. */
const importsAtLoad = (source: Source, files: ProjectFiles) => (line: number, target: string) => {
  if (onlyPassesThrough(source, line, target, files)) return false;
  let indent = Number.POSITIVE_INFINITY;
  for (let at = line; at > 0 && indent > 0; at--) {
    const text = lineOf(source, at);
    const own = text.search(/[^\s)]/);
    if (own < 0 || own >= indent || /^\s*\)/.test(text)) continue;
    if (/^\s*((async\s+)?def\b|if\s+((\w+\.)?TYPE_CHECKING|MYPY|False|__name__)\b)/.test(text)) return false;
    indent = own;
  }
  return true;
};

function read(path: string, files: ProjectFiles, sources: readonly string[]): PackageFacts {
  const [text, names] = [files.read(path), besides(files, path)];
  const project = { ...tomlTable(text, "tool", "poetry"), ...tomlTable(text, "project") };
  const modules = Object.values(Object(project.scripts)).map((target) =>
    `${target}`.split(":")[0]?.replaceAll(".", "/"),
  );
  const client = ["uv", "poetry"].find((name) => files.read(posix.join(posix.dirname(path), `${name}.lock`)) !== "");
  const runner = client ? `${client} run ` : "";
  const usesPytest = /pytest/.test(text) || sources.some((source) => posix.basename(source) === "conftest.py");
  return {
    name: typeof project.name === "string" ? project.name : /\bname\s*=\s*["']([\w.-]+)/.exec(text)?.[1],
    isLibrary:
      names.includes("setup.py") ||
      (/^\[(build-system|project)\]/m.test(text) && !/^package(-mode)?\s*=\s*false/m.test(text)),
    programs: sources.filter((source) =>
      modules.some((module) => `/${source}`.replace(/(\/__init__)?\.py$/, "").endsWith(`/${module}`)),
    ),
    commands: [
      ...(names.includes("manage.py") ? [`${runner}python manage.py test`] : []),
      ...(usesPytest || names.includes("pytest.ini") ? [`${runner}python -m pytest`] : []),
      ...(names.includes("tox.ini") ? ["tox"] : []),
    ],
  };
}

export const analysis: Analysis = {
  titleOf: () => "Python",
  manifest: { name: /^(pyproject\.toml|setup\.py|requirements\.txt)$/, read },
  startsProgram: ({ path, code }) => MAIN_GUARD.test(code) || /(^|\/)(__main__|[aw]sgi)\.py$/.test(path),
  importsAtLoad,
  liveness: {
    isLibraryByDefault: false,
    standingsIn,
    modules: {
      loadingOf({ path, code }) {
        if (READ_BY_TOOLS.test(path)) return "read";
        return path.endsWith("__init__.py") || MAIN_GUARD.test(code) || STATEMENT.test(code) ? "run" : undefined;
      },
      isPublic: isPublicModule,
      wholeImportsIn,
    },
  },
};
