/** A rough reading of an agent's shell script, for judgements that cost little when they are wrong. */
import { parse } from "shell-quote";

const READERS = new Set("cat cd diff echo false file grep head ls nl pwd rg sleep stat tail true wc which".split(" "));
const GIT_READERS = new Set("blame diff grep log ls-files rev-parse show status".split(" "));
const DISCARDED_OUTPUT = /\d?>(&\d|\s*\/dev\/null)/g;
/** A redirection, or a command inside another. */
const MAY_WRITE = /[>`]|[$<][({]|--(output|pre)\b/;
const PREFIX_WORD = /^(\w+=.*|time|command|env|then|do)$/s;
const SEPARATORS = new Set([";", "&&", "||", "&", "|", "|&", "(", ")"]);

interface ShellCommand {
  words: string[];
  readsPipe: boolean;
}

/** True only for a script that plainly writes no file. */
export function onlyReads(script: string): boolean {
  const plain = script.replace(DISCARDED_OUTPUT, " ");
  const reads = ([program, first = ""]: string[]) =>
    program === undefined || READERS.has(program) || (program === "git" && GIT_READERS.has(first));
  return !MAY_WRITE.test(plain) && commandsIn(plain).every(({ words }) => reads(words));
}

export function commandsIn(script: string): ShellCommand[] {
  return script
    .replaceAll("\\\n", " ")
    .split("\n")
    .flatMap((line) => {
      let current: ShellCommand = { words: [], readsPipe: false };
      const commands = [current];
      for (const token of tokensOf(line)) {
        if (typeof token === "string") {
          if (current.words.length > 0 || !PREFIX_WORD.test(token)) current.words.push(token);
        } else if ("pattern" in token) current.words.push(token.pattern);
        else if ("op" in token && SEPARATORS.has(token.op)) {
          current = { words: [], readsPipe: token.op === "|" || token.op === "|&" };
          commands.push(current);
        }
      }
      return commands;
    });
}

function tokensOf(line: string) {
  try {
    return parse(line, (name) => `$${name}`);
  } catch {
    return [];
  }
}
