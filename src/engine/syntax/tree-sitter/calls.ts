/** Turns the calls that a language's table finds into those of the record, and tells which of them are tests. */
import type { Span } from "../../base/spans.ts";
import type { Argument, CallSyntax, TestBlock } from "../../model/syntax.ts";
import type { Lexed } from "../prose.ts";
import { Syntax } from "./node.ts";
import { byType, type Called, type Given, type SyntaxTable, typesIn } from "./table.ts";

const spanOf = ({ start, end }: Span): Span => ({ start, end });

export function argumentOf({ node, value = node, name, spread, literal }: Given, lexed: Lexed): Argument {
  return {
    start: node.start,
    end: node.end,
    value: spanOf(value),
    name,
    spread,
    literal: literal ?? lexed.literalAt(value),
  };
}

export function callsReader(table: SyntaxTable) {
  const readers = byType(table.arguments);
  const blocks = typesIn(table.tests?.blocks);
  const givenOf = (node: Syntax | Given): Given =>
    node instanceof Syntax ? (readers.get(node.type)?.(node) ?? { node }) : node;

  function callOf(node: Syntax, called: Called, lexed: Lexed): CallSyntax {
    const { span = node, name, receiver, form = "call", given, trailing = [] } = called;
    return {
      start: span.start,
      end: span.end,
      name: name.text,
      at: name.start,
      receiver: receiver && spanOf(receiver),
      form,
      arguments: [
        ...given.map((one) => argumentOf(givenOf(one), lexed)),
        ...trailing.map((one) => ({ ...argumentOf(givenOf(one), lexed), isTrailing: true })),
      ],
    };
  }

  function testOf(node: Syntax, called: Called, lexed: Lexed): TestBlock | undefined {
    const { span = node, name, receiver, given, trailing = [] } = called;
    const isBlock = (one: Syntax | Given) => blocks.has(((givenOf(one).value ?? one) as Syntax).type);
    if (!table.tests || (trailing.length === 0 && !given.some(isBlock))) return undefined;
    const callee = receiver ? `${lexed.textOf(receiver)}.${name.text}` : name.text;
    const isSuite = table.tests.suites.test(callee);
    if (!isSuite && !table.tests.cases.test(callee)) return undefined;
    const title = given[0] && !isBlock(given[0]) ? argumentOf(givenOf(given[0]), lexed) : undefined;
    return { ...spanOf(span), callee, title: title?.literal, titleSpan: title?.value, isSuite };
  }

  return { callOf, testOf };
}
