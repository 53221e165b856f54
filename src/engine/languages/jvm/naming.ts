import { words } from "../../base/words.ts";
import type { Naming } from "../api/naming.ts";
import { beanNameOf, jvmHooks, propertyOf } from "./hooks.ts";

/** What Java, Kotlin and Scala share. */
export const jvmNaming = (keywords: string, overridable?: RegExp): Naming => ({
  keywords: words(keywords),
  identifier: /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u,
  overloads: true,
  reflects: true,
  overrideMark: /@Override\b|\boverride\s/,
  calledByName:
    /\b((toString|hashCode|clone|finalize|readResolve|writeReplace)\(\)|equals\((final )?(Object |\w+: Any)|main\(|(read|write)Object\((final )?[\w.]*Object(In|Out)putStream|serialVersionUID\b|operator fun\b|def (apply|unapply)\b)/,
  libraryMethods: {
    Runnable: "run",
    Thread: "run",
    Callable: "call",
    Closeable: "close",
    AutoCloseable: "close",
    Comparable: "compareTo",
    Comparator: "compare",
    Iterable: "iterator forEach spliterator",
    Iterator: "hasNext next remove",
    Function: "apply",
    Consumer: "accept",
    Supplier: "get",
    Predicate: "test",
    InputStream: "read close",
    OutputStream: "write flush close",
    Reader: "read close",
    Writer: "write flush close",
    Exception: "getMessage",
  },
  hooks: { ...jvmHooks, overridable },
  // Spring names a bean, and an attribute of a page's model, after its class.
  aliasesOf: (symbol) => [symbol.kind === "class" ? beanNameOf(symbol.name) : (propertyOf(symbol) ?? symbol.name)],
  // Spring Data derives a query from a method's name, such as `findByLastName`.
  otherSpellings(symbol) {
    const property = propertyOf(symbol);
    const part = property && property.charAt(0).toUpperCase() + property.slice(1);
    return part && `\\b(find|read|get|query|search|stream|count|exists|delete|remove)\\w*By\\w*${part}(?![a-z])`;
  },
  isVisibleIn: ({ file, signature }, path) =>
    path === file || !/(^|\s)private\s/.test(signature.split(/[(=]/)[0] ?? ""),
  judge({ mention: { place, nodes } }) {
    return place === "unread" && nodes.some(({ type }) => /^package_(declaration|header|identifier)$/.test(type))
      ? "unrelated"
      : undefined;
  },
});
