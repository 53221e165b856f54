/** `this.getPath = strict ? getPath : getLoosePath`: functions that are put in a field or a variable, to be called later. */
import { type Ref, UNKNOWN } from "../terms.ts";
import type { Writer } from "./writer.ts";

/** Notes that `value` is put in `place`, which is a member, a variable or the declaration of one. */
export function store(file: Writer, place: Ref, value: Ref): void {
  const kind = file.terms[value]?.kind;
  if (kind === "binding" || kind === "member" || kind === "union" || kind === "narrowed" || kind === "call") {
    file.stores.push({ place, value });
  }
}

/** The `stored` terms of a file. Only once it is read is it known which of its names have symbols. */
export function storedTerms(file: Writer): Ref[] {
  return file.stores.flatMap(({ place: written, value }) => {
    const place = file.get(written, "narrowed")?.subject ?? written;
    const term = file.terms[place];
    if (term?.kind !== "member" && term?.kind !== "binding" && term?.kind !== "value") return [];
    const values = namesIn(value, file);
    return values.length > 0 ? file.add({ kind: "stored", name: term.name, place, values }) : [];
  });
}

/** Whoever calls a module's variable has its declaration in hand, and so needs no search for the file that fills it. */
export function isInOwnVariable(file: Writer, stored: Ref): boolean {
  const place = file.get(stored, "stored")?.place ?? UNKNOWN;
  return file.symbolOf(place)?.kind === "variable" && file.symbolOf(place)?.parent === file.path;
}

/** The names in a value that may be those of functions. */
function namesIn(ref: Ref, file: Writer): Ref[] {
  const term = file.terms[ref];
  switch (term?.kind) {
    case "binding":
      return term.declarations.some((each) => mayBeFunction(each, file)) ? [ref] : [];
    case "member": {
      const isOfThis = file.get(term.receiver, "typeParameter") !== undefined;
      const owners = file.get(term.receiver, "binding")?.declarations ?? [];
      return isOfThis || owners.some((each) => file.symbolOf(each) || !file.get(each, "value")) ? [ref] : [];
    }
    case "union":
      return term.parts.flatMap((part) => namesIn(part, file));
    case "narrowed":
      return namesIn(term.subject, file);
    case "call": {
      const callee = file.get(term.callee, "member");
      const bound = callee?.name === "bind" ? callee.receiver : UNKNOWN;
      return file.get(bound, "member") ? [bound] : namesIn(bound, file);
    }
    default:
      return [];
  }
}

/** An import may be anything. */
const mayBeFunction = (declaration: Ref, file: Writer) =>
  !file.get(declaration, "value") || file.symbolOf(declaration)?.kind === "function";
