import { createRequire } from "node:module";
import { Language, Parser, type Tree, type TreeCursor } from "web-tree-sitter";
import type { Span } from "../../base/spans.ts";
import { compileGrammar } from "./compile.ts";
import { Syntax } from "./node.ts";

/** Keeps the recursive walks over a tree well inside the stack. */
const MAX_DEPTH = 600;
const MAX_PARSE_SECONDS = 30;
const LONGEST_STEP_MS = 250;
const PIECE_LENGTH = 4096;
const TYPE_IDS = 2 ** 16;

export interface Parsed {
  root: Syntax;
  comments: Span[];
  /** In a template, the text around the code. */
  texts?: Span[];
  /** `length` is how much of the text the parser could not place. */
  errors: { at: number; length: number; message: string }[];
  /** Where a limit kept the code from being read. */
  gaps: { at: number; message: string }[];
}

/** Parses `input`; the nodes read their text from `source`, which has the same length. */
export type Parse = (input: string, source: string) => Parsed;

let runtime: Promise<void> | undefined;

export interface OpenGrammar {
  language: Language;
  /** Nothing if it takes too long. The caller deletes the tree. */
  treeOf(input: string): Tree | null;
}

/** `wasm` is a path inside a package. */
export async function openGrammar(wasm: string): Promise<OpenGrammar> {
  runtime ??= Parser.init();
  await runtime;
  const language = Language.loadSync(compileGrammar(createRequire(import.meta.url).resolve(wasm)));
  const parser = new Parser().setLanguage(language);
  function treeOf(input: string): Tree | null {
    const tree = parser.parse(piecesOf(input), null, { progressCallback: timeLimit() });
    if (!tree) parser.reset();
    return tree;
  }
  return { language, treeOf };
}

export async function loadGrammar(wasm: string): Promise<Parse> {
  const { language, treeOf } = await openGrammar(wasm);
  const copyTree = treeCopier(language);
  return (input, source) => {
    const tree = treeOf(input);
    if (!tree) {
      const message = `Parsing was given up after ${MAX_PARSE_SECONDS} seconds`;
      return {
        root: new Syntax(source, "ERROR", undefined, 0, 0),
        comments: [],
        errors: [],
        gaps: [{ at: 0, message }],
      };
    }
    const cursor = tree.walk();
    try {
      return copyTree(cursor, source, tree.rootNode.hasError);
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}

/** Tells when the parser has worked for too long. It is called many times a second, unless the process is paused. */
function timeLimit(): () => boolean {
  let [last, spent] = [performance.now(), 0];
  return () => {
    const now = performance.now();
    spent += Math.min(now - last, LONGEST_STEP_MS);
    last = now;
    return spent > MAX_PARSE_SECONDS * 1000;
  };
}

/** Given a whole string, the parser cuts its own pieces, and misreads a character whose two halves it parts. */
const piecesOf = (input: string) => (start: number) => {
  const piece = input.slice(start, start + PIECE_LENGTH);
  return piece.length === PIECE_LENGTH ? piece.replace(/[\ud800-\udbff]$/, "") : piece;
};

/** As a property's key, a string becomes the one copy that literals also use, and then compares without being read. */
const interned = (text: string): string => Object.keys({ [text]: true })[0] as string;

interface NodeType {
  name: string;
  role: "node" | "token" | "comment";
}

/** Each question to a cursor is a call into the parser, so what follows from a node's type is asked once per grammar. */
function nodeTypes(): (cursor: TreeCursor) => NodeType {
  const known = new Array<NodeType | undefined>(TYPE_IDS);
  return (cursor) => {
    const id = cursor.nodeTypeId;
    let type = known[id];
    if (!type) {
      const name = interned(cursor.nodeType);
      type = { name, role: !cursor.nodeIsNamed ? "token" : name.endsWith("comment") ? "comment" : "node" };
      known[id] = type;
    }
    return type;
  };
}

function treeCopier(language: Language): (cursor: TreeCursor, source: string, hasError: boolean) => Parsed {
  const fields = Array.from(language.fields, (name) => (name ? interned(name) : undefined));
  const typeAt = nodeTypes();
  return (cursor, source, hasError) => {
    const comments: Span[] = [];
    const [errors, gaps]: [Parsed["errors"], Parsed["gaps"]] = [[], []];

    // What the open nodes hold so far. A list that grows in each node would take three times the memory.
    const nodes: Syntax[] = [];
    const tokens: string[] = [];
    let nodeCount = 0;
    let tokenCount = 0;

    function copy(type: string, depth: number): Syntax {
      const field = fields[cursor.currentFieldId];
      const at = cursor.startIndex;
      const end = cursor.endIndex;
      if (type === "ERROR") errors.push({ at, length: end - at, message: "Syntax error" });
      if (depth === MAX_DEPTH) gaps.push({ at, message: `Nested more than ${MAX_DEPTH} levels deep` });
      if (depth === MAX_DEPTH || !cursor.gotoFirstChild()) return new Syntax(source, type, field, at, end);
      const firstNode = nodeCount;
      const firstToken = tokenCount;
      do {
        const { name, role } = typeAt(cursor);
        if (hasError && cursor.nodeIsMissing)
          errors.push({ at: cursor.startIndex, length: 1, message: `Missing ${name}` });
        else if (role === "token") tokens[tokenCount++] = name;
        else if (role === "comment") comments.push({ start: cursor.startIndex, end: cursor.endIndex });
        else {
          const child = copy(name, depth + 1);
          nodes[nodeCount++] = child;
        }
      } while (cursor.gotoNextSibling());
      cursor.gotoParent();
      const ownTokens = tokenCount > firstToken ? tokens.slice(firstToken, tokenCount) : undefined;
      const node = new Syntax(source, type, field, at, end, nodes.slice(firstNode, nodeCount), ownTokens);
      nodeCount = firstNode;
      tokenCount = firstToken;
      return node;
    }

    return { root: copy(cursor.nodeType, 0), comments, errors, gaps };
  };
}
