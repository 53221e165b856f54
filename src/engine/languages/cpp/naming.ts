import { words } from "../../base/words.ts";
import type { Naming } from "../api/naming.ts";

export const naming: Naming = {
  keywords:
    words(`alignas alignof and asm auto bitand bitor bool break case catch char class co_await co_return co_yield
    compl concept const const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast
    else enum explicit export extern false float for friend goto if inline int long mutable namespace new noexcept not
    nullptr operator or private protected public register reinterpret_cast requires restrict return short signed sizeof
    static static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename
    typeof union unsigned using virtual void volatile wchar_t while xor`),
  overloads: true,
  withoutOverloads: /\.c$/,
  overrideMark: /\)[^(]*\b(override|final)\b/,
  hooks: { plainDecorators: /./ },
  calledByName: /\bint main\s*\(/,
  libraryMethods: { exception: "what", streambuf: "overflow underflow sync", Test: "SetUp TearDown" },
  judge: ({ mention: { nodes } }) =>
    nodes[1]?.type === "preproc_include" && nodes[0]?.type !== "identifier" ? "unrelated" : undefined,
};
