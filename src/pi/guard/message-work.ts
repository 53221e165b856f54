/** What the calls of one message of the model may have written. */
import { readFileSync, statSync } from "node:fs";
import type { NamedFile } from "../../engine/model/protocol.ts";
import { stringAt } from "../../runtime/json.ts";
import { onlyReads } from "../../workspace/shell-commands.ts";
import { toolPath } from "../tools/tool-path.ts";

const FILE_TOOLS = new Set(["edit", "write"]);
/** The engine reads no larger file. */
const MAX_FILE_BYTES = 2 ** 20;

export class MessageWork {
  readonly files: NamedFile[] = [];
  /** A call may write any file. */
  isUnbounded = false;
  /** A command of the user's ran meanwhile, so only `files` are surely the model's. */
  isShared = false;

  get isEmpty(): boolean {
    return !this.isUnbounded && this.files.length === 0;
  }

  /** Call it before the tool runs. True for the first call that may write any file. */
  add(toolName: string, input: unknown, cwd: string): boolean {
    const given = FILE_TOOLS.has(toolName) ? stringAt(input, "path") : undefined;
    if (given !== undefined) {
      const path = toolPath(cwd, given.replace(/^@/, ""));
      // After a command, the file may no longer be what the message found.
      const earlier = this.isUnbounded ? undefined : contentOf(path);
      if (!this.files.some((file) => file.path === path)) this.files.push({ path, earlier });
      return false;
    }
    const command = toolName === "bash" ? stringAt(input, "command") : undefined;
    if (this.isUnbounded || (command !== undefined && onlyReads(command))) return false;
    this.isUnbounded = true;
    return true;
  }
}

function contentOf(file: string): NamedFile["earlier"] {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return null;
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(file, "base64") : undefined;
  } catch {
    return undefined;
  }
}
