/** A file that is one component: its scripts make one module, whose default export is the component. */

import { posix } from "node:path";
import type { Span } from "../../../base/spans.ts";
import { keepOnly } from "../../../base/spans.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import { type Parsed, parse, parseAt } from "../../../syntax/oxc/parse.ts";
import type { Extraction } from "../../api/language.ts";
import { type Source, startFile } from "../extract/extract.ts";
import { finishFile } from "../extract/finish.ts";
import { readModuleBody } from "../extract/modules.ts";
import { type NodePlace, placeAtTop } from "../extract/place.ts";
import { Scope } from "../extract/scope.ts";
import type { Writer } from "../extract/writer.ts";
import type { Facts } from "../facts.ts";
import type { Trees } from "../syntax/record.ts";
import { UNKNOWN } from "../terms.ts";
import { attributeNamed, type OpeningTag } from "./markup.ts";

export interface Script extends Span {
  /** As the `lang` of a `<script>` gives it. */
  language: string;
}

export const scriptOf = (tag: OpeningTag, fallback: string): Script[] =>
  tag.name.text === "script" && tag.content
    ? [{ ...tag.content, language: attributeNamed(tag, "lang")?.value?.text.replace("typescript", "ts") ?? fallback }]
    : [];

export const pascalCase = (words: string): string =>
  words.replace(/(?:^|[^\p{L}\p{N}]+)(.?)/gu, (_, first: string) => first.toUpperCase());

/** `user-card.vue` and `user-card/index.vue` are `UserCard`. */
function nameOfComponent(path: string): string {
  const { name, dir } = posix.parse(path);
  return pascalCase(name === "index" && dir !== "" ? posix.basename(dir) : name) || "default";
}

export class Component {
  readonly file: Writer;
  readonly body: Parsed["body"];
  /** The top level of the scripts. */
  readonly at: NodePlace;
  readonly text: string;
  readonly #symbol: CodeSymbol;
  readonly #errors: Parsed["errors"] = [];

  constructor({ path, text, occurrences }: Source, scripts: Script[], trees: Trees) {
    this.text = text;
    const parsed = scripts.map((script) => this.#parse(script));
    const isJavaScript = !scripts.some(({ language }) => language.startsWith("ts"));
    const comments = parsed.flatMap((each) => each.comments);
    const file = startFile({ path, text, occurrences }, isJavaScript, comments);
    this.file = file;
    this.body = parsed.flatMap(({ body }) => body);
    file.trees = trees;
    for (const each of parsed) this.#keep(each);
    this.at = placeAtTop(file, new Scope(file));
    for (const { gap } of parsed) if (gap) file.gaps.push({ offset: 0, message: gap });

    const name = nameOfComponent(path);
    file.component = file.add({ kind: "value", name, type: UNKNOWN });
    const whole = { name, nameStart: 0, start: 0, bodyStart: 0, end: text.length };
    this.#symbol = file.symbol(file.component, { ...whole, kind: "class", exported: true });
    this.#symbol.signature = `<${name}>`;
    file.exports.push(file.add({ kind: "forward", name: "default", target: file.component }));
  }

  readScripts(): void {
    readModuleBody(this.body, this.at, this.file.exports);
  }

  /** Reads a script that is a module of its own. */
  readApart(script: Script): void {
    const parsed = parseAt(`script.${script.language}`, this.text.slice(script.start, script.end), script.start);
    const { body, errors, gap } = parsed;
    this.#keep(parsed);
    this.#errors.push(...errors);
    if (gap) this.file.gaps.push({ offset: script.start, message: gap });
    readModuleBody(body, { ...this.at, scope: new Scope(this.file) }, []);
  }

  /** Where the template is read: inside the component, in `scope`. */
  placeIn(scope = this.at.scope.child()): NodePlace {
    return { ...this.at, scope, owner: this.#symbol, isTopLevel: false };
  }

  finish(listsAllExports = true): Extraction<Facts> {
    return finishFile(this.file, this.#errors, listsAllExports);
  }

  #keep({ body, comments }: Parsed): void {
    const { trees } = this.file;
    trees.body = trees.body.concat(body);
    trees.comments = trees.comments.concat(comments);
  }

  #parse(script: Script): Parsed {
    const parsed = parse(`script.${script.language}`, keepOnly(this.text, script));
    // Astro's front matter may return a response.
    this.#errors.push(...parsed.errors.filter(({ message }) => !message.startsWith("A 'return' statement")));
    return parsed;
  }
}
