/** Strings become text nodes. The page builds all its content here and never from HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
) {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}

/** It ignores the second half of a double click, which lands on whatever the first half put in its place. */
export function onClick<Target extends HTMLElement>(target: Target, act: () => void): Target {
  target.addEventListener("click", ({ detail }) => detail <= 1 && act());
  return target;
}

export const button = (className: string, act: () => void, ...children: (Node | string)[]): HTMLButtonElement =>
  onClick(element("button", className, ...children), act);

export function byId<Found extends HTMLElement>(id: string): Found {
  const found = document.querySelector<Found>(`#${id}`);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

export const aside = (text: string) => element("p", "aside", text);

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
