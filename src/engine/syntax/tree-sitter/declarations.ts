/** Reads what is written around a symbol's name: its modifiers, decorators, bases and parameters. */
import { encloses, firstEndingAfter, type Span, spanAt } from "../../base/spans.ts";
import type { Header } from "../../model/syntax.ts";
import type { Lexed } from "../prose.ts";
import { type Head, parameterOf } from "../record.ts";
import type { Syntax } from "./node.ts";
import { byType, passes, type SyntaxTable, typesIn } from "./table.ts";

export interface DeclaredAt {
  node: Span;
  name: Span;
}

/** The nodes on the way from a name to the root, of which the first `own` belong to its declaration. */
export interface Ancestry {
  nodes: Syntax[];
  own: number;
}

export function declarationReader(table: SyntaxTable) {
  const wrappers = typesIn(table.wrappers);
  const sequences = typesIn(table.sequences);
  const keywords = typesIn(table.keywords);
  const modifiers = typesIn(table.modifiers);
  const decoratorLists = typesIn(table.decoratorLists);
  const decorators = byType(table.decorators);
  const bases = byType(table.bases);
  const headers = byType(table.headers);

  function ancestryOf(root: Syntax, { node: declared, name }: DeclaredAt): Ancestry {
    const nodes = [root];
    for (let node = spanAt(root.children, name.start); node; node = spanAt(node.children, name.start)) nodes.push(node);
    nodes.reverse();
    const isOutside = (node: Syntax) =>
      node === root || !(wrappers.has(node.type) || (encloses(declared, node) && !sequences.has(node.type)));
    return { nodes, own: nodes.findIndex(isOutside) };
  }

  function readMarks(node: Syntax, head: Head): void {
    const holdsModifiers = node.type.endsWith("modifiers");
    for (const token of node.tokens) if (holdsModifiers || keywords.has(token)) head.modifiers.push(token);
    for (const child of node.children) {
      const { type } = child;
      if (passes(decorators.get(type), child, node)) head.decorators.push(child);
      else if (type.endsWith("modifiers") || decoratorLists.has(type)) readMarks(child, head);
      else if (type.endsWith("modifier") || modifiers.has(type)) head.modifiers.push(child.text);
    }
    if (decoratorLists.has(node.type)) head.start = Math.min(head.start, node.start);
  }

  function headOf({ nodes, own }: Ancestry): Head {
    const outermost = nodes[own - 1];
    const head: Head = { start: outermost?.start ?? Infinity, modifiers: [], decorators: [], bases: [] };
    for (const node of nodes.slice(0, own)) {
      readMarks(node, head);
      for (const base of bases.get(node.type)?.(node) ?? []) if (base) head.bases.push(base);
    }
    const parent = nodes[own] as Syntax;
    for (let at = outermost ? firstEndingAfter(parent.children, outermost.start) - 1 : -1; at >= 0; at--) {
      const before = parent.children[at] as Syntax;
      if (!passes(decorators.get(before.type), before, parent)) break;
      head.decorators.push(before);
    }
    return head;
  }

  function headersOf({ nodes, own }: Ancestry, lexed: Lexed): Header[] {
    for (const [at, node] of nodes.slice(0, own).entries()) {
      const written = headers.get(node.type)?.(node, nodes.slice(at + 1));
      if (!written) continue;
      const { parameters, result, body } = written;
      return [
        {
          parameters: parameters.map((parameter) => parameterOf(parameter, lexed)),
          result: result && lexed.spaced(result),
          body: body && { start: body.start, end: body.end },
        },
      ];
    }
    return [];
  }

  return { ancestryOf, headOf, headersOf };
}
