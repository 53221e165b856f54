import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const CARDS = `
    //- bus.ex
    defmodule Town.Bus.Card do
      def renew(card), do: card
      def renew(card, years, fee \\\\ 0), do: card
      defp secret(card), do: card
    end
    //- gym.ex
    defmodule Town.Gym.Card do
      def renew(card), do: card
    end
    //- desk.ex`;

testCalls({
  "aliases: plain, renamed, several, and only from where they stand": `${CARDS}
    defmodule Town do
      def early(c), do: Card.renew(c)
      alias Town.{Bus.Card, Gym}
      require Town.Gym.Card, as: Pass
      def a(c), do: Card.renew(c) # -> Town.Bus.Card.renew
      def b(c), do: Gym.Card.renew(c) # -> Town.Gym.Card.renew
      def c(c), do: Pass.renew(c) # -> Town.Gym.Card.renew
      def d(c), do: __MODULE__.Bus.Card.renew(c) # -> Town.Bus.Card.renew
      def e(c), do: Elixir.Town.Bus.Card.renew(c) # -> Town.Bus.Card.renew
      def f(c), do: __MODULE__.a(c) # -> Town.a
    end`,
  "arity counts defaults, pipes, blocks and captures": `${CARDS}
    alias Town.Bus.Card
    Card.renew(1, 2) # -> Town.Bus.Card.renew~2
    Card.renew(1, 2, 3) # -> Town.Bus.Card.renew~2
    1 |> Card.renew(2) # -> Town.Bus.Card.renew~2
    1 |> Card.renew # -> Town.Bus.Card.renew
    Card.renew(1) do 2 end # -> Town.Bus.Card.renew~2
    &Card.renew/1 # -> Town.Bus.Card.renew
    apply(Card, :renew, [1, 2]) # -> Town.Bus.Card.renew~2
    Card.renew()`,
  "clauses share a symbol, and guards and defaults are read": `
    //- a.ex
    defmodule A do
      defguardp is_big(n) when n > 9
      def f(0), do: 1 |> g # -> A.g
      def f(n) when is_big(n), do: &g/1 # -> A.is_big A.g
      def g(a \\\\ f(1)), do: length(a) # -> A.f
      def length(a, b), do: g # not a call
    end`,
  "imports: whole, only some, and never the private": `${CARDS}
    defmodule A do
      import Town.Bus.Card
      def a(c), do: renew(c) # -> Town.Bus.Card.renew
      def b(c), do: secret(c)
    end
    defmodule B do
      import Town.Bus.Card, only: [renew: 2]
      def a(c), do: renew(c, 1) # -> Town.Bus.Card.renew~2
      def b(c), do: renew(c)
    end
    defmodule C do
      import Town.Bus.Card, except: [renew: 1]
      def renew(c), do: renew(c) # -> C.renew
    end`,
  "a nested module is aliased, and does not see the functions around it": `
    //- a.ex
    defmodule A do
      def outer, do: 1
      defmodule B do
        def inner, do: outer()
      end
      def go, do: B.inner() # -> A.B.inner
    end
    A.B.inner() # -> A.B.inner`,
  "use brings what a quoted block defines, imports and aliases": `${CARDS}
    defmodule Web do
      defmacro __using__(_) do
        quote do
          import Town.Bus.Card
          def helper, do: 1
        end
      end
      def page do
        quote do: alias Town.Gym.Card
      end
    end
    defmodule Page do
      use Web, :page # -> Web.__using__
      def a(c), do: renew(c) # -> Town.Bus.Card.renew
      def b(c), do: Card.renew(c) # -> Town.Gym.Card.renew
      def c, do: helper() # -> Web.__using__.helper
    end
    Page.helper() # -> Web.__using__.helper
    Web.helper()`,
  "delegates, attributes and modules in variables": `${CARDS}
    defmodule A do
      @card Town.Gym.Card
      @spec renew(term) :: again(term)
      defdelegate renew(c), to: Town.Gym.Card # -> Town.Gym.Card.renew
      defdelegate again(c), to: Town.Bus.Card, as: :renew # -> Town.Bus.Card.renew
      def a(c), do: @card.renew(c) # -> Town.Gym.Card.renew
      def b(module), do: module.again(1) # -> A.again?
      def c(map), do: map.again
      def d, do: :erlang.again(1)
    end`,
  "a function or module whose name is computed is still read": `
    //- a.ex
    defmodule A do
      def go, do: 1
      def unquote(name)(), do: go() # -> A.go
      defmodule unquote(name) do
        A.go() # -> A.go
      end
    end`,
  "components in a template": `
    //- a.ex
    defmodule Ui do
      def button(assigns), do: "#{card(1)}" # -> Ui.card
      def card(assigns), do: ~H"<.button /> <Ui.card />" # -> Ui.button Ui.card
    end`,
});

test("behaviours, protocols and symbols", async () => {
  const { of, symbols } = await linkFixture(`
    //- a.ex
    defmodule Town.Job do
      @moduledoc "Runs."
      @type t :: map
      @callback run(t) :: :ok
      defp stop, do: 1
    end
    defprotocol Size do
      def size(it)
    end
    //- b.ex
    defmodule Mail do
      @behaviour Town.Job
      def run(job), do: job
      def run(job, more), do: job
      def stop, do: 1
    end
    defimpl Size, for: Mail do
      def size(it), do: 1
    end`);
  expect(symbols.slice(0, 5).map(({ name, kind, exported }) => `${exported ? "+" : "-"}${kind} ${name}`)).toEqual([
    "+module Job",
    "+type t",
    "+function run",
    "-function stop",
    "+interface Size",
  ]);
  expect(of("inherits")).toEqual(["b.ex#Mail -> a.ex#Town.Job", "b.ex#Size.Mail -> a.ex#Size"]);
  expect(of("overrides")).toEqual(["b.ex#Mail.run -> a.ex#Town.Job.run", "b.ex#Size.Mail.size -> a.ex#Size.size"]);
  expect(of("imports")).toEqual(["b.ex -> a.ex"]);
});

test("a spec and each later clause are sites of their function", async () => {
  const { edges } = await linkFixture(`
    //- a.ex
    defmodule A do
      @spec f(term) :: term
      def f(0), do: 1
      def f(n), do: n
      def f(n, m), do: n
    end`);
  expect(edges.map(({ source, target, line }) => `${source} ${target} ${line}`)).toEqual([
    "a.ex#A.f a.ex#A.f 2",
    "a.ex#A.f a.ex#A.f 4",
  ]);
});

test("types name modules, a foreign behaviour is passed over, and a computed callee is read", async () => {
  const { of } = await linkFixture(`
    //- a.ex
    defmodule A do
      def go, do: 1
    end
    defmodule B do
      @behaviour GenServer
      @type t :: A.t()
      def init(_), do: A.go().(1)
      def other, do: :erlang.go()
    end`);
  expect(of("references")).toContain("a.ex#B.t -> a.ex#A");
  expect(of("calls")).toEqual(["a.ex#B.init -> a.ex#A.go"]);
  expect(of("overrides")).toEqual([]);
});
