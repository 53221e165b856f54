const NO_TOKENS: readonly string[] = [];

/** A named node of a syntax tree, copied out of the parser's memory. Comments are left out. */
export class Syntax {
  readonly type: string;
  readonly field: string | undefined;
  readonly start: number;
  readonly end: number;
  readonly children: Syntax[];
  /** The keywords and punctuation directly inside it. */
  readonly tokens: readonly string[];
  readonly #source: string;

  constructor(
    source: string,
    type: string,
    field: string | undefined,
    start: number,
    end: number,
    children: Syntax[] = [],
    tokens = NO_TOKENS,
  ) {
    this.#source = source;
    this.type = type;
    this.field = field;
    this.start = start;
    this.end = end;
    this.children = children;
    this.tokens = tokens;
  }

  get text(): string {
    return this.#source.slice(this.start, this.end);
  }

  get first(): Syntax | undefined {
    return this.children[0];
  }

  get last(): Syntax | undefined {
    return this.children[this.children.length - 1];
  }

  get(field: string): Syntax | undefined {
    return this.children.find((child) => child.field === field);
  }

  getAll(field: string): Syntax[] {
    return this.children.filter((child) => child.field === field);
  }

  /** The children of the child in `field`. */
  inside(field: string): Syntax[] {
    return this.get(field)?.children ?? [];
  }

  ofType(...types: string[]): Syntax | undefined {
    return this.children.find((child) => types.includes(child.type));
  }

  allOfType(...types: string[]): Syntax[] {
    return this.children.filter((child) => types.includes(child.type));
  }

  /** The same node over a wider range, to take in what the grammar leaves beside it. */
  spanning(start: number, end = this.end): Syntax {
    return new Syntax(this.#source, this.type, this.field, start, end);
  }

  /** The text between this node and a later one. */
  gapTo(next: Syntax | undefined): string {
    return this.#source.slice(this.end, next?.start ?? this.end).trim();
  }

  has(token: string): boolean {
    return this.tokens.includes(token);
  }

  /** Whether a `modifiers` child holds the keyword. */
  hasModifier(keyword: string): boolean {
    const modifiers = this.ofType("modifiers");
    return modifiers !== undefined && (modifiers.has(keyword) || modifiers.children.some((one) => one.has(keyword)));
  }
}
