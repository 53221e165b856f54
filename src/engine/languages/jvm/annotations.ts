import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** `Bean` in `@Bean`, `@get:Bean` and `@org.example.Bean(...)`. */
const NAME = /^@(?:\w+:)?(?:\w+\.)*(\w+)/;

/** The simple names of the annotations on a declaration. */
export function annotationsOf(node: Syntax): string[] {
  return node.ofType("modifiers")?.children.flatMap(({ text }) => NAME.exec(text)?.[1] ?? []) ?? [];
}
