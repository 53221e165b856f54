import { cached } from "../../base/cached.ts";
import type { Lookups } from "../../languages/api/lookups.ts";
import type { Trace } from "../../languages/api/trace.ts";
import type { Facts } from "../facts.ts";
import { EXTENSIONS, SHARED } from "../keys.ts";
import { Memos } from "../memo/memos.ts";
import type { Rules } from "./rules.ts";
import { type Entry, type Scope, SourceFile } from "./source-file.ts";

/** The files of one link group. It opens only those that provide what is asked for. */
export class Program {
  readonly lookups: Lookups<Facts>;
  /** The file being linked, and where its questions go. */
  linking: { file: SourceFile; trace: Trace } | undefined;
  /** All scopes with this key. Any new one relinks the asker. */
  readonly scopesWithKey: (key: string) => Scope[];
  /** Those of them that name a base or a delegate. */
  readonly scopesWithBases: (key: string) => Scope[];
  /** Whether a scope has this key. */
  readonly hasScopes: (key: string) => boolean;
  /** Whether a namespace has this dotted key, or one that continues it. */
  readonly hasNamespace: (key: string) => boolean;
  /** Whether any scope adds to a type by its name. Most languages have none. */
  readonly hasExtensions: () => boolean;
  readonly memos: Memos;
  readonly #files = new Map<string, SourceFile>();
  readonly #members = new Map<string, (name: string) => Entry[]>();
  readonly #rules = new Map<string, Rules>();
  readonly #makeRules: (program: Program, language: string) => Rules;

  constructor(lookups: Lookups<Facts>, makeRules: (program: Program, language: string) => Rules) {
    this.lookups = lookups;
    this.memos = new Memos(lookups);
    this.#makeRules = makeRules;
    this.scopesWithKey = lookups.memo((key: string) =>
      this.providers(SHARED.scopes(key)).flatMap((file) => file.scopesWithKey(key)),
    );
    this.scopesWithBases = lookups.memo((key: string) =>
      this.providers(SHARED.scopesWithBases(key)).flatMap((file) => file.scopesWithBases(key)),
    );
    this.hasScopes = lookups.memo((key: string) => lookups.isProvided(SHARED.scopes(key)));
    this.hasExtensions = lookups.memo(() => lookups.isProvided(EXTENSIONS));
    this.hasNamespace = lookups.memo((key: string) => lookups.isProvided(SHARED.namespace(key)));
  }

  /** Rules are made on first use, so making them must ask nothing: they ask inside their memos. */
  rulesOf({ language }: SourceFile): Rules {
    return this.#rules.get(language) ?? cached(this.#rules, language, () => this.#makeRules(this, language));
  }

  file(path: string): SourceFile | undefined {
    const open = this.lookups.open(path);
    return open && cached(this.#files, path, () => new SourceFile(this, open));
  }

  /** The files that put this key into `Collector.provides`. */
  providers(key: string): SourceFile[] {
    return this.lookups.providers(key).flatMap((path) => this.file(path) ?? []);
  }

  /** The bindings of `name` in all scopes with this key. */
  members(key: string, name: string): Entry[] {
    return (this.#members.get(key) ?? this.#membersOf(key))(name);
  }

  #membersOf(key: string): (name: string) => Entry[] {
    const find = (name: string) => this.providers(SHARED.member(key, name)).flatMap((file) => file.members(key, name));
    return cached(this.#members, key, () => this.lookups.memo(find));
  }
}
