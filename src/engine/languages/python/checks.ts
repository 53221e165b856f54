/** What fails in Python when it runs. */
import { words } from "../../base/words.ts";
import { anyOf } from "../api/hooks.ts";
import type { Checks } from "../api/uses.ts";

const BUILTINS = words(`abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod
  compile complex copyright credits delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr
  globals hasattr hash help hex id input int isinstance issubclass iter len license list locals map max memoryview min next
  object oct open ord pow print property quit range repr reversed round set setattr slice sorted staticmethod str sum super
  tuple type vars zip _ Ellipsis NotImplemented Exception BaseException ExceptionGroup BaseExceptionGroup GeneratorExit
  KeyboardInterrupt StopIteration StopAsyncIteration SystemExit WindowsError PythonFinalizationError EncodingWarning
  reveal_type get_ipython basestring unicode unichr xrange raw_input`);
const ERRORS = anyOf(`(Arithmetic|Assertion|Attribute|BlockingIO|BrokenPipe|Buffer|ChildProcess|EOF|Environment)Error
  (Connection(Aborted|Refused|Reset)?|File(Exists|NotFound)|Import|Index|Interrupted|IO|(Is|Not)ADirectory|Key|Lookup)Error
  (Memory|ModuleNotFound|Name|NotImplemented|OS|Overflow|Permission|ProcessLookup|Recursion|Runtime|Syntax|System)Error
  (Timeout|Type|Unicode(Decode|Encode)?|Value|ZeroDivision)Error (Deprecation|Future|Resource|Runtime|User)?Warning __\\w+__`);

export const checks: Checks = {
  isDynamic: true,
  catchAllMethod: "__getattr__",
  judgesNewCalls: true,
  // `Optional[List[int]]` is `list[int] | None`.
  plainType(type) {
    const names = type.toLowerCase().replace("optional", "none").match(/\w+/g) ?? [];
    return names
      .filter((name) => name !== "union" && name !== "typing")
      .sort()
      .join(" ");
  },
  keepsSignature: anyOf(`staticmethod classmethod abstractmethod override overload final dataclass total_ordering
    lru_cache cache (async)?contextmanager atomic deprecated`),
  isBuiltin: (name) => BUILTINS.has(name) || ERRORS.test(name),
  listsAllBuiltins: true,
  impliedMethods: /^(__\w+__|mro)$/,
  makesNames: /\b(__getattr(ibute)?__|__dict__|__new__|setattr|metaclass|globals|locals|exec|builtins|noqa: F821)\b/,
  expectedErrors: anyOf("TypeError AttributeError NameError ImportError ModuleNotFoundError hasattr"),
};
