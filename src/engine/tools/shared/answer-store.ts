import { endOfPiece, retrieveCall, saveAnswer } from "../../../workspace/saved-answers.ts";
import { messageOf } from "../../base/message-of.ts";
import type { Project } from "../../model/project.ts";
import { ANSWER_CHARS } from "./budget.ts";

/** Text over the budget is cut and stored, and ends with the call that continues it. */
export function cutWithHandle(project: Project, text: string, chars = ANSWER_CHARS): { text: string; handle?: string } {
  const end = endOfPiece(text, 0, chars);
  if (end >= text.length) return { text };
  const shown = `${text.slice(0, end).replace(/\n$/, "")}\n[Cut at ${end} of ${text.length} characters.`;
  try {
    const { handle } = saveAnswer(project.root, text);
    return { text: `${shown} Continue with ${retrieveCall(handle, end)}]`, handle };
  } catch (error) {
    return { text: `${shown} The rest could not be stored: ${messageOf(error)}]` };
  }
}
