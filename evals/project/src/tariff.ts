/** The price of shipping in cents, by started kilogram. */
export function postage(grams: number): number {
  return 390 + 110 * Math.ceil(grams / 1000);
}
