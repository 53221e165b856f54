/** Reads XML, such as a build file, as far as it is well formed. Entities that a document declares are not expanded. */
import { Parser } from "htmlparser2";
import type { Span } from "../base/spans.ts";

/** Its span is that of its value. */
export interface XmlAttribute extends Span {
  value: string;
}

export interface XmlElement extends Span {
  name: string;
  attributes: Map<string, XmlAttribute>;
  children: XmlElement[];
  /** The text directly inside it. */
  text: string;
  /** Where its opening tag ends. */
  bodyStart: number;
  /** It has no closing tag, and ends where its parent or the text does. */
  isUnclosed?: boolean;
}

const elementAt = (name: string, attributes: XmlElement["attributes"], start: number, end: number): XmlElement => ({
  name,
  attributes,
  children: [],
  text: "",
  start,
  bodyStart: end,
  end,
});

/** The root element, if there is one. */
export function parseXml(text: string): XmlElement | undefined {
  const document = elementAt("", new Map(), 0, 0);
  const open = [document];
  const innermost = () => open.at(-1) as XmlElement;
  let attributes: XmlElement["attributes"] = new Map();
  const parser: Parser = new Parser(
    {
      onattribute(name, value, quote) {
        const start = quote ? text.indexOf(quote, parser.startIndex) + 1 : parser.endIndex - value.length;
        attributes.set(name, { value, start, end: quote ? text.indexOf(quote, start) : parser.endIndex });
      },
      onopentag(name) {
        const element = elementAt(name, attributes, parser.startIndex, parser.endIndex + 1);
        innermost().children.push(element);
        open.push(element);
        attributes = new Map();
      },
      ontext(part) {
        innermost().text += part;
      },
      onclosetag(_, isImplied) {
        const element = open.pop() as XmlElement;
        element.end = Math.min(parser.endIndex + 1, text.length);
        element.isUnclosed = isImplied && text[element.bodyStart - 2] !== "/";
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
  return document.children[0];
}

/** The elements at a path of names below `element`. */
export const elementsAt = (element: XmlElement | undefined, ...path: string[]): XmlElement[] =>
  path.reduce(
    (found, name) => found.flatMap(({ children }) => children.filter((child) => child.name === name)),
    element ? [element] : [],
  );

export const textAt = (element: XmlElement | undefined, ...path: string[]): string | undefined =>
  elementsAt(element, ...path)[0]?.text.trim();

/** An element and all that it holds, outermost first. */
export function elementsIn(element: XmlElement | undefined): XmlElement[] {
  const all = element ? [element] : [];
  for (const { children } of all) for (const child of children) all.push(child);
  return all;
}

export const elementsNamed = (element: XmlElement | undefined, name: string): XmlElement[] =>
  elementsIn(element).filter((one) => one.name === name);
