/** Tells code that a program wrote, or that was copied from another project, from the project's own. */
import type { FileSyntax } from "../../model/syntax.ts";

const HEADER_CHARS = 1500;
const GENERATED_PATH =
  /(^|\/)(_*generated_*|generated-sources)\/|[._](generated|gen|pb|pb2(_grpc)?)\.\w+$|\.(min|bundle)\.[cm]?js$/;
const GENERATED_HEADER =
  /^\W*(@generated\b|do not (edit|modify)\b.{0,80}\bgenerated\b|(this (file|code) (is|was|has been) )?(auto-?|automatically )generated\b|(this (file|code) (is|was|has been)|code) generated\b|generated (by|from|with)\b|.{0,80}\bgenerated\b.{0,120}\bdo not (edit|modify))/im;
const FOREIGN_PATH = /(^|\/)_?(vendor(ed)?|third[_-]party)\//;

export const isGeneratedPath = (path: string): boolean => GENERATED_PATH.test(path) || FOREIGN_PATH.test(path);

export function hasGeneratedHeader(text: string, syntaxOf: () => FileSyntax): boolean {
  const header = text.slice(0, HEADER_CHARS);
  if (!/generated/i.test(header)) return false;
  const { comments, strings } = syntaxOf();
  // A string that opens a line may be a docstring.
  const docstring = strings.slice(0, 1).filter(({ start }) => start === 0 || header[start - 1] === "\n");
  const notes = [...comments, ...docstring].flatMap(({ start, end }) => header.slice(start, end) || []).join("\n");
  return GENERATED_HEADER.test(notes);
}
