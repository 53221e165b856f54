import type { Arguments } from "../catalog/types.ts";
import type { Reply } from "./backend.ts";
import { digestOf, stringAt, stringsAt, valueAt } from "./json.ts";
import { tokensIn } from "./tokens.ts";

/** An entry in Pi's session file. Tokens are stored as digests, which keeps it short. */
export interface IssuerRecord {
  format: 1;
  /** Null hands the tokens back to the session's own project. */
  directory: string | null;
  tokens: string[];
}

export interface IssuerLog {
  read(): unknown[];
  append(record: IssuerRecord): void;
}

const tokenDigest = (token: string): string => digestOf(token).slice(0, 12);

/** Knows which tokens came from another project. Readable ids can repeat across projects, so the latest issuer wins. */
export class Issuers {
  readonly #log: IssuerLog;
  readonly #directories = new Map<string, string>();

  constructor(log: IssuerLog) {
    this.#log = log;
    this.restore();
  }

  restore(): void {
    this.#directories.clear();
    for (const record of this.#log.read().filter((entry) => valueAt(entry, "format") === 1)) {
      this.#assign(stringsAt(record, "tokens"), stringAt(record, "directory"));
    }
  }

  /** `directory` is left out for an answer of the session's own project. */
  remember({ text, data }: Reply, directory: string | undefined): void {
    if (!directory && this.#directories.size === 0) return;
    const digests = new Set(tokensIn(text, data).map(({ value }) => tokenDigest(value)));
    const tokens = [...digests].filter((digest) => this.#directories.get(digest) !== directory);
    if (tokens.length === 0) return;
    this.#assign(tokens, directory);
    this.#log.append({ format: 1, directory: directory ?? null, tokens });
  }

  /** The other project that issued one of these arguments. */
  issuerOf(args: Arguments): { key: string; directory: string } | undefined {
    for (const { key, value } of tokensIn("", args)) {
      const directory = this.#directories.get(tokenDigest(value));
      if (directory) return { key, directory };
    }
    return undefined;
  }

  #assign(tokens: string[], directory: string | undefined): void {
    for (const token of tokens) {
      if (directory) this.#directories.set(token, directory);
      else this.#directories.delete(token);
    }
  }
}
