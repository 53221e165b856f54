import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const sourcedBy = (lines) => `
    //- bin/lib/log.sh
    log() { :; }
    //- lib/log.sh
    log() { :; }
    //- bin/run.sh
    ${lines}
    log # -> bin/lib/log.sh#log`;

testCalls({
  ...Object.fromEntries(
    [
      "source lib/log.sh",
      ". 'bin/lib/log.sh'",
      'source "$(dirname "$0")/lib/log.sh"',
      `source "\${BASH_SOURCE%/*}"/lib/log.sh`,
      `here=$(cd "$(dirname "\${BASH_SOURCE[0]}")" >/dev/null && pwd); . "$here/lib/log.sh"`,
      'source "$(dirname "$(realpath "$0")")/lib/log.sh"',
      'source "$(dirname "$(readlink -f "$0")")/lib/log.sh"',
      'source "$ROOT/../bin/lib/log.sh"',
    ].map((lines) => [lines, sourcedBy(lines)]),
  ),
  "commands that run a function": `
    //- a.sh
    f() { inner() { :; }; }
    trap 'f; exit' EXIT # -> f
    time f # -> f
    eval f # -> f
    run f # -> f
    a=$(f) # -> f
    echo "$(inner)" # -> f.inner
    echo f`,
  "the script sourced last wins": `
    //- a.sh
    f() { :; }
    //- b.sh
    f() { :; }
    //- main.sh
    . a.sh; . b.sh
    f # -> b.sh#f`,
  "a library sees what its users define": `
    //- lib.sh
    start() { hook; } # -> main.sh#hook
    //- other.sh
    hook() { :; }
    //- main.sh
    . lib.sh
    hook() { :; }`,
  "a function that is not sourced is possible only beside an unknown source": `
    //- a/lib.sh
    f() { :; }
    //- b/lib.sh
    f() { :; }
    //- plain.sh
    f
    //- absolute.sh
    . /a/lib.sh
    f # -> a/lib.sh#f? b/lib.sh#f?
    //- vague.sh
    . "$DIR/lib.sh"
    f # -> a/lib.sh#f? b/lib.sh#f?`,
});

test("only an exact path to a script can be broken", async () => {
  const text = '. "$(dirname "$0")/gone.sh"\n. "$(dirname "$0")/.env"\n. "$(dirname "$0")/$x.sh"\n. gone.sh\n';
  expect((await linkFixture({ "a.sh": text })).brokenImports).toEqual(["a.sh:1: Cannot find the script gone.sh"]);
});

test("a script depends on the scripts that it runs, and does not see their functions", async () => {
  const { of } = await linkFixture({
    ...Object.fromEntries(["a", "b", "c", "no"].map((name) => [`bin/${name}.sh`, "f() { :; }\n"])),
    "tools/d.py": "",
    "bin/ship": `#!/usr/bin/env bash
bash -e "$(dirname "$0")/a.sh"\nsudo A=1 ./bin/b.sh\nexec "$ROOT/c.sh"\npython3 tools/d.py\ncat bin/no.sh\nsh -c no.sh\nf\n`,
  });
  const targets = of("imports").map((row) => row.replace("bin/ship -> ", ""));
  expect([targets, of("calls")]).toEqual([["bin/a.sh", "bin/b.sh?", "bin/c.sh?", "tools/d.py?"], []]);
});

testCalls({
  "a number in a variable is part of a path": `
    //- v1/lib.sh
    f() { :; }
    //- v2/lib.sh
    f() { :; }
    //- run.sh
    version=2
    . "$(dirname "$0")/v$version/lib.sh"
    f # -> v2/lib.sh#f`,
});
