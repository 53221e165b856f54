import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

/** Two classes share `close`, so a certain call shows that the receiver's type was found. */
const withPipes = (table) =>
  Object.fromEntries(
    Object.entries(table).map(([rule, source]) => [
      rule,
      `
    //- pipes.py
    class Pipe:
        def close(self): ...
    class File:
        def close(self): ...
    pipe: Pipe
    file: File
    pipes: list[Pipe]
    files: dict[File, Pipe]
    //- main.py
    from pipes import Pipe, File, pipe, file, pipes, files${source}`,
    ]),
  );

const each = (line, forms) => forms.map((form) => `\n    ${line(form)}`).join("");

testCalls(
  withPipes({
    "annotations that mean their class": each(
      (type) => `def f(a: ${type}): a.close()  # -> Pipe.close`,
      [
        "Pipe",
        '"Pipe"',
        "Pipe | None",
        "(Pipe)",
        "Union[None, Pipe]",
        "t.Optional[Pipe]",
        "Annotated[Pipe, [1], File]",
      ].concat(["ClassVar", "Final", "Awaitable", "Required", "NotRequired"].map((wrapper) => `${wrapper}[Pipe]`)),
    ),
    "annotations that say nothing": each(
      (type) => `def f(a: ${type} = pipe): a.close()  # -> Pipe.close File.close?`,
      ["Any", "object", "1"],
    ),
    "annotations with parts": `
    import pipes as module
    def f(a: type[Pipe], b: Type[File], c: tuple[Pipe, ...], d: Tuple[File, ...], e: Literal["Pipe"], g: module.File):
        a()  # -> Pipe
        b()  # -> File
        _, second = c
        second.close()  # -> Pipe.close
        _, second = d
        second.close()  # -> File.close
        e.close()
        g.close()  # -> File.close
    def h(a: Pipe | File): a.close()  # -> Pipe.close? File.close?
    def g(b: tuple[Annotated[File, [1], File], Pipe], c: Optional[  # File
            Pipe]):
        _, second = b
        second.close()  # -> Pipe.close
        c.close()  # -> Pipe.close`,
    "a Callable types its result and a lambda's parameters": `
    def run(code, make: Callable[[File], Pipe]):
        make(1).close()  # -> Pipe.close
    run(1, lambda a: a.close())  # -> run File.close`,
    "aliases of types": `
    A: TypeAlias = "Pipe"
    B = Optional[Pipe]
    C = t.Union[Pipe, None]
    D = Callable[[], Pipe]
    type E = Pipe
    def f(a: A, b: B, c: C, d: D, e: E):
        a.close()  # -> Pipe.close
        b.close()  # -> Pipe.close
        c.close()  # -> Pipe.close
        d().close()  # -> Pipe.close
        e.close()  # -> Pipe.close`,
    "type variables": `
    T = TypeVar("T")
    B = TypeVar("B", bound=File)
    class Box(Generic[T]):
        item: T
    class Crate[U](Box[U]): ...
    def same[V](a: V) -> V: ...
    def f[W: Pipe](a: Box[Pipe], b: B, c: Crate[File], d: W):
        a.item.close()  # -> Pipe.close
        b.close()  # -> File.close
        c.item.close()  # -> File.close
        d.close()  # -> Pipe.close
        same(file).close()  # -> same File.close`,
    "Self is the class that a method is called on": `
    class Base:
        def again(self) -> Self: ...
    class Child(Base, Pipe): ...
    Child().again().close()  # -> Child Base.again Pipe.close`,
    "starred parameters": `
    def f(*rest: Pipe, **named: File):
        rest[0].close()  # -> Pipe.close
        named["a"].close()  # -> File.close`,
    "expressions that give a Pipe": each(
      (value) => `(${value}).close()  # -> Pipe.close`,
      [
        ...["list", "set", "frozenset", "sorted", "reversed", "iter"].map((name) => `${name}(pipes)[0]`),
        ...["get", "pop", "popleft", "setdefault", "get_nowait", "result", "__enter__", "__aenter__"].map(
          (name) => `pipes.${name}()`,
        ),
        ...["next(pipes)", "copy.copy(pipe)", "copy.deepcopy(pipe)", "t.cast(Pipe, file)", "await pipe", "a := pipe"],
        ...["pipes.copy()[0]", "next(files.values())", "pipes[1:][0]", "None or pipe", "pipe or None", "file and pipe"],
        ...["pipe if file else None", "None if file else pipe", "[pipe][0]", "next({pipe})", "{1: pipe}[1]"],
        ...["[a for a in pipes][0]", "next({a for a in pipes})", "{1: a for a in pipes}[1]", "next(a for a in pipes)"],
        ...["[b for a in [pipes] for b in a][0]", "(lambda: pipe)()"],
      ],
    ),
    "literals are never the project's": each(
      (value) => `(${value}).close()`,
      ['"a"', '"a" "b"', "a < b", "not a", "1", "1.5", "True", "False"],
    ),
    "calls are found wherever they stand": `
    f"{pipe.close()}"  # -> Pipe.close
    print(end=pipe.close())  # -> Pipe.close
    [1 for a in pipes if a.close()]  # -> Pipe.close
    lambda a=pipe.close(): 1  # -> Pipe.close
    files[file.close()] = 1  # -> File.close
    class A(metaclass=pipe.close()): ...  # -> Pipe.close
    def f(a=pipe.close()): ...  # -> Pipe.close
    super(pipe.close())  # -> Pipe.close
    assert pipe.close()  # -> Pipe.close
    type(pipe)().close()  # -> Pipe.close
    pipe.__class__().close()  # -> Pipe.close`,
    "loops and unpacking": `
    for a in files: a.close()  # -> File.close
    else: pipe.close()  # -> Pipe.close
    for _, a in files.items(): a.close()  # -> Pipe.close
    for _, a in enumerate(pipes): a.close()  # -> Pipe.close
    for _, a in zip(pipes, files): a.close()  # -> File.close
    a, (b, c) = pipe, (pipe, file)
    c.close()  # -> File.close
    first, *rest = pipes
    def f(): rest.close()  # -> Pipe.close? File.close?`,
    "an annotation wins over the value": `
    a: File = pipe
    a.close()  # -> File.close`,
    "with and except": `
    class Door:
        def __enter__(self) -> Pipe: ...
        async def __aenter__(self) -> File: ...
    @contextmanager
    def opened():
        yield pipe
    async def f(door: Door):
        with door as a: a.close()  # -> Pipe.close
        async with door as b: b.close()  # -> File.close
        with opened() as c:  # -> opened
            c.close()  # -> Pipe.close
        with opened(): ...  # -> opened
        try: ...
        except File as d: d.close()  # -> File.close`,
    "results are inferred from return and yield": `
    def one(a):
        if a: return
        return pipe
    def many(): yield pipe
    def more(): yield from files
    one(1).close()  # -> one Pipe.close
    for a in many(): a.close()  # -> many Pipe.close
    for b in more(): b.close()  # -> more File.close`,
    "an assignment in a branch may not hold after it": `
    def f(flag):
        a = pipe
        if flag:
            a = file
        a.close()  # -> Pipe.close? File.close?
        b = pipe
        for b in files: ...
        b.close()  # -> Pipe.close? File.close?
        c = pipe
        try: ...
        except File as c: ...
        c.close()  # -> Pipe.close? File.close?
    def g(flag):
        a = pipe
        if flag:
            a = file
            a.close()  # -> File.close`,
    "isinstance narrows": `
    def f(a, b):
        if b and (isinstance(a, Pipe)): a.close()  # -> Pipe.close
        elif isinstance(a, (File,)): a.close()  # -> File.close
    def g(a):
        if isinstance(a, Pipe): ...
        a.close()  # -> Pipe.close? File.close?
    def h(b):
        assert isinstance(b, File)
        b.close()  # -> File.close`,
    "a pattern captures names, and its labels do not": `
    def f(a):
        match a:
            case File(pipe=[file]):
                pipe.close()  # -> Pipe.close
                def g(): file.close()  # -> Pipe.close? File.close?
            case pipes.first:
                pipes[0].close()  # -> Pipe.close`,
    "global and nonlocal assign to the outer name": `
    shared = None
    def start():
        global shared
        shared = pipe
    def stop():
        shared.close()  # -> Pipe.close
        held = None
        def inner():
            nonlocal held
            held = file
        def later(): held.close()  # -> File.close`,
    "attributes of self": `
    class Job:
        def __init__(this, other):
            this.pipe = file
            this.typed: Pipe = None
            other.foreign = pipe
        def f(self):
            self.typed = file
            self.pipe.close()  # -> File.close
            self.typed.close()  # -> Pipe.close
        def g(self): self.foreign.close()  # -> Pipe.close? File.close?
        pipe.close()  # -> Pipe.close`,
    "kinds of method": `
    class Job(object):
        @staticmethod
        def plain(a): a.close()  # -> Pipe.close? File.close?
        def starred(*a): a[0].close()  # -> Pipe.close? File.close?
        @classmethod
        def make(cls): cls()  # -> Job
        def __new__(cls): cls()  # -> Job
        def __init_subclass__(cls): cls()  # -> Job
        @property
        def out(self) -> Pipe: ...
        @out.setter
        def out(self, value): ...
        def __call__(self) -> File: ...
        def __getitem__(self, key) -> Pipe: ...
    def f(job: Job):
        job.out.close()  # -> Pipe.close
        job().close()  # -> Job.__call__ File.close
        job[0].close()  # -> Pipe.close`,
    "constructors, super and decorators": `
    def mark(a): ...
    class Base:
        def __init__(self): ...
        def log(self): ...
    @mark  # -> mark
    class Cart(Base):
        @mark  # -> mark
        def log(self):
            super().log()  # -> Base.log
    Cart()  # -> Cart Base.__init__`,
    "overloads are one function": `
    @overload
    def f(a: int) -> File: ...
    def f(a) -> Pipe: ...
    f(1).close()  # -> f Pipe.close`,
    "docstrings in the three styles": `
    def typed(b):
        """\r
        :type b: :class:\`File\` or None\r
        """
        b.close()  # -> File.close Pipe.close?
    def sphinx(a):
        """
        :param .Pipe a: where to write
        :rtype: Pipe"""
        a.close()  # -> Pipe.close File.close?
    def google(a):
        """
        Args:
            a (File, optional): where to write
        Returns:
            Pipe: the other end
        """
        a.close()  # -> File.close Pipe.close?
    def numpy(a):
        """
        a : Pipe
        Returns
        -------
        opened : File
        """
        a.close()  # -> Pipe.close File.close?
    sphinx().close()  # -> sphinx Pipe.close
    google().close()  # -> google Pipe.close
    numpy().close()  # -> numpy File.close`,
    "a docstring's class need not be imported, if only one fits": `
    //- one/twin.py
    class Twin:
        def swap(self): ...
    //- two/twin.py
    class Twin:
        def swap(self): ...
    //- user.py
    def f(only, foreign, twin, qualified):
        """
        only : Pipe
        foreign : subprocess.Pipe
        twin : Twin
        :type qualified: ~two.Twin
        """
        only.close()  # -> Pipe.close File.close?
        def g(): foreign.close()  # -> Pipe.close? File.close?
        def h(): twin.swap()  # -> one/twin.py#Twin.swap? two/twin.py#Twin.swap?
        qualified.swap()  # -> two/twin.py#Twin.swap one/twin.py#Twin.swap?
    //- importer.py
    from one.twin import Twin
    def f(twin):
        """twin : Twin"""
        twin.swap()  # -> one/twin.py#Twin.swap two/twin.py#Twin.swap?`,
    "arguments reach an inherited method or constructor": `
    class Base:
        def __init__(self, a): a.close()  # -> File.close Pipe.close?
        def end(self, a): a.close()  # -> Pipe.close File.close?
    class Child(Base):
        def start(self): self.end(pipe)  # -> Base.end
    Child(file)  # -> Child Base.__init__
    a = b = pipe
    a.close(), b.close()  # -> Pipe.close`,
    "defaults and a file's own arguments type a parameter": `
    class Job:
        def __init__(self, out): out.close()  # -> Pipe.close File.close?
        def start(self, factory=Pipe):
            factory()  # -> Pipe?
            self.end(1, pipe, pipe, target=file)  # -> Job.end
        def end(self, code, *rest, target=None): target.close()  # -> File.close Pipe.close?
    def mixed(stream): stream.close()  # -> Pipe.close? File.close?
    @wrapper
    def wrapped(stream): stream.close()  # -> Pipe.close? File.close?
    def hidden(stream): stream.close()  # -> Pipe.close? File.close?
    def spread(a, b): b.close()  # -> Pipe.close? File.close?
    def run(hidden):
        mixed(pipe), mixed(file), wrapped(pipe), Job(pipe)  # -> mixed wrapped Job Job.__init__
        hidden(pipe)
        spread(*pipes, file)  # -> spread`,
  }),
);

const TWO_DOORS = `
    //- doors.py
    class Door:
        def open(self): ...
    class Gate:
        def open(self): ...`;

testCalls({
  "a context manager made from a generator gives what it yields": `${TWO_DOORS}
    @contextmanager
    def held() -> Iterator[Door]: yield 1
    with held() as door: # -> held
        door.open() # -> Door.open`,
  "a method of an unknown receiver that is handed over may be called": `${TWO_DOORS}
    def use(pool, thing, door: Door):
        pool.map(thing.open, []) # -> Door.open? Gate.open?
        pool.map(door.open, [])`,
  "keyword parameters are a dictionary of their annotation": `${TWO_DOORS}
    def use(**doors: Door):
        for name, door in doors.items():
            door.open() # -> Door.open`,
});

test("the name of a keyword argument is no use of a namesake", async () => {
  const { of } = await linkFixture({ "a.py": "def size(): ...\ndef use(): print(size=1)\n" });
  expect(of("references")).toEqual([]);
});

testCalls({
  "a context manager gives what its generator yields, and not what that returns": `${TWO_DOORS}
    @contextmanager
    def held() -> Generator[Door, None, Gate]: yield 1
    with held() as door: # -> held
        door.open() # -> Door.open`,
  "a library's proxy may stand for an object of the project": `${TWO_DOORS}
    import os
    from flask_login import current_user
    current_user.open() # -> Door.open? Gate.open?
    os.open()`,
  "None adds nothing to a type": `${TWO_DOORS}
    def use(doors: list[Door] | None):
        for door in doors: door.open() # -> Door.open
    def pick(door: Union[None, Door]): door.open() # -> Door.open`,
  "a method of something else tells nothing about the parameters of a namesake": `${TWO_DOORS}
    def _use(door): door.open() # -> Door.open Gate.open?
    def run(door: Door, gate: Gate, text: str):
        _use(door) # -> _use
        text._use(gate)`,
});

test("a keyword of a class and a feature from the future are no uses of namesakes", async () => {
  const text = "from __future__ import annotations\ndef annotations(): ...\ndef size(): ...\nclass A(size=1): ...\n";
  expect((await linkFixture({ "a.py": text })).of("references")).toEqual([]);
});
