import { Refusal } from "../../refusal.ts";

/** Refuses if an argument that the caller gave differs from the true value of the same name. */
export function checkIdentities<Given extends object>(
  given: Given,
  actual: { [Name in keyof Given]?: unknown },
  subject: string,
): void {
  for (const name of Object.keys(actual) as (keyof Given & string)[]) {
    if (given[name] === undefined || given[name] === actual[name]) continue;
    const values = `${JSON.stringify(actual[name])}, not ${JSON.stringify(given[name])}`;
    const message = `The ${name} of ${subject} is ${values}. Check that you mean this one, then correct ${name}.`;
    throw new Refusal("invalid_request", "identity_mismatch", message);
  }
}
