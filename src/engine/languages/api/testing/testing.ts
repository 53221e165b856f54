import type { CodeSymbol } from "../../../model/graph.ts";

/** What a language's tests look like, and how they are run. Nothing here runs them. */
export interface Testing {
  /** Whether a runner would run this file, as far as its path tells. */
  isTestFile(path: string): boolean;
  /** For a language that keeps tests in the file that they test: whether a symbol is part of them. */
  isInlineTest?(symbol: CodeSymbol): boolean;
  /** The names of files that a runner loads before every test in or below their folder. */
  setupFiles?: RegExp;
  /** The single tests, in source order. Without any, a test file counts as one test. */
  casesIn?(file: TestSource): TestCase[];
  /** Commands that run `tests`, and perhaps namesakes. A test whose runner is unknown gets none. */
  commands?(tests: Test[], files: ProjectFiles): Command[];
}

export interface TestSource {
  path: string;
  lines: string[];
  symbols: readonly CodeSymbol[];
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
