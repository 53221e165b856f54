/** A component's scripts are led to as any module is. Its template may also write `<user-card>` for `UserCard`. */
import { spellingKey } from "../../../base/words.ts";
import type { Leads } from "../../api/leads.ts";
import { leads as ofModules } from "../leads.ts";

const IN_MARKUP = /[<:\s]([\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)+)/gu;

export const leads: Leads = {
  ...ofModules,
  mayTakeFileName: undefined,
  isNamedAfter: (path, name) => spellingKey(path.replaceAll("/", "")).includes(spellingKey(name)),
  respells(text, name) {
    const key = spellingKey(name);
    return text.matchAll(IN_MARKUP).some(([, words = ""]) => spellingKey(words) === key);
  },
  // The component itself goes by whatever name its importer or its framework gives it.
  isCalledUnnamed: (symbol, text) =>
    symbol.end - symbol.start === text.length || ofModules.isCalledUnnamed(symbol, text),
};
