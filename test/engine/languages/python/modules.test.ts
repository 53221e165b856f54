import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

testCalls({
  "every form of import": `
    //- shop/__init__.py
    from .cart import total
    //- shop/cart.py
    def total(): ...
    //- shop/deep/tax.py
    from .. import cart
    from ..cart import *
    cart.total()  # -> total
    total()  # -> total
    //- main.py
    import os, shop.cart, shop.cart as basket
    from shop import total as sum_up
    shop.cart.total()  # -> total
    basket.total()  # -> total
    sum_up()  # -> total
    os.total()`,
  "a stub stands in only for a missing module": `
    //- both.py
    def f(): ...
    //- both.pyi
    def f(): ...
    //- native.pyi
    def g(): ...
    //- typed/__init__.pyi
    def h(): ...
    //- main.py
    import both, native, typed
    both.f(), native.g(), typed.h()  # -> both.py#f g h`,
  "src, lib and a script's own folder are roots, and a package is not": `
    //- src/a.py
    def f(): ...
    //- lib/b.py
    def g(): ...
    //- tools/c.py
    def h(): ...
    //- tools/run.py
    import a, b, c
    a.f(), b.g(), c.h()  # -> f g h
    //- shop/__init__.py
    //- shop/json.py
    def loads(): ...
    //- shop/cart.py
    import json
    json.loads()`,
  "a package of another project in the repository is found if it is the only one": `
    //- libs/core/pyproject.toml
    //- libs/core/src/core/__init__.py
    def f(): ...
    //- libs/old/setup.py
    //- libs/old/old/__init__.py
    def g(): ...
    //- libs/old/twin/__init__.py
    def h(): ...
    //- libs/core/twin/__init__.py
    def h(): ...
    //- app/main.py
    import core, old, twin
    core.f(), old.g(), twin.h()  # -> f g`,
  "a folder without __init__.py is a package": `
    //- space/inner/a.py
    def f(): ...
    //- main.py
    from space import inner
    inner.a.f()  # -> f`,
  "projects share a namespace package": `
    //- bank/pyproject.toml
    //- bank/src/garden/bank.py
    def keep(): ...
    //- plot/pyproject.toml
    //- plot/src/garden/sow.py
    from garden.bank import keep
    from garden import bank
    keep()  # -> keep
    bank.keep()  # -> keep`,
  ...Object.fromEntries(
    [
      'sys.path.append(os.path.join(os.path.dirname(os.path.abspath(__file__)), os.pardir, "video"))',
      'HERE = Path(__file__).resolve().parent; sys.path.insert(0, str(HERE.parent / "video"))',
      'site.addsitedir((Path(__file__).parents[1]).joinpath("video"))',
      'sys.path.extend([unknown, "../../audio", os.getcwd() + "/video"])',
      'sys.path.append("../video")',
    ].map((edit) => [
      edit,
      `
    //- audio/helpers.py
    def trim(): ...
    //- video/helpers.py
    def trim(): ...
    //- bin/cut.py
    ${edit}
    from helpers import trim
    trim()  # -> video/helpers.py#trim`,
    ]),
  ),
  "an inserted folder is searched first, also by the tests under a conftest.py": `
    //- helpers.py
    def trim(): ...
    //- video/helpers.py
    def trim(): ...
    //- tests/conftest.py
    sys.path.insert(0, "video")
    //- tests/cut.py
    import helpers
    helpers.trim()  # -> video/helpers.py#trim`,
  "pytest calls the nearest fixture that a parameter names": `
    //- plugin.py
    @fixture
    def remote(): ...
    //- shared.py
    @fixture
    def clock(): ...
    //- other/conftest.py
    @fixture
    def apart(): ...
    //- other/plugin.py
    @fixture
    def clock(): ...
    //- conftest.py
    class Oven:
        def warm(self): ...
    @pytest.fixture(name="oven")
    def make_oven():
        yield Oven()  # -> Oven
    @pytest.fixture
    def tray(): ...
    //- bake/test_bread.py
    from shared import clock
    @pytest.fixture
    def tray(tray): ...  # -> conftest.py#tray?
    def test_a(oven, remote, clock, apart, tray=1):  # -> make_oven? remote? shared.py#clock?
        oven.warm()  # -> Oven.warm
    @pytest.mark.usefixtures("oven")  # -> make_oven?
    @pytest.mark.parametrize("clock", ["tray"])
    def test_b(clock, tray): ...  # -> test_bread.py#tray?
    def helper(oven): ...
    class TestC:
        @fixture(autouse=True)
        def clean(self): ...
        @fixture
        def tray(self): ...
        def test_c(self, tray): ...  # -> TestC.clean? TestC.tray?`,
  "FastAPI calls a dependency": `
    //- views.py
    def visitor(): ...
    def gallery(who=Depends(visitor)): ...  # -> visitor?
    def shop(who: Annotated[str, fastapi.Security(visitor)]): ...  # -> visitor?`,
  "an import in a branch may not hold after it": `
    //- a.py
    def f(): ...
    //- b.py
    def f(): ...
    //- main.py
    try: from a import f
    except ImportError: from b import f
    f()  # -> a.py#f? b.py#f?`,
});

test("an import is broken only if nothing could supply it", async () => {
  const makers = ["from x import *", "def __getattr__(n): ...", "globals()", "locals()", "vars()", "sys.modules"];
  const dynamic = [...makers, "__path__ = []", "exec(a)", "global_enum"];
  const { brokenImports } = await linkFixture({
    ...Object.fromEntries(dynamic.map((text, at) => [`made${at}/__init__.py`, `${text}\n`])),
    "shop/__init__.py": "",
    "shop/cart.py": "from .gone import a\n",
    "main.py": `import shop.lost
from shop import nothing, __version__
import requests.auth
${dynamic.map((_, at) => `import made${at}.any\nfrom made${at} import other`).join("\n")}`,
  });
  expect(brokenImports).toEqual([
    "main.py:1: Cannot find the module shop.lost",
    "main.py:2: shop/__init__.py does not define nothing",
    "shop/cart.py:1: Cannot find the module gone",
  ]);
});

test("each name of a chained assignment stands alone, and a site spells its name", async () => {
  const text =
    "class Gauge:\n    top = ceiling = 9\n    class Dial: ...\ndef f(a: list['Gauge.Dial'], b: Literal['Gauge']): ...\n";
  const { symbols, edges } = await linkFixture({ "a.py": text });
  expect(symbols.slice(1, 3).map(({ id }) => id)).toEqual(["a.py#Gauge.top", "a.py#Gauge.ceiling"]);
  expect(edges.map(({ offset }) => text.slice(offset, offset + 4))).toEqual(["Gaug", "Dial"]);
});

test("declarations have their kinds, and an underscore hides one", async () => {
  const { symbols, of } = await linkFixture(`
    //- a.py
    from __future__ import annotations
    annotations = 1
    annotations = 2
    _hidden = lambda: 1
    type Id = int
    class Base: ...
    class Cart(Base):
        size: int
        twice = lambda self: 2
        @property
        def total(self): ...
        @total.deleter
        def total(self): ...
        def __len__(self):
            local = 1
            near = lambda: 1
            class Inner: ...
            match local:
                case Base(): ...`);
  expect(symbols.map(({ id, kind, exported }) => `${id.slice(5)} ${kind}${exported ? "" : " hidden"}`)).toEqual([
    "annotations variable",
    "_hidden function hidden",
    "Id type",
    "Base class",
    "Cart class",
    "Cart.size field",
    "Cart.twice method",
    "Cart.total method",
    "Cart.__len__ method",
    "Cart.__len__.near function hidden",
    "Cart.__len__.Inner class hidden",
  ]);
  expect(of("inherits")).toEqual(["a.py#Cart -> a.py#Base"]);
  expect(of("references")).toEqual(["a.py#Cart.__len__ -> a.py#Base"]);
});
