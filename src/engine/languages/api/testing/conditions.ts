/** A test may be compiled only under a condition, such as a build tag. Without the right switches, it passes unseen. */

/** Whether it holds, given which names are on. */
export type Condition = (isOn: (name: string) => boolean) => boolean;

const MAX_SWITCHES = 10;

export const allOf =
  (parts: Condition[]): Condition =>
  (isOn) =>
    // Each part is asked, so that every name is seen.
    parts.map((part) => part(isOn)).every(Boolean);

export const not =
  (part: Condition): Condition =>
  (isOn) =>
    !part(isOn);

export const anyOf = (parts: Condition[]): Condition => not(allOf(parts.map(not)));

export const named =
  (name: string): Condition =>
  (isOn) =>
    isOn(name);

/**
 * The fewest names to switch on for `condition` to hold, or nothing if none will do. `fixed` gives the value of a name
 * that cannot be switched.
 */
export function switchesFor(condition: Condition, fixed: (name: string) => boolean | undefined): string[] | undefined {
  const free = new Set<string>();
  condition((name) => fixed(name) ?? !free.add(name));
  const names = [...free].slice(0, MAX_SWITCHES);
  const choices = Array.from({ length: 2 ** names.length }, (_, bits) => names.filter((_, at) => bits & (1 << at)));
  return choices
    .sort((a, b) => a.length - b.length)
    .find((choice) => condition((name) => fixed(name) ?? choice.includes(name)));
}
