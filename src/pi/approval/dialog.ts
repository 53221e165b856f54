import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";
import type { ApprovalRequest, Decision } from "../../runtime/approval.ts";
import type { KnownChange } from "../../runtime/previews.ts";
import { argumentLines } from "../argument-lines.ts";
import { printable } from "../printable.ts";
import { paintDiffLine, showPager } from "./pager.ts";

const DENY = "Deny";
const ONCE = "Allow once";
const SESSION = "Allow this tool in this project for the session";
const VIEW = "Show all of it";
/** Rows that the dialog's frame, its choices and Pi's footer take. */
const FRAME_ROWS = 18;
const MAX_NAMED_FILES = 4;
const CLIENT_SIZE = { rows: 30, columns: 200 };

export async function askApproval(
  ctx: ExtensionContext,
  request: ApprovalRequest,
  signal: AbortSignal,
): Promise<Decision> {
  const isTerminal = ctx.mode === "tui";
  const { heading, body } = describe(request);
  const size = isTerminal ? terminalRoom(heading.length) : CLIENT_SIZE;
  const shown = body.slice(0, size.rows).map((line) => cutToWidth(line, size.columns));
  const isCut = body.length > shown.length || body.some((line) => visibleWidth(line) > size.columns);
  const cutNote = `[Cut to fit: ${shown.length} of ${body.length} lines, at most ${size.columns} columns each]`;
  const painted = isTerminal ? shown.map((line) => paintDiffLine(line, ctx.ui.theme)) : shown;
  const title = [...heading, "", ...painted, ...(isCut ? [cutNote] : [])].join("\n");
  const options = [
    DENY,
    ONCE,
    ...(request.beyond.length === 0 ? [SESSION] : []),
    ...(isTerminal && isCut ? [VIEW] : []),
  ];

  while (!signal.aborted) {
    const choice = await ctx.ui.select(title, options, { signal, blockedKind: "permission" });
    if (choice === ONCE) return "once";
    if (choice === SESSION) return "session";
    if (choice !== VIEW || !isTerminal) break;
    await showPager(ctx, body, signal);
  }
  return "deny";
}

function describe({ tool, root, args, change, beyond }: ApprovalRequest): { heading: string[]; body: string[] } {
  const heading = [
    `Allow ${tool}${extentOf(change)}?`,
    ...(change?.files.length ? [`${change.files.length > 1 ? "Files" : "File"}: ${listFiles(change.files)}`] : []),
    `Project: ${root}`,
    ...beyond.map((what) => `Reaches beyond the project: ${what}`),
  ];
  const diff = change ? printable(change.diff).trimEnd().split("\n") : [];
  const earlier = change?.isEarlier ? ["It concerns this earlier edit:", ...diff, ""] : [];
  return {
    heading: heading.map((line) => printable(line).replaceAll("\n", "\\n")),
    body: change && !change.isEarlier ? diff : [...earlier, ...argumentLines(args)],
  };
}

function extentOf(change: KnownChange | undefined): string {
  if (!change?.files.length) return "";
  const files = `${change.files.length} file${change.files.length > 1 ? "s" : ""}`;
  if (change.isEarlier) return ` to act on an earlier edit of ${files}`;
  const lines = change.diff.replace(/^--- .*\n\+\+\+ .*$/gm, "").split("\n");
  const [added, removed] = ["+", "-"].map((mark) => lines.filter((line) => line.startsWith(mark)).length);
  // A diff that is too long for an answer comes cut, and then its lines are no count of the change.
  const isWhole = change.files.length === 1 || change.files.every((file) => change.diff.includes(file));
  return ` to change ${files}${isWhole && (added || removed) ? ` (+${added} -${removed} lines)` : ""}`;
}

function listFiles(files: string[]): string {
  const more = files.length - MAX_NAMED_FILES;
  return files.slice(0, MAX_NAMED_FILES).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function terminalRoom(headingRows: number): { rows: number; columns: number } {
  const { rows = 24, columns = 80 } = process.stdout;
  return { rows: Math.max(rows - FRAME_ROWS - headingRows, 3), columns: Math.max(columns - 4, 20) };
}

/** `truncateToWidth` adds colour resets, which an RPC client would show as text. */
const cutToWidth = (line: string, columns: number): string =>
  truncateToWidth(line, columns, "…").replaceAll("\x1b[0m", "");
