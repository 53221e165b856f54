/** Parses the code that a template holds with its language's own grammar, and gives a tree in the template's offsets. */
import { firstEndingAfter, type Span } from "../../base/spans.ts";
import { Syntax } from "../tree-sitter/node.ts";
import type { Parse, Parsed } from "../tree-sitter/parse.ts";

/** A stretch of code, and what the grammar needs around it. */
export interface Piece extends Span {
  before?: string;
  after?: string;
  /** What the grammar is given in its place, of the same length. Nodes still have the template's text. */
  disguise?: string;
}

/** What a scanner found in a template. Each list is in source order. */
export interface Embedded {
  /** What the code must begin with. */
  opening?: string;
  pieces: Piece[];
  comments: Span[];
  texts: Span[];
}

/** Adds the text between two marks of a template, without the white space around it. */
export function addText(texts: Span[], text: string, start: number, end: number): void {
  const between = text.slice(start, end);
  const first = start + between.length - between.trimStart().length;
  if (first < end) texts.push({ start: first, end: start + between.trimEnd().length });
}

/** Where `closing` next stands, or the end of the text. */
export function endAt(text: string, closing: string, from: number): number {
  const at = text.indexOf(closing, from);
  return at < 0 ? text.length : at;
}

export const embeddedParser =
  (parse: Parse, scan: (text: string) => Embedded): Parse =>
  (_, source) => {
    const { opening = "", pieces, comments, texts } = scan(source);
    let code = opening;
    const placed = pieces.map((piece) => {
      const start = code.length;
      const { before = "", disguise = source.slice(piece.start, piece.end), after = "" } = piece;
      code += before + disguise + after;
      return { start, end: code.length, shift: piece.start - start - before.length, piece };
    });
    function moved(offset: number, isEnd = false): number {
      const around = placed[firstEndingAfter(placed, offset - Number(isEnd))] ?? placed.at(-1);
      return around ? Math.min(Math.max(offset + around.shift, around.piece.start), around.piece.end) : 0;
    }
    const movedSpan = ({ start, end }: Span) => ({
      start: moved(start),
      end: Math.max(moved(start), moved(end, true)),
    });
    function copy(node: Syntax, { start, end } = movedSpan(node)): Syntax {
      const children = node.children.map((child) => copy(child));
      return new Syntax(source, node.type, node.field, start, end, children, node.tokens);
    }
    const parsed = parse(code, code);
    return {
      root: copy(parsed.root, { start: 0, end: source.length }),
      comments: [...comments, ...parsed.comments.map(movedSpan)].sort((a, b) => a.start - b.start),
      texts,
      errors: parsed.errors.map((error) => ({ ...error, at: moved(error.at) })),
      gaps: parsed.gaps.map((gap) => ({ ...gap, at: moved(gap.at) })),
    } satisfies Parsed;
  };
