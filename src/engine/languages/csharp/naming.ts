import { words } from "../../base/words.ts";
import { anyOf } from "../api/hooks.ts";
import { lineBefore, type Naming } from "../api/naming.ts";

export const naming: Naming = {
  keywords: words(`abstract as await base bool break byte case catch char checked class const continue decimal default
    delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int
    interface internal is lock long nameof namespace new null object operator out override params private protected public
    readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint
    ulong unchecked unsafe ushort using var virtual void volatile while _`),
  overloads: true,
  reflects: true,
  sharesProperties: true,
  overrideMark: /\boverride\s/,
  hooks: {
    plainBases: anyOf("[Oo]bject Exception Attribute IDisposable IComparable IEquatable"),
    overridable: /\bpublic\s/,
    basesReadFields: true,
    plainDecorators: anyOf(
      "Obsolete Flags Pure MethodImpl SuppressMessage AttributeUsage Debugger\\w+ ExcludeFromCodeCoverage",
    ),
    namelessDecorators:
      anyOf(`Fact Theory InlineData \\w*Test\\w* SetUp TearDown Trait Http\\w+ Route ApiController Authorize
      AllowAnonymous Produces\\w* Consumes Inject`),
    mappingDecorators: anyOf("Serializable DataContract Table"),
    handlerDecorators: anyOf("Http\\w+ Route"),
    conventions: [
      { by: "ASP.NET, which routes by it", base: /^Controller(Base)?$/, kinds: ["class"] },
      { by: "ASP.NET", name: anyOf("Configure(Services)? Invoke(Async)?"), kinds: ["method"] },
    ],
  },
  calledByName:
    /\b(Main|GetEnumerator|GetAsyncEnumerator|GetAwaiter|Deconstruct)\s*\(|\b(extern|operator)\s|\bthis\s*\[/,
  libraryMethods: {
    IDisposable: "Dispose",
    IAsyncDisposable: "DisposeAsync",
    IComparable: "CompareTo",
    IComparer: "Compare",
    IEquatable: "Equals",
    IEqualityComparer: "Equals GetHashCode",
    IEnumerator: "MoveNext Reset Dispose",
    ICloneable: "Clone",
  },
  // `[Audit]` means `AuditAttribute`.
  otherSpellings: ({ name }) => (/.Attribute$/.test(name) ? `[[,:.]\\s*${name.slice(0, -9)}\\s*[\\](,]` : undefined),
  judge: ({ mention: { place, start }, text }) =>
    place === "comment" && /\bcref="[^"]*$/.test(lineBefore(text, start)) ? "possible" : undefined,
  objection: ({ id, kind }, newName) =>
    (kind === "method" || kind === "field") && id.split("(")[0]?.split(/[#.]/).at(-2) === newName
      ? "A member cannot have the name of its type. Choose another name."
      : undefined,
};
