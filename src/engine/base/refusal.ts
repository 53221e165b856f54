export type RefusalKind =
  | "invalid_request"
  | "not_found_or_not_authorized"
  | "conflict"
  | "stale"
  | "unsupported"
  | "unavailable"
  | "execution_failed"
  | "cancelled"
  | "timed_out";

/** A request that the engine will not answer. The message names the cause and the next step. */
export class Refusal extends Error {
  readonly kind: RefusalKind;
  readonly code: string;
  readonly details: Record<string, unknown> | undefined;

  constructor(kind: RefusalKind, code: string, message: string, details?: Record<string, unknown>) {
    super(message);
    this.kind = kind;
    this.code = code;
    this.details = details;
  }
}
