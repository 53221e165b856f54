/**
 *     API_EXPORT inline_always Node *(find)(Tree *tree) LOCKS(mutex);
 *
 * A declaration has one type. Whatever else stands before or after its name is a macro, and is blanked.
 */
import { words } from "../../base/words.ts";
import { isWord, looksLikeMacro, type Token, type Tokens } from "./tokens.ts";

const SPECIFIERS = words(`static extern inline const volatile register typedef virtual explicit constexpr consteval
  constinit friend mutable typename thread_local restrict`);
const BUILT_IN = words("void char short int long float double signed unsigned bool auto");
const TAGS = words("struct class union enum");
const STATEMENTS = words(`return if else for while do switch case default goto break continue throw try catch new delete
  using namespace template public private protected co_return co_await co_yield static_assert sizeof asm requires concept`);
const ATTRIBUTES = words("__attribute__ __declspec alignas _Alignas _Noreturn _Thread_local __inline __inline__");
const AFTER_PARAMETERS = words("const volatile noexcept override final throw &");

/** A name with its qualifiers and arguments, as positions in the list of tokens. */
interface Item {
  from: number;
  to: number;
  isMacro: boolean;
}

export function plainHeads(tokens: Tokens): void {
  /** For each open brace, whether it holds statements or values, as against declarations. */
  const holdsCode: boolean[] = [];
  let [start, isCode] = [0, false];
  for (let index = 0; index < tokens.list.length; index++) {
    const inCode = holdsCode.at(-1) === true;
    if (index === start) (inCode ? plainStatement : plainDeclaration)(tokens, index);
    const [text, next] = [tokens.at(index), tokens.at(index + 1)];
    if (text === "(" || text === "=") isCode = true;
    else if (text === "{") holdsCode.push(inCode || isCode || tokens.at(start) === "{");
    else if (text === "}") holdsCode.pop();
    else if (text === "template" && next === "<" && !inCode) start = tokens.after(index + 1) ?? start;
    // A macro beside a string is another piece of it, and a type among a macro's arguments passes for a name.
    else if ((next[0] === '"' || tokens.at(index - 1)[0] === '"') && next !== "(" && looksLikeMacro(text)) {
      if (inCode || isCode) tokens.replace(tokens.list[index] as Token, '""');
    } else if (inCode && text === "*" && next === ",") tokens.blank(index);
    if (text === ";" || text === "{" || text === "}") [start, isCode] = [index + 1, false];
    else if (next === ":" && /^(public|private|protected|signals|slots|Q_SIGNALS|Q_SLOTS)$/.test(text)) {
      if (!inCode && !STATEMENTS.has(text))
        tokens.blank(index, STATEMENTS.has(tokens.at(index - 1)) ? index + 1 : index + 2);
      start = index + 2;
    }
    if (index + 1 === start) isCode = false;
  }
}

/** `for_each(item, list) { … }`, or a macro that brings its own semicolon. */
function plainStatement(tokens: Tokens, start: number): void {
  const isCall = tokens.at(start + 1) === "(" && isWord(tokens.at(start)) && !STATEMENTS.has(tokens.at(start));
  const end = isCall && tokens.at(start) !== "decltype" ? tokens.after(start + 1) : undefined;
  if (end && (tokens.at(end) === "{" || isWord(tokens.at(end)))) tokens.terminate(end - 1);
  else if (!isCall && looksLikeMacro(tokens.at(start))) plainDeclaration(tokens, start);
}

/** What stands before the parameters, the value or the end of a declaration. */
interface Head {
  items: Item[];
  /** A keyword gives the type, so no item does. */
  hasType: boolean;
  /** Where the first `*` or `&` is. The type comes before it. */
  firstStar: number;
  end: number;
}

function plainDeclaration(tokens: Tokens, start: number): void {
  const head = readHead(tokens, start);
  const stop = tokens.at(head.end);
  if (STATEMENTS.has(stop) || /^(}|~|decltype|)$/.test(stop)) {
    blankLoneMacros(tokens, start, head);
    if (stop === "~") plainTail(tokens, head.end + 2);
  } else if (hasNameInParentheses(tokens, head)) {
    // With one word before them, the parentheses may be a macro's: `DECLARE(name)(int)`.
    if (!head.hasType && head.items.length === 1 && head.items[0]?.isMacro) return;
    tokens.blank(head.end);
    tokens.blank(head.end + 2);
    keepOnlyType(tokens, head);
    plainTail(tokens, head.end + 3);
  } else {
    takeName(tokens, head);
    keepOnlyType(tokens, head);
    plainTail(tokens, head.end);
  }
}

function readHead(tokens: Tokens, start: number): Head {
  const head: Head = { items: [], hasType: false, firstStar: Infinity, end: start };
  for (let text = tokens.at(start); !STATEMENTS.has(text); text = tokens.at(head.end)) {
    if (text === "*" || text === "&") head.firstStar = Math.min(head.firstStar, head.end++);
    else if (SPECIFIERS.has(text) || text[0] === '"') head.end++;
    else if (BUILT_IN.has(text) || TAGS.has(text)) {
      head.hasType = true;
      head.end = TAGS.has(text) ? afterTag(tokens, head.end) : head.end + 1;
    } else if (isWord(text) && text !== "operator" && text !== "decltype") {
      const item = itemAt(tokens, head.end);
      if (ATTRIBUTES.has(text)) tokens.blank(item.from, item.to);
      else head.items.push(item);
      head.end = item.to;
    } else break;
  }
  return head;
}

/** Macros that no declaration follows. */
function blankLoneMacros(tokens: Tokens, start: number, { items, end }: Head): void {
  // The last enumerator also stands alone before a brace.
  if (tokens.at(end) === "}" && tokens.at(start - 1) === "{" && items.length === 1) return;
  for (const { from, to, isMacro } of items) if (isMacro) tokens.blank(from, to);
}

/** `int (find)(Tree *tree)` */
const hasNameInParentheses = (tokens: Tokens, { end }: Head) =>
  tokens.at(end) === "(" && isWord(tokens.at(end + 1)) && tokens.at(end + 2) === ")" && tokens.at(end + 3) === "(";

/** Takes the declared name out of the items, and blanks a macro that follows it. */
function takeName(tokens: Tokens, { items, hasType, end }: Head): void {
  const opens = tokens.at(end) === "(";
  const isNamedLater = tokens.at(end) === "operator" || (opens && tokens.at(end + 1) === "*");
  if (isNamedLater || items.at(-1)?.to !== end) return;
  const last = items.pop() as Item;
  const followsName = last.isMacro && items.at(-1)?.isMacro === false && (hasType || items.length > 1);
  if (!followsName) return;
  items.pop();
  const close = (opens && tokens.after(end)) || end;
  // `int open OF((char *path));` for compilers without prototypes, or `Type field GUARDED_BY(mutex);`.
  if (opens && tokens.at(end + 1) === "(") for (const at of [last.from, end, close - 1]) tokens.blank(at);
  else tokens.blank(last.from, close);
}

function keepOnlyType(tokens: Tokens, { items, hasType, firstStar }: Head): void {
  const types = hasType ? [] : items.filter(({ from }) => from < firstStar);
  const type = types.findLast(({ isMacro }) => !isMacro) ?? types.at(-1);
  for (const item of items) if (item !== type) tokens.blank(item.from, item.to);
  if (type && tokens.at(type.to - 1) === ")") unwrapType(tokens, type);
}

function itemAt(tokens: Tokens, from: number): Item {
  let to = from + 1;
  const isMacro = looksLikeMacro(tokens.at(from)) || ATTRIBUTES.has(tokens.at(from));
  if (tokens.at(to) === "(") {
    const end = tokens.after(to) ?? to;
    const next = tokens.at(end);
    // Unless more of a declaration follows, these are the parameters of a function.
    const goesOn = (isWord(next) && !AFTER_PARAMETERS.has(next)) || /^[*}~]?$/.test(next) || startsType(tokens, end);
    return { from, to: ATTRIBUTES.has(tokens.at(from)) || (isMacro && goesOn) ? end : to, isMacro };
  }
  while (tokens.at(to) === "<" || (tokens.at(to) === "::" && tokens.at(to + 1) !== "operator")) {
    const next = tokens.at(to) === "<" ? tokens.after(to) : to + (tokens.at(to + 1) === "~" ? 3 : 2);
    if (!next) break;
    to = next;
  }
  return { from, to, isMacro: isMacro && to === from + 1 };
}

const startsType = (tokens: Tokens, at: number) =>
  tokens.at(at) === "const" && isWord(tokens.at(at + 1)) && !AFTER_PARAMETERS.has(tokens.at(at + 1));

/** `class API Name : Base {`, where `struct NAME variable;` has no macro. */
function afterTag(tokens: Tokens, tag: number): number {
  const first = TAGS.has(tokens.at(tag + 1)) ? tag + 2 : tag + 1;
  let name = first;
  while (isWord(tokens.at(name))) {
    const { to, isMacro } = itemAt(tokens, name);
    if (isMacro && isWord(tokens.at(to)) && tokens.at(to) !== "final") name = to;
    else if (/^([{:]|final)$/.test(tokens.at(to)) || tokens.at(tag) === "class") {
      tokens.blank(first, name);
      return tokens.at(to) === "final" ? to + 1 : to;
    } else return itemAt(tokens, first).to;
  }
  return name;
}

/** `PUBLIC(Node *) find(…)`. Where the arguments are no type, the macro passes for one. */
function unwrapType(tokens: Tokens, { from, to }: Item): void {
  const isType = to - from > 3 && tokens.list.slice(from + 2, to - 1).every(({ text }) => text === "*" || isWord(text));
  if (isType) for (const at of [from, from + 1, to - 1]) tokens.blank(at);
  else tokens.blank(from + 1, to);
}

function plainTail(tokens: Tokens, parameters: number): void {
  let index = tokens.at(parameters) === "(" ? tokens.after(parameters) : undefined;
  while (index && (AFTER_PARAMETERS.has(tokens.at(index)) || looksLikeMacro(tokens.at(index)))) {
    const end = (tokens.at(index + 1) === "(" && tokens.after(index + 1)) || index + 1;
    if (looksLikeMacro(tokens.at(index))) tokens.blank(index, end);
    index = end;
  }
}
