/** Keeps secrets out of the index, and so out of search, signatures, ids and the map. */
import { concealed, masked, shown } from "../../base/secrets/mask.ts";
import type { CodeSymbol } from "../../model/graph.ts";

/** Masks the signatures of `symbols`, and gives `searchText` with its secrets concealed. */
export function hideSecrets(path: string, text: string, searchText: string, symbols: CodeSymbol[]): string {
  const hidden = concealed(text, path);
  if (hidden !== text) for (const symbol of symbols) symbol.signature = maskedSignature(symbol, text, hidden);
  return searchText === text ? hidden : concealed(searchText, path);
}

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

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
