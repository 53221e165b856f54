import { saveRecord } from "./store.ts";
import { postage } from "./tariff.ts";

export function quoteParcel(user: string, grams: number): string {
  return `${user}: ${postage(grams)}`;
}

export function bookParcel(user: string, grams: number): string {
  saveRecord(`parcel:${user}`, { cents: postage(grams) });
  return "booked";
}
