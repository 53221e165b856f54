import type { CodeSymbol } from "../../../model/graph.ts";
import type { FileSyntax } from "../../../model/syntax.ts";

/** What a language's tests look like, and how they are run. Nothing here runs them. */
export interface Testing {
  /** Whether a runner would run this file, as far as its path tells. */
  isTestFile(path: string): boolean;
  /** For a language that keeps tests in the file that they test: whether a symbol is part of them. */
  isInlineTest?(symbol: CodeSymbol): boolean;
  /** Whether a file that is named like tests is ordinary code. */
  isLibrary?(file: TestSource): boolean;
  /** For a file that a runner loads although no test imports it, such as a set-up file or a mock: which tests it does so for. */
  loadedFor?(path: string, project: TestProject): ((test: string) => boolean) | undefined;
  /** The files that the compiler puts into a source: globs from its folder, each with the offset of what holds them. */
  embeddedIn?(file: TestSource): { glob: string; at: number }[];
  /** The single tests, in source order. Without any, a test file counts as one test. */
  casesIn?(file: TestSource): TestCase[];
  /** Commands that run `tests`, and perhaps namesakes. A test gets none if its runner is unknown or would leave it out. */
  commands?(tests: Test[], project: TestProject): Command[];
}

export interface TestSource {
  path: string;
  text: string;
  symbols: readonly CodeSymbol[];
  syntax: FileSyntax;
}

/** A test, or the class, module or `describe` around one. */
export interface Block {
  name: string;
  line: number;
  startLine: number;
  endLine: number;
}

export interface TestCase extends Block {
  /** Outermost first. */
  suites: Block[];
  /** The runner may know it by another name, so a filter might match nothing, and its whole file is run. */
  needsWholeFile?: boolean;
  /** No command runs it. */
  isSkipped?: boolean;
}

export interface Test {
  file: string;
  /** Without it, every test of the file is meant. */
  testCase?: TestCase;
}

export interface Command {
  /** Relative to the project's root, which is `.`. */
  cwd: string;
  /** For a POSIX shell. */
  command: string;
  /** The files of the tests that it runs. */
  files: string[];
}

export interface ProjectFiles {
  /** The names of the files in a folder. The root is `.`. */
  namesIn(folder: string): readonly string[];
  /** Empty for a file that cannot be read. */
  read(path: string): string;
}

/** One object serves one answer, so what is worked out from it can be kept by it. */
export interface TestProject extends ProjectFiles {
  /** The indexed files. */
  paths(): IteratorObject<string>;
  /** Empty for a file that is not indexed. */
  sourceOf(path: string): TestSource;
  /** The project's files that a file imports. */
  importsOf(path: string): string[];
}
