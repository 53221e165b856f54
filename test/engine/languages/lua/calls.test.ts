import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const DOOR = `
    //- door.lua
    ---@class Door
    local Door = {}
    Door.__index = Door
    function Door.new() return setmetatable({}, Door) end
    function Door:shut() end
    return Door
    //- lid.lua
    return { shut = function() end }
    //- main.lua
    local Door = require "door"`;

testCalls({
  "a module's functions, however they are put in its table": `
    //- game/door.lua
    local function hidden() end
    local M = { a = function() end, ["b"] = function() end, c = hidden, inner = {} }
    M.d = function() end
    function M.inner.e() end
    return M
    //- main.lua
    local door = require("game.door")
    local d = require("game.door").d
    door.a() -- -> M.a
    door["b"]() -- -> M.b
    door.c() -- -> hidden
    d() -- -> M.d
    door.inner.e() -- -> M.inner.e
    hidden()`,
  "require looks in the usual folders, and passes over the library's names": `
    //- lua/plug/init.lua
    return function() end
    //- src/a.lua
    return { go = function() end }
    //- vendor/x/deep/b.lua
    return { go = function() end }
    //- string.lua
    return { go = function() end }
    //- spec/main.lua
    require("a").go() -- -> a.lua#go
    require("deep.b").go() -- -> b.lua#go
    require("b").go()
    require("string").go()`,
  "locals: shadowed, declared ahead, recursive and scoped": `
    //- a.lua
    local later
    local function a() a() later() end -- -> a later
    function later() end
    local function use(a) a() end
    do local function a() end a() end -- -> a~2
    local a = a
    a() -- -> a
    repeat local function z() end until z() -- -> z
    for _, later in ipairs({}) do later() end`,
  "globals and global tables span files": `
    //- a.lua
    Game = Game or {}
    function Game.start() end
    function helper() end
    _G.other = function() end
    //- b.lua
    function Game.stop() Game.start() end -- -> Game.start
    //- c.lua
    Game.stop() -- -> Game.stop
    helper() -- -> helper
    _G.other() -- -> _G.other`,
  "instances and subclasses by metatable": `${DOOR}
    Door.new():shut() -- -> Door.new Door.shut
    local Gate = setmetatable({}, { __index = Door })
    function Gate:open() self:shut() end -- -> Door.shut
    function Gate.lock(self) self:open() end -- -> Gate.open
    local bare = {}
    setmetatable(bare, Door)
    bare:shut() -- -> Door.shut`,
  "a constructor on self gives the subclass, and its fields": `${DOOR}
    local A = {}
    A.__index = A
    function A:new() local o = setmetatable({ front = Door.new() }, self) o.back = o.front return o end -- -> Door.new
    function A:go() self.back:shut() end -- -> Door.shut
    local B = A:new() -- -> A.new
    function B:go() end
    B:new():go() -- -> A.new B.go`,
  "a global's own file wins over a namesake": `
    //- a.lua
    function go() end
    //- b.lua
    function go() end
    go() -- -> b.lua#go`,
  "the library's globals are no project tables, unless a file adds to them": `
    //- a.lua
    function string.trim() end
    local M = { open = function() end }
    //- b.lua
    string.trim() -- -> string.trim
    io.open()`,
  "a table is called through __call": `
    //- a.lua
    local M = setmetatable({}, { __call = function() end })
    M() -- -> M.__call`,
  "a table from elsewhere keeps its members beside new ones": `${DOOR}
    function Door.extra() end
    Door.extra() -- -> Door.extra
    Door.new() -- -> Door.new`,
  annotations: `${DOOR}
    ---@param a Door|nil
    ---@param all Door[]
    ---@param text string
    ---@return Door
    local function go(a, all, text, any)
      a:shut() -- -> Door.shut
      for _, one in ipairs(all) do one:shut() end -- -> Door.shut
      all[1]:shut() -- -> Door.shut
      text:shut()
      any:shut() -- -> Door.shut? lid.lua#shut?
      ---@type Door
      local b = any
      b:shut() -- -> Door.shut
    end
    go():shut() -- -> go Door.shut
    ---@type Door
    local c = {}; local d = c.unknown
    d:shut() -- -> Door.shut? lid.lua#shut?
    ---@class Gate : Door
    local Gate = class()
    Gate:shut() -- -> Door.shut`,
  "pcall, assert, and, or": `${DOOR}
    pcall(Door.new, 1) -- -> Door.new
    assert(Door):shut() -- -> Door.shut
    local either = x and Door or nil
    either:shut() -- -> Door.shut
    local first, second = Door.new() -- -> Door.new
    second:shut() -- -> Door.shut? lid.lua#shut?`,
  "a script is known by its first line": `
    //- bin/tool
    #!/usr/bin/env lua5.4
    local function go() end
    go() -- -> go`,
});

test("symbols, imports and inheritance", async () => {
  const { of, symbols } = await linkFixture(`${DOOR}
    pcall(require, "lid")
    local Gate = setmetatable({}, { __index = Door })
    function Gate:shut() local inner = 1 end
    LIMIT = 1`);
  expect(
    symbols
      .filter(({ file }) => file === "main.lua")
      .map(({ name, kind, exported }) => `${exported ? "+" : "-"}${kind} ${name}`),
  ).toEqual(["-variable Gate", "+method shut", "+variable LIMIT"]);
  expect(of("imports")).toEqual(["main.lua -> door.lua", "main.lua -> lid.lua"]);
  expect(of("inherits")).toEqual(["main.lua#Gate -> door.lua#Door"]);
  expect(of("overrides")).toEqual(["main.lua#Gate.shut -> door.lua#Door.shut"]);
});

testCalls({
  "a callback has its own parameters, and parentheses change nothing": `${DOOR}
    each(function(Door) Door:shut() end); -- -> Door.shut? lid.lua#shut?
    (Door):shut() -- -> Door.shut`,
});
