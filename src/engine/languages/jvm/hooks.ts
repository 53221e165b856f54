/** How libraries and frameworks find code on the JVM by its name. */
import type { CodeSymbol } from "../../model/graph.ts";
import { anyOf, type Hooks } from "../api/hooks.ts";

export const beanNameOf = (name: string): string =>
  /^\p{Lu}{2}/u.test(name) ? name : name.charAt(0).toLowerCase() + name.slice(1);

/** The bean property that a field is, or that an accessor stands for. */
export function propertyOf({ name, kind }: CodeSymbol): string | undefined {
  if (kind === "field") return name;
  const stem = kind === "method" ? /^(?:get|set|is)(\p{Lu}.*)/u.exec(name)?.[1] : undefined;
  return stem && beanNameOf(stem);
}

/** A record's component is indexed as its accessor, and is written without parentheses. */
const isComponent = ({ name, signature }: CodeSymbol, owner: CodeSymbol | undefined): boolean =>
  signature.endsWith(name) && owner?.signature.includes(`record ${owner.name}`) === true;

export const jvmHooks: Hooks = {
  plainBases: anyOf(`Object Serializable Cloneable RandomAccess AnyVal AnyRef Runnable Callable Closeable AutoCloseable
    Comparable Supplier Iterable`),
  plainDecorators:
    anyOf(`Override Deprecated SuppressWarnings Suppress SafeVarargs FunctionalInterface Nullable Non[nN]ull
    NotNull Jvm\\w+ Throws OptIn tailrec inline Data Getter Setter (Super)?Builder (No|All|Required)ArgsConstructor ToString
    EqualsAndHashCode Slf4j Retention Target Documented`),
  namelessDecorators:
    anyOf(`\\w*Mapping \\w*Test (Before|After)\\w* Nested Disabled\\w* DisplayName Tag ExtendWith RunWith
    Autowired Inject Value \\w*Mock\\w* Spy\\w* Captor LocalServerPort Container ServiceConnection Testcontainers
    AutoConfigure\\w+ ActiveProfiles Import\\w* Enable\\w+ SpringBootApplication \\w*Configuration \\w*Controller(Advice)?
    Component Service Repository Singleton Transactional Cache\\w+ Scheduled Async \\w+Listener Post(Construct|Authorize)
    Pre(Destroy|Authorize) InitBinder ExceptionHandler Response(Body|Status) Query Modifying Profile Order Primary
    Conditional\\w+ GET POST PUT DELETE Path Produces Consumes Composable Preview`),
  mappingDecorators: anyOf("MappedSuperclass Embeddable ConfigurationProperties Serializable Json\\w+ Parcelize"),
  handlerDecorators: anyOf("\\w*Mapping GET POST PUT DELETE \\w+Listener"),
  isDuckTyped: (member, owner) =>
    member.kind === "method" && (propertyOf(member) !== undefined || isComponent(member, owner)),
  conventions: [
    {
      by: "Maven's test runner",
      file: /(^|\/)src\/test\//,
      name: /^Test|(Tests?|TestCase|IT)$/,
      kinds: ["class"],
      isTopLevel: true,
      isForm: true,
    },
    { by: "JUnit 3", base: /^TestCase$/, name: /^test/, isForm: true },
  ],
};
