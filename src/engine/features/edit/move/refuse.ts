/** The one kind of refusal that a move gives. */
import { Refusal } from "../../../base/refusal.ts";

export const refuse = (message: string): Refusal => new Refusal("invalid_request", "move_refused", message);
