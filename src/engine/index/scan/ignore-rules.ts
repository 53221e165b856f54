import ignore, { type Ignore } from "ignore";

interface Layer {
  /** The folder that the patterns are relative to: empty, or ending in `/`. */
  base: string;
  patterns: Ignore;
}

const MAX_COMPILED = 2000;
/** A compiled list remembers its answers, which makes the next scan several times quicker. */
const compiled = new Map<string, Ignore>();

function compile(text: string): Ignore {
  if (compiled.size > MAX_COMPILED) compiled.clear();
  const patterns = compiled.get(text) ?? ignore({ ignoreCase: false, allowRelativePaths: true }).add(text);
  compiled.set(text, patterns);
  return patterns;
}

/** The gitignore rules in force in one folder. Paths are relative to the root, and a folder's ends in `/`. */
export class IgnoreRules {
  /** Strongest first. */
  readonly #layers: Layer[];

  constructor(layers: Layer[] = []) {
    this.#layers = layers;
  }

  /** Adds patterns that win over the present ones. */
  with(base: string, text: string): IgnoreRules {
    return text ? new IgnoreRules([{ base, patterns: compile(text) }, ...this.#layers]) : this;
  }

  /** False when a `!` pattern takes the path back in, and nothing when no pattern matches. */
  ignores(path: string): boolean | undefined {
    for (const { base, patterns } of this.#layers) {
      const { ignored, unignored } = patterns.test(path.slice(base.length));
      if (ignored || unignored) return ignored;
    }
    return undefined;
  }

  /** The rules inside a folder that was taken back in. A weaker layer would still ignore all that the folder holds. */
  reopening(folder: string): IgnoreRules {
    const layers = this.#layers.map(({ base, patterns }) => {
      const path = folder.slice(base.length);
      if (!patterns.ignores(path)) return { base, patterns };
      const exception = `!/${path.replace(/[\\*?[]/g, "\\$&")}`;
      return { base, patterns: ignore({ ignoreCase: false, allowRelativePaths: true }).add(patterns).add(exception) };
    });
    return new IgnoreRules(layers);
  }
}
