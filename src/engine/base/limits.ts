export const LIMITS = {
  /** A larger source file is skipped. */
  fileBytes: 1024 * 1024,
  /** A project with more is refused. */
  sourceFiles: 100_000,
  /** Files and folders of any kind that no rule ignores. A project with more is refused. */
  entries: 500_000,
  /** A file whose parser needs longer is skipped. */
  parseSeconds: 20,
};
