/** Whether a call's arguments fit a list of parameters, by their number and names. */
import type { Checks } from "../../languages/api/uses.ts";
import type { Argument, Header, Parameter } from "../../model/syntax.ts";

const quoted = (parameters: { name?: string }[]) =>
  parameters.map(({ name }) => (name ? `\`${name}\`` : "one more argument")).join(", ");

/**
 * What is wrong, as the rest of a sentence about the callee, or nothing if they fit. With `passesReceiver`, the first
 * argument is the object that a method is called on.
 */
export function misfitOf(
  given: Argument[],
  header: Header,
  checks: Checks,
  passesReceiver = false,
): string | undefined {
  const taken = header.parameters.filter(
    ({ passed }) => passed !== "block" && (passesReceiver || passed !== "receiver"),
  );
  const has = (way: Parameter["passed"]) => taken.some(({ passed }) => passed === way);
  const byName = (name?: string) =>
    taken.find((one) => one.name === name && (one.passed === "name" || one.passed === "either"));
  const inList = given.filter(({ isTrailing, spread }) => !isTrailing && !spread);
  const isGathered = checks.gathersNames && !has("name") && !has("named_rest");
  const named = isGathered ? [] : inList.filter(({ name }) => name !== undefined);
  const unnamed = inList.filter(({ name }) => name === undefined).length;
  const count = unnamed + Number(isGathered === true && unnamed < inList.length);

  const strangers = has("named_rest") ? [] : named.filter(({ name }) => !byName(name));
  if (strangers.length > 0) return `takes no ${quoted(strangers)}, which these calls pass`;
  const positions = taken.filter(({ passed }) => passed === "position" || passed === "either" || passed === "receiver");
  if (count > positions.length && !has("rest") && !checks.ignoresExtraArguments) {
    const most = `${positions.length === 0 ? "no" : `at most ${positions.length}`} argument${positions.length === 1 ? "" : "s"}`;
    return `takes ${most}${has("name") ? " without a name" : ""}, and these calls pass more`;
  }

  const supplied = new Set(named.map(({ name }) => byName(name)));
  // Where names are labels, or a required parameter may follow an optional one, only the number of the rest can be told.
  const open = positions.filter((one) => !one.isOptional && !supplied.has(one));
  const spreads = new Set(given.map(({ spread }) => spread));
  const followsRest = (one: Parameter) =>
    count > 0 && taken.slice(0, taken.indexOf(one)).some(({ passed }) => passed === "rest");
  const lacking = [
    ...open
      .slice(count)
      .filter(
        (one) => !spreads.has("positions") && !(one.passed === "either" && (spreads.has("names") || followsRest(one))),
      ),
    ...taken.filter((one) => one.passed === "name" && !one.isOptional && !supplied.has(one) && !spreads.has("names")),
  ];
  const trailing = given.filter(({ isTrailing }) => isTrailing).length;
  if (lacking.length <= trailing || (isGathered && spreads.has("names"))) return undefined;
  return `needs ${quoted(lacking.slice(0, lacking.length - trailing))}, which these calls lack`;
}

/** The same for an element, whose attributes are the fields of its component's first parameter. */
export function lackOfAttributes(given: Argument[], { parameters }: Header, checks: Checks): string | undefined {
  const required = checks.requiredAttributes?.(parameters[0]?.type ?? "") ?? [];
  const lacking = required.filter((name) => !given.some((one) => one.spread || one.name === name));
  if (lacking.length === 0 || parameters[0]?.isOptional) return undefined;
  return `needs ${quoted(lacking.map((name) => ({ name })))}, which these elements lack`;
}

/** All of it that a call depends on. */
export const shapeOf = (headers: Header[]): string =>
  JSON.stringify(
    headers.map(({ parameters, result }) => [
      result,
      parameters.map(({ name, type, isOptional, passed }) => [name, type, isOptional, passed]),
    ]),
  );

/** The first position whose type or meaning differs, or -1 if the result does. Nothing if no call that fits is harmed. */
export function retypedFrom(old: Header, now: Header, { plainType = String }: Checks): number | undefined {
  // A type that is not written on one side says nothing, and one more in a union harms no call.
  const isWidened = (was?: string, is?: string) =>
    !was || !is || plainType(was) === plainType(is) || is.startsWith(`${was} |`);
  if (!isWidened(old.result, now.result)) return -1;
  const passedIn = ({ parameters }: Header) => parameters.filter(({ passed }) => passed !== "receiver");
  const later = passedIn(now);
  const position = passedIn(old).findIndex(({ name, type, passed }, index) => {
    const successor = later[index];
    const isDisplaced = name !== undefined && name !== successor?.name && later.some((other) => other.name === name);
    if (passed === "name") return !isWidened(type, later.find((other) => other.name === name)?.type);
    return successor !== undefined && (isDisplaced || !isWidened(type, successor.type));
  });
  return position < 0 ? undefined : position;
}
