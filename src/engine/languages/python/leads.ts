/** Which files to parse before there is an index. */
import { STORED } from "../../resolve/facts.ts";
import { readShared } from "../../resolve/keys.ts";
import { type Leads, type Mention, mentions, namesMatching } from "../api/leads.ts";
import { classKey } from "./docstrings.ts";

const NAME = /([\p{L}\p{N}_]+)/gu;
/** What is left of `a, b.c: int = ` before the value. A keyword argument stands in a bracket, or has no spaces and a comma. */
const TARGETS = /^[^(]*(?<![=!<>])=(?!=)|^\s*\([^(]*\)\s*=|\bfor\b.*\bin\b|\w+\s*:=/;

const isAssigned = ({ before, after }: Mention) =>
  /^[^=(]*(?<![!<>])=(?!=)|^\s*:/.test(after) && !/\w\([^)]*$/.test(before.slice(before.lastIndexOf(":") + 1));
const isWrappedTarget = ({ before, after }: Mention) =>
  /^[\s\w.,*(]*$/.test(before) && /^[\s\w.,*]*$/.test(after) && after.includes(",");
const isTarget = (mention: Mention) =>
  isAssigned(mention) || isWrappedTarget(mention) || /\b(as|for)\s[\w\s.,(]*$/.test(mention.before);

function assignedAt({ before, after }: Mention): string[] {
  const isKeyword = /\w=$/.test(before) && after.startsWith(",");
  return isKeyword
    ? []
    : namesMatching(TARGETS.exec(before)?.[0].replace(/:(?!=)[^=]*|\b(self|cls|for|in)\b/g, "") ?? "", NAME);
}

export const leads: Leads = {
  usualNames: /(?:def|class) (\w+)|\n(\w+) = |self\.(\w+) = /g,
  mayDeclare: (mention) => /\b(def|class|type)\s+$/.test(mention.before) || isTarget(mention),
  providing(key) {
    const name = key.slice(key.lastIndexOf(" ") + 1);
    if (key === classKey(name))
      return { fits: (text) => mentions(text, name, ({ before }) => /\bclass\s+$/.test(before)) };
    const shared = readShared(key);
    if (!shared) return { fits: (text) => text.includes("fixture") && mentions(text, name) };
    return shared.scope === STORED ? { fits: (text) => mentions(text, name, isTarget) } : undefined;
  },
  isCalledUnnamed: ({ name, start, end }, text) =>
    /^__\w+__$/.test(name) || /@.*fixture\b/.test(text.slice(start, end)),
  aliasesAt: ({ after }) => namesMatching(after, /^\s+as\s+([\p{L}\p{N}_]+)/gu),
  assignedAt,
  mayReturn: (mention, body) =>
    /\b(return|yield)\b/.test(mention.before) ||
    assignedAt(mention).some((name) => mentions(body, name, ({ before }) => /\b(return|yield)\b/.test(before))),
};
