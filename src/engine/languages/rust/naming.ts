import { encloses } from "../../base/spans.ts";
import { words } from "../../base/words.ts";
import { isMember } from "../../model/graph.ts";
import { anyOf } from "../api/hooks.ts";
import type { Naming, Question } from "../api/naming.ts";
import { examplesIn } from "./examples.ts";

/** Whether `offset` lies in a fenced example of a doc comment in block form, which is tested but not resolved. */
function isInExample(text: string, offset: number): boolean {
  const opened = text.lastIndexOf("/*", offset);
  const isInDoc = opened > text.lastIndexOf("*/", offset) && /[*!]/.test(text[opened + 2] ?? "");
  return isInDoc && text.slice(opened, offset).split("```").length % 2 === 0;
}

/** `#[error("no shelf {shelf}")]` and `#[display("{}", .shelf)]` on the field's own struct. */
function isFormattedField({ mention: { nodes, start }, symbol, family, path, text }: Question): boolean {
  const attribute = nodes.find(({ type }) => type === "attribute");
  const owner = family[0]?.owner;
  if (symbol.kind !== "field" || !attribute || owner?.file !== path || !encloses(owner, attribute)) return false;
  const before = text.slice(attribute.start, start);
  return /^(error|display)\(/.test(before) && /(?<!\{)(\{\{)*\{$|([,=]\s*|\bself)\.$/.test(before);
}

export const naming: Naming = {
  keywords: words(`as async await break const continue crate dyn else enum extern false fn for gen if impl in let loop
    match mod move mut pub ref return self Self static struct super trait true type unsafe use where while abstract
    become box do final macro override priv try typeof unsized virtual yield _`),
  fieldsApartFromMethods: true,
  membersNeedReceiver: true,
  sharedMembers: "none",
  shorthands: ["shorthand_field_initializer", "field_pattern"],
  examplesIn,
  hooks: {
    // What a type implements stands apart from it, in blocks whose members a rename refuses.
    plainBases: /./,
    plainDecorators:
      anyOf(`cfg allow warn deny expect doc inline cold must_use deprecated repr non_exhaustive track_caller default
      macro_export Debug Clone Copy Default (Partial)?(Eq|Ord) Hash Error error from source async_trait`),
    namelessDecorators: anyOf("\\w*test bench main ignore should_panic instrument get post put patch delete route"),
    mappingDecorators: anyOf("[A-Z]\\w* serde command clap sqlx strum"),
    decoratorsIn: ({ name, arguments: traits }) => (name === "derive" ? traits : undefined),
  },
  calledByName: /\bfn main\(/,
  judge(doubt) {
    const { mention, symbol, text } = doubt;
    const { place, nodes, start } = mention;
    if (place === "comment") return isInExample(text, start) ? "possible" : undefined;
    if (isFormattedField(doubt)) return "use";
    if (place === "string") {
      const isInAttribute = nodes.some(({ type }) => type === "attribute");
      const isCaptured =
        text[start - 1] === "{" && (symbol.kind === "variable" || (symbol.kind === "field" && isInAttribute));
      const isPath = isInAttribute && /^[\w:]+$/.test(nodes[0]?.text ?? "");
      return isCaptured || isPath ? "possible" : undefined;
    }
    // A macro may make anything of a bare name, as `offset_of!(Tray, cups)` does.
    if (isMember(symbol) && text[start - 1] !== "." && nodes[1]?.type === "token_tree") return "possible";
    const isAfterDot = text[start - 1] === "." && text[start - 2] !== ".";
    const followsDot = symbol.kind === "field" || (symbol.kind === "method" && /\bself\b/.test(symbol.signature));
    return (isAfterDot && !followsDot) || nodes[1]?.type === "lifetime" ? "unrelated" : undefined;
  },
};
