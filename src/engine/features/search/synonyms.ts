import { stem } from "../../index/text/terms.ts";

/** Words that programmers use for one another, and short forms that are no prefix of their word. */
const GROUPS = `
  abort cancel interrupt; remove delete drop discard evict strip; create make build construct; add insert append push;
  error exception failure err; throw raise; check validate verify assert; convert transform cast coerce; parse decode;
  serialize stringify encode marshal dump; deserialize unmarshal decode; format print render; start begin launch;
  stop halt terminate shutdown; close dispose release cleanup teardown; wait delay sleep; retry attempt; fetch load download;
  save store persist; send emit dispatch publish; listen subscribe observe watch; combine merge join concat; copy clone;
  compare equal eq cmp; sort order; limit max maximum cap; min minimum; length size len; folder directory dir;
  argument parameter arg param; option setting config; message msg; context ctx; request req; response res resp;
  string str; number num numeric; integer int; boolean bool; object obj; array list; dictionary dict map; function fn func;
  callback cb handler; index idx; source src; destination dest dst; temporary tmp temp; package pkg; command cmd;
  database db; manager mgr; buffer buf; environment env; reference ref; regex regexp pattern; authentication auth login;
  cycle circular recursive; duplicate distinct unique dedupe; skip ignore omit exclude; run execute exec invoke;
  compute calculate; change modify update mutate; concurrent parallel; previous prev; cache memoize; expire ttl; url uri`;

const SYNONYMS = new Map<string, string[]>();
for (const group of GROUPS.split(";")) {
  const terms = group.trim().split(" ").map(stem);
  for (const term of terms) SYNONYMS.set(term, [...(SYNONYMS.get(term) ?? []), ...terms]);
}

export const synonymsOf = (term: string): readonly string[] => SYNONYMS.get(term) ?? [];
