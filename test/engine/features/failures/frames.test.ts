import { expect, test } from "vitest";
import { splitFrames } from "../../../../src/engine/features/failures/frames.ts";

test.each([
  [
    ['  File "/srv/a.py", line 4, in outer', "    inner()", '  File "/srv/b.py", line 2, in inner'],
    "/srv/b.py 2 inner",
  ],
  [["    at Box.open (/srv/b.ts:4:2)", "    at /srv/a.ts:9:1"], "/srv/b.ts 4 open"],
  [["\tat com.shop.Box.open(Box.java:4)", "\tat com.shop.Main.main(Main.java:9)"], "Box.java 4 open"],
  [["lib/box.rb:4:in `open'", "\tfrom lib/main.rb:9:in `run'"], "lib/box.rb 4 open"],
  [["it breaks in lib/box.rb:4"], "lib/box.rb 4 undefined"],
  [['  File "shop/box.py" in open'], "shop/box.py 0 open"],
  [["  (shop 0.1.0) lib/box.ex:4: Shop.Box.open/2"], "lib/box.ex 4 open"],
  [["\t/srv/box.go:4 +0x1d"], "/srv/box.go 4 undefined"],
  [["    at open (C:\\srv\\b.ts:4:2)"], "C:/srv/b.ts 4 open"],
])("the innermost frame of %j is %s", (lines, wanted) => {
  const { path, line, name } = splitFrames(lines).frames[0];
  expect(`${path} ${line} ${name}`).toBe(wanted);
});
