import { blank } from "../../base/spans.ts";
import { handlers } from "../../resolve/extract/collector.ts";
import { treeSitterLanguage } from "../../resolve/language.ts";
import { DECLARATIONS } from "./declarations.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { dartRules } from "./rules.ts";
import { syntax } from "./syntax.ts";

/** What the grammar lacks: abstract fields, a library without a name, labels, and extension types, which are read as classes. */
const repair = (text: string): string =>
  text
    .replace(/(?<=^[ \t]+)abstract\b|^library;/gm, blank)
    .replace(/^[ \t]*(?!default)\w+:(?=\s*(?:(?:while|for|do|switch|if)\b|\{\s*$))/gm, blank)
    .replace(
      /^(extension type(?: const)?)( \w+(?:<[^(]*>)?)((?:\.\w+)?\([^)]*\))/gm,
      (_, words, name, field) => "class".padEnd(words.length) + name + blank(field),
    );

export const language = treeSitterLanguage({
  wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-dart.wasm",
  handlers: handlers(EXPRESSIONS, DECLARATIONS),
  repair,
  rules: dartRules,
  checks: {
    marksOverrides: true,
    judgesNewCalls: true,
    overridesMustFit: true,
    setFields: {
      needsValue: (words) => words.includes("final") && !words.some((word) => /^(late|abstract|external)$/.test(word)),
      isConstructor: ({ name, signature }, type) => name === type.name || signature.includes(`${type.name}.${name}(`),
    },
  },
  naming,
  syntax,
});
