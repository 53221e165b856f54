import { messageOf } from "../base/message-of.ts";
import { Refusal } from "../base/refusal.ts";
import type { ToolDocument } from "../model/protocol.ts";
import type { Answer } from "../tools/tool.ts";

export const answerDocument = ({ text, data, unmaskedDiff }: Answer, asksUser = false): ToolDocument => ({
  content: [{ type: "text", text }],
  isError: false,
  structuredContent: data,
  ...(asksUser && unmaskedDiff !== undefined && { unmaskedDiff }),
});

export function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const message = `The engine failed: ${messageOf(error)}. Read the files directly, and please report this.`;
  return new Refusal("execution_failed", "internal_error", message, { stack: (error as Error | undefined)?.stack });
}

export function problemDocument(error: unknown): ToolDocument {
  const { kind, code, message, details } = refusalOf(error);
  return {
    content: [{ type: "text", text: message }],
    isError: true,
    structuredContent: { problem: { kind, code, message, retryable: kind === "unavailable", details } },
  };
}
