/**
 *     services.AddScoped<IMailer, Mailer>();
 *     app.UseMiddleware<Timing>();
 *
 * ASP.NET builds a registered class, and runs some of its methods, only if the application comes to need it. So these
 * calls are possible, never certain.
 */
import type { Collector } from "../../resolve/extract/collector.ts";
import { ANY_COUNT, NEW } from "../../resolve/facts.ts";
import { findMember } from "../../resolve/link/members.ts";
import type { Derivation } from "../../resolve/link/rules.ts";
import { doubtful, UNKNOWN_VALUE } from "../../resolve/link/values.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { identifierOf, typeArgumentsOf } from "./types.ts";

/** For each way to register a class, the methods that are run besides its constructor. */
const REGISTRATIONS = [
  { by: /^(Try)?Add(Keyed)?(Scoped|Transient|Singleton)$|^Add(DbContext|HttpClient)$/, runs: [] },
  { by: /^AddHostedService$/, runs: ["ExecuteAsync", "StartAsync", "StopAsync"] },
  { by: /^UseMiddleware$/, runs: ["Invoke", "InvokeAsync"] },
  { by: /^UseStartup$/, runs: ["ConfigureServices", "Configure"] },
];

export function readRegistration(file: Collector, method: Syntax, given: Syntax[]): void {
  const { text } = identifierOf(method);
  const registration = REGISTRATIONS.find(({ by }) => by.test(text));
  const written = typeArgumentsOf(method).at(-1) ?? given.findLast(({ type }) => type === "typeof_expression")?.first;
  // A factory builds the class itself.
  const hasFactory = given.some(({ type }) => type === "lambda_expression") && !/DbContext|HttpClient/.test(text);
  if (!registration || !written || hasFactory) return;
  const type = file.visit(written, "type");
  for (const name of [NEW, ...registration.runs]) {
    file.use(file.derive("injected", [type], name, ANY_COUNT), identifierOf(written));
  }
}

export const injected: Derivation = (resolver, [type], query) => {
  const found = findMember(resolver, resolver.evaluate(query.from.file, type), query);
  return found ? doubtful(found) : UNKNOWN_VALUE;
};
