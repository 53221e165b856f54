import { bookParcel, quoteParcel } from "./parcels.ts";

/** Chooses what answers a request. An unknown path gets a quote. */
export function pickHandler(path: string) {
  return path === "/book" ? bookParcel : quoteParcel;
}
