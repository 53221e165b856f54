/** Keeps secrets out of the index, and so out of search, signatures, ids and the map. */
import { concealed, concealedIn, MASK, masked, shown } from "../../base/secrets/mask.ts";
import type { Span } from "../../base/spans.ts";
import { oneLine } from "../../base/words.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { FileSyntax } from "../../model/syntax.ts";

/** Each is sought in the whole file. */
const MAX_SECRETS = 200;

/** Masks the signatures of `symbols` and what `stored` quotes, and gives `searchText` with its secrets concealed. */
export function hideSecrets(
  path: string,
  text: string,
  searchText: string,
  symbols: CodeSymbol[],
  stored?: FileSyntax,
): string {
  const hidden = concealed(text, path);
  if (hidden !== text) for (const symbol of symbols) symbol.signature = maskedSignature(symbol, text, hidden);
  if (hidden !== text && stored) maskSyntax(stored, text, hidden);
  return searchText === text ? hidden : concealed(searchText, path);
}

/** The facts that a resolver keeps quote literals. A secret that the file also uses as a name stays, as edges need it. */
export function factsWithoutSecrets(facts: unknown, text: string, hidden: string): unknown {
  const isQuoted = hidden !== text && hidden.length === text.length;
  const secrets = isQuoted ? [...new Set(concealedIn(text, hidden))].slice(0, MAX_SECRETS) : [];
  const unnamed = secrets.filter((secret) => !hidden.includes(secret));
  if (unnamed.length === 0 || facts === undefined) return facts;
  return JSON.parse(JSON.stringify(facts), (_, value) => {
    const held = typeof value === "string" ? unnamed.filter((secret) => value.includes(secret)) : [];
    if (held.length === 0 || !text.includes(value)) return value;
    return held.reduce((rest, secret) => rest.replaceAll(secret, MASK), value);
  });
}

function maskSyntax(syntax: FileSyntax, text: string, hidden: string): void {
  function maskedIn({ start, end }: Span, piece: string): string {
    if (hidden.slice(start, end) === text.slice(start, end)) return piece;
    const at = text.slice(start, end).indexOf(piece);
    return at < 0 ? masked(piece) : shown(hidden.slice(start + at, start + at + piece.length));
  }
  syntax.directives = syntax.directives.map((directive) => maskedIn({ start: 0, end: text.length }, directive));
  for (const one of syntax.imports) one.from = maskedIn(one, one.from);
  for (const block of syntax.testBlocks) block.title &&= maskedIn(block.titleSpan ?? block, block.title);
  for (const decorator of syntax.symbols.flatMap(({ decorators }) => decorators)) {
    decorator.arguments = decorator.arguments.map((argument) => maskedIn(decorator, argument));
  }
}

/** A signature is the declaration's start with its spacing evened out, and may end in the middle of a secret. */
function maskedSignature({ signature, start }: CodeSymbol, text: string, hidden: string): string {
  let end = start;
  for (let left = signature.replaceAll(" ", "").length; left > 0 && end < text.length; end++) {
    if (/\S/.test(text[end] as string)) left--;
  }
  if (oneLine(text.slice(start, end)) !== signature.trim()) return masked(signature);
  const head = hidden.slice(start, end);
  return head === text.slice(start, end) ? signature : oneLine(shown(head));
}
