import { aside, byId } from "./dom.ts";
import type { Place } from "./place.ts";
import { type PlaceEntry, placeRow } from "./rows.ts";

const MAX_MATCHES = 30;

/** The search box, as a combobox: the arrows move through the matches, Enter picks one and Escape closes the list. */
export function attachSearch(find: (query: string) => PlaceEntry[], choose: (place: Place) => void): void {
  const input = byId<HTMLInputElement>("search");
  const list = byId("matches");
  let options: HTMLElement[] = [];
  let active = 0;

  function pick(place: Place): void {
    input.blur();
    choose(place);
  }

  function activate(position: number): void {
    active = (position + options.length) % Math.max(options.length, 1);
    for (const option of options) option.ariaSelected = String(option === options[active]);
    input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
    options[active]?.scrollIntoView({ block: "nearest" });
  }

  function setOpen(isOpen: boolean): void {
    list.hidden = !isOpen;
    input.ariaExpanded = String(isOpen);
  }

  function refresh(): void {
    const matches = find(input.value);
    options = matches.slice(0, MAX_MATCHES).map((entry, position) =>
      Object.assign(
        placeRow(entry, () => pick(entry.place)),
        {
          id: `match-${position}`,
          role: "option",
          tabIndex: -1,
        },
      ),
    );
    list.replaceChildren(...options);
    if (matches.length === 0) list.append(aside("Nothing has that name."));
    if (matches.length > MAX_MATCHES) {
      list.append(aside(`${matches.length - MAX_MATCHES} more. Add a word from the path to narrow them.`));
    }
    setOpen(input.value.trim() !== "");
    activate(0);
  }

  const keyActions = new Map([
    ["ArrowDown", () => activate(active + 1)],
    ["ArrowUp", () => activate(active - 1)],
    ["Enter", () => options[active]?.click()],
    ["Escape", () => input.blur()],
  ]);
  input.addEventListener("keydown", (event) => {
    event.stopPropagation();
    // While an input method composes a word, Enter and the arrows are its own.
    const action = event.isComposing ? undefined : keyActions.get(event.key);
    if (action) event.preventDefault();
    action?.();
  });
  input.addEventListener("input", refresh);
  input.addEventListener("focus", () => {
    input.select();
    refresh();
  });
  input.addEventListener("blur", () => setOpen(false));
  // Without this, pressing a match would blur the box and close the list before the click lands.
  list.addEventListener("mousedown", (event) => event.preventDefault());
}
