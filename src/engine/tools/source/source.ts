import type { SourceBodyArgs, SourceOutlineArgs } from "../../../generated/builtin-types.ts";
import { concealed, maskNote, shown } from "../../base/secrets/mask.ts";
import { findNode } from "../../features/graph/find-symbol.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { leadOf } from "../../model/syntax.ts";
import * as is from "../results.ts";
import { NODE_ID, name, object } from "../schema.ts";
import { cutWithHandle } from "../shared/answer-store.ts";
import { ANSWER_CHARS, sizeOf } from "../shared/budget.ts";
import { counted, lineRange, signatureOf, symbolLine, textOf, withRange } from "../shared/format.ts";
import { indexedFile } from "../shared/paths.ts";
import { sourceOf } from "../shared/source-text.ts";
import { defineTool } from "../tool.ts";

export const sourceOutline = defineTool<SourceOutlineArgs>({
  name: "tracedecay_source_outline",
  description: "Lists a file's symbols with line ranges and signatures. Cheaper than reading the file.",
  parameters: object({ file: name() }, "file"),
  read_only: true,
  group: "code navigation",
  policy: { everyday: true },
  worksOnDraft: true,
  result: is.object({ symbols: is.symbols }),
  run(args, context) {
    const { project } = context;
    const file = indexedFile(context, args.file);
    const symbols = project.symbolsIn(file);
    const { outline, omission } = fullestOutline(symbols);
    const problem = project.skipped.find(({ path }) => path === file);
    const { text, handle } = cutWithHandle(project, outline);
    return {
      text: textOf(
        symbols.length > 0
          ? `${file}: ${counted(symbols.length, "symbol")}. An id is the path and the part from #, as in ${symbols[0]?.id}`
          : `${file} declares no symbols. Read the file itself.`,
        problem && `Some may be missing: ${problem.reason}`,
        maskNote(outline),
        omission && `Left out for room: ${omission}.`,
        text,
      ),
      data: { file, symbols: symbols.map(withRange), ...(handle && { handle }) },
    };
  },
});

function fullestOutline(symbols: readonly CodeSymbol[]): { outline: string; omission?: string } {
  const outlineOf = (listed: readonly CodeSymbol[], detail: (symbol: CodeSymbol) => string) =>
    listed.map((symbol) => `${symbol.id.slice(symbol.file.length)} ${lineRange(symbol)} ${detail(symbol)}`).join("\n");
  const kindOf = (symbol: CodeSymbol) => symbol.kind;
  const withoutFields = symbols.filter(({ kind }) => kind !== "field");
  const forms = [
    { outline: outlineOf(symbols, signatureOf) },
    { outline: outlineOf(symbols, kindOf), omission: "signatures" },
  ];
  const fitting = forms.find(({ outline }) => sizeOf(outline) <= ANSWER_CHARS);
  return fitting ?? { outline: outlineOf(withoutFields, kindOf), omission: "signatures and fields" };
}

export const sourceBody = defineTool<SourceBodyArgs>({
  name: "tracedecay_source_body",
  description: "Gives one symbol's source.",
  parameters: object({ node_id: NODE_ID }, "node_id"),
  read_only: true,
  group: "code navigation",
  policy: { everyday: true },
  result: is.object({ file: is.text, start_line: is.number, end_line: is.number, body: is.text }),
  async run({ node_id }, { project }) {
    const symbol = project.symbol(node_id) ?? (await findNode(project, node_id));
    const position = project.symbolsIn(symbol.file).findIndex(({ id }) => id === symbol.id);
    const lead = leadOf(project.syntaxOf(symbol.file).symbols[position]);
    const source = sourceOf(symbol, concealed(project.read(symbol.file), symbol.file), lead);
    const comment = shown(source.comment);
    const body = shown(source.body);
    const heading = `${symbolLine(symbol)}${comment && ", after its comment"}:`;
    const { text, handle } = cutWithHandle(project, textOf(maskNote(comment, body), `${heading}\n${comment}${body}`));
    const { id, file, startLine, endLine } = symbol;
    return {
      text,
      data: { node_id: id, file, start_line: startLine, end_line: endLine, body, ...(handle && { handle }) },
    };
  },
});
