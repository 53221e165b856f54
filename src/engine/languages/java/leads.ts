/** Which files to parse before there is an index. */
import { STORED } from "../../resolve/facts.ts";
import { readShared } from "../../resolve/keys.ts";
import { isBeforeAssignment, type Lead, type Leads, type Mention, mentions, namesMatching } from "../api/leads.ts";

const PACKAGE = /(?:^|\*\/)\s*(?:@\S+\s+)*package\s+([\p{L}\p{N}_$.\s]+);/mu;
const DOTTED = /^[\p{L}\p{N}_$.]*$/u;
const INJECTED =
  /@(\w+\.)*(Bean|Provides|Produces|Component|Service|Repository|(Rest)?Controller|Configuration|Named)\b/;

const declaresType = ({ before }: Mention) => /\b(class|interface|enum|record)\s+$|^\s*$/.test(before);

function mayDeclare({ before, after }: Mention): boolean {
  if (/\b(class|interface|enum|record)\s+$/.test(before)) return true;
  const isUsed =
    /([.(=<@!]|::|\b(new|return|extends|implements|throws|instanceof))\s*$/.test(before) && !/\.\.\.\s*$/.test(before);
  return !isUsed && /^\s*([(=;,{})[/]|$)/.test(after);
}

function providing(key: string): Lead | undefined {
  const shared = readShared(key);
  if (!shared) return undefined;
  const { kind, scope, name } = shared;
  if (scope === STORED) return { fits: (text) => mentions(text, name ?? "", isBeforeAssignment) };
  // What annotations make up, such as accessors and beans, is not spelt anywhere.
  if (!DOTTED.test(scope)) return { fits: (text) => text.includes("lombok") || INJECTED.test(text) };
  if (kind === "namespace") return { home: (home) => home === scope || home.startsWith(`${scope}.`) };
  const isType = (mention: Mention) =>
    declaresType(mention) && (mention.before.trim() !== "" || /^\s*(\{|extends|implements|$)/.test(mention.after));
  return { home: (home) => home === scope, fits: (text) => !name || mentions(text, name, isType) };
}

export const leads: Leads = {
  usualNames: /(?:public|protected|private) [^=(;{\n]*?(\w+) ?[(=;]|(?:class|interface|enum) (\w+)/g,
  mayDeclare,
  homeOf: (_, text) => PACKAGE.exec(text)?.[1]?.replace(/\s/g, "") ?? "",
  providing,
  assignedAt: ({ before }) =>
    /::\s*$/.test(before) ? namesMatching(before, /([\p{L}\p{N}_$]+)\s*=(?!=)/gu) : undefined,
  isCalledUnnamed: ({ kind, name, parent = "", start, end }, text) =>
    kind === "class"
      ? INJECTED.test(text)
      : parent.endsWith(`#${name}`) || parent.endsWith(`.${name}`) || INJECTED.test(text.slice(start, end)),
};
