import { basename, extname } from "node:path";
import type { Language } from "./language.ts";

export interface LanguageEntry {
  name: string;
  extensions: string[];
  /** Names of files that steer resolution. A change to one links the language again. */
  manifests?: RegExp;
  /** Each file's surface defines its name, and mentions those that it imports. An import may also name a folder. */
  importsInSurface?: boolean;
  /** Grammars are large, so each loads on first need. */
  load(): Promise<Language>;
}

const entry = (
  name: string,
  extensions: string,
  module: () => Promise<{ load(): Promise<Language> }>,
  manifests?: RegExp,
): LanguageEntry => ({ name, extensions: extensions.split(" "), manifests, load: async () => (await module()).load() });

export const LANGUAGES: LanguageEntry[] = [
  entry(
    "typescript",
    ".ts .tsx .mts .cts .js .jsx .mjs .cjs",
    () => import("./typescript/index.ts"),
    /^(package\.json|[tj]sconfig.*\.json|pnpm-workspace\.yaml)$/,
  ),
  {
    ...entry("python", ".py .pyi", () => import("./python/index.ts"), /^(pyproject\.toml|setup\.cfg)$/),
    importsInSurface: true,
  },
  entry("go", ".go", () => import("./go/index.ts"), /^go\.(mod|work)$/),
  entry("java", ".java", () => import("./java/index.ts")),
  entry("rust", ".rs", () => import("./rust/index.ts"), /^Cargo\.toml$/),
  entry("cpp", ".cpp .cc .cxx .c .hpp .hh .hxx .h .ipp .tpp .inl", () => import("./cpp/index.ts")),
  entry("ruby", ".rb .rake", () => import("./ruby/index.ts")),
  entry("kotlin", ".kt .kts", () => import("./kotlin/index.ts")),
  entry("scala", ".scala .sc", () => import("./scala/index.ts")),
  entry("bash", ".sh .bash", () => import("./bash/index.ts")),
  entry("json", ".json .jsonc", () => import("./json/index.ts")),
];

const BY_EXTENSION = new Map(LANGUAGES.flatMap((language) => language.extensions.map((ending) => [ending, language])));

export const languageOf = (path: string): LanguageEntry | undefined => BY_EXTENSION.get(extname(path).toLowerCase());

export const languagesSteeredBy = (path: string): LanguageEntry[] =>
  LANGUAGES.filter((language) => language.manifests?.test(basename(path)));
