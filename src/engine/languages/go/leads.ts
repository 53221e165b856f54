/** Which files to parse before there is an index. */
import { folderOf } from "../../base/folders.ts";
import { STORED } from "../../resolve/facts.ts";
import { readShared } from "../../resolve/keys.ts";
import { isBeforeAssignment, type Lead, type Leads, type Mention, mentions, namesMatching } from "../api/leads.ts";

/** After a keyword or a receiver, or first in a row of a struct, an interface or a group. */
const DECLARES = /(^|[{;)]|\b(func|type|var|const)\s*\(?)\s*([\p{L}\p{N}_]+\s*,\s*)*\*?(\w+\.)?$/u;
/** A scope's key: `folder:package`, or `folder:package.Type`. */
const SCOPE = /^(.*):[^.:]*(?:\.(.*))?$/;

const isComment = ({ before }: Mention) => /^\s*\/\//.test(before);
const mayDeclare = (mention: Mention) =>
  !isComment(mention) &&
  DECLARES.test(mention.before) &&
  !(mention.before.endsWith(".") && mention.after.startsWith("("));
const isAssigned = (mention: Mention) => /^\s*:(?!=)/.test(mention.after) || isBeforeAssignment(mention);
const isRow = ({ before, after }: Mention) =>
  /(^|[{;])\s*(\w+\.)?$/.test(before) && !(before.endsWith(".") && after.startsWith("("));
/** The declaration of a type, or the receiver of one of its methods. */
const isOwner = (mention: Mention) => /^\s*func\s*\([^)]*$/.test(mention.before) || mayDeclare(mention);

function providing(key: string): Lead | undefined {
  const { kind, scope = "", name } = readShared(key) ?? {};
  if (scope === STORED) return { fits: (text) => mentions(text, name ?? "", isAssigned) };
  const [, folder, type] = SCOPE.exec(scope) ?? [];
  if (folder === undefined)
    return name ? { fits: (text) => mentions(text, name, isRow) && /\binterface\s*\{\s*[^\s}]/.test(text) } : undefined;
  if (kind === "namespace" && type) return undefined;
  return {
    home: (home) => home === folder,
    fits: (text) => (!name || mentions(text, name, mayDeclare)) && (!type || mentions(text, type, isOwner)),
  };
}

export const leads: Leads = {
  usualNames: /\n(?:(?:func (?:\([^)]*\) )?|type |var |const )(\w+)|\t(\w+) +[\w*[(=])/g,
  mayDeclare,
  homeOf: folderOf,
  providing,
  isCalledUnnamed: () => false,
  assignedAt: ({ before }) => [
    ...namesMatching(before, /([\p{L}\p{N}_]+)\s*(?::(?!=)|=(?!=)|,(?=[^=(]*[^:]=))/gu),
    ...namesMatching(before, /^\s*(?:var\s+)?([\p{L}\p{N}_]+)\s[^=:]*=(?!=)/gu),
  ],
};
