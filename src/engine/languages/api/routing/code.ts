/** The little of a program that decides its routes, in a form that all languages share. */

import type { Span } from "../../../base/spans.ts";

export interface FunctionShape {
  kind: "function";
  name?: string;
  /** Its name is no variable, as for the method of an object. */
  isMember?: boolean;
  /** `text` is the whole parameter, with its type. */
  parameters: { name: string; text: string }[];
  /** What the body calls the object of a method. */
  self?: string;
  /** It is called as a method of its first parameter. */
  extendsReceiver?: boolean;
  body: Code[];
  decorators?: Code[];
}

export type Shape =
  | FunctionShape
  | { kind: "text"; value: string }
  /** Strings or lists, added up. */
  | { kind: "sum"; parts: Code[] }
  | { kind: "name"; name: string }
  | { kind: "member"; owner: Code; name: string }
  | { kind: "call"; callee: Code; args: Code[] }
  /** A named argument, or an entry of a record. */
  | { kind: "pair"; key: string; value: Code }
  | { kind: "list"; items: Code[] }
  | { kind: "record"; items: Code[] }
  | { kind: "spread"; value: Code }
  | { kind: "class"; name: string; body: Code[]; bases?: Code[]; decorators?: Code[]; isAbstract?: boolean }
  /** `declares` makes a new variable even where an outer one has the name. */
  | { kind: "assign"; target: Code; value: Code; declares?: boolean }
  /** `asValue` asks for what the module exports as a whole, if it does. */
  | { kind: "import"; module: string; asValue?: boolean }
  | { kind: "return"; value: Code }
  /** With a `key`, it may run over a record. */
  | { kind: "loop"; key?: Code; target: Code; list: Code; body: Code[] }
  /** Anything else. Its parts are run and its value is unknown. */
  | { kind: "other"; parts: Code[]; isConditional?: boolean; hasScope?: boolean };

export type Code = Shape & Span;
export type CodeOf<Kind extends Code["kind"]> = Extract<Code, { kind: Kind }>;

export const at = ({ start, end }: Span, shape: Shape): Code => ({ ...shape, start, end });
export const named = (span: Span, name: string): Code => at(span, { kind: "name", name });
export const literal = (span: Span, value: string): Code => at(span, { kind: "text", value });
export const memberOf = (span: Span, owner: Code, name: string): Code => at(span, { kind: "member", owner, name });
export const declare = (span: Span, name: string, value: Code): Code =>
  at(span, { kind: "assign", target: named(span, name), value, declares: true });
