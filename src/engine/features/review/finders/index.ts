/** Each kind of break has a finder in a file of its own. */
import type { FileLine } from "../../../base/line-map.ts";
import { compareText } from "../../../base/order.ts";
import type { Project } from "../../../model/project.ts";
import type { Break, Finder, Finding, Inquiry } from "../break.ts";
import type { Change } from "../change.ts";
import { brokenContracts } from "./broken-contracts.ts";
import { droppedOverrides } from "./dropped-overrides.ts";
import { emptiedCalls } from "./emptied-calls.ts";
import { keyPaths } from "./key-paths.ts";
import { lostNames } from "./lost-names.ts";
import { lostOverloads } from "./lost-overloads.ts";
import { lostStatic } from "./lost-static.ts";
import { madePrivate } from "./made-private.ts";
import { misfitCalls } from "./misfit-calls.ts";
import { missingFields } from "./missing-fields.ts";
import { missingMembers } from "./missing-members.ts";
import { missingMigrations } from "./missing-migrations.ts";
import { orphanedOverrides } from "./orphaned-overrides.ts";
import { passedFunctions } from "./passed-functions.ts";
import { refusedCode } from "./refused-code.ts";
import { removedStrings } from "./removed-strings.ts";
import { syntaxErrors } from "./syntax-errors.ts";
import { unboundCalls } from "./unbound-calls.ts";
import { unfitOverrides } from "./unfit-overrides.ts";
import { unhandledVariants } from "./unhandled-variants.ts";
import { unlikeConversions } from "./unlike-conversions.ts";
import { unsetFields } from "./unset-fields.ts";

const FINDERS: Finder[] = [
  syntaxErrors,
  missingMigrations,
  brokenContracts,
  lostNames,
  unboundCalls,
  misfitCalls,
  passedFunctions,
  madePrivate,
  lostStatic,
  missingMembers,
  orphanedOverrides,
  missingFields,
  unfitOverrides,
  unsetFields,
  refusedCode,
  unhandledVariants,
  droppedOverrides,
  lostOverloads,
  unlikeConversions,
  emptiedCalls,
  keyPaths,
  removedStrings,
];

type InBase = (work: (base: Project) => Promise<void>) => Promise<void>;

/** The certain ones come first, in the order of their finders. */
export async function breaksOf(change: Change, head: Project, inBase: InBase): Promise<Break[]> {
  const inquiries: Inquiry[] = [];
  for (const finder of FINDERS) {
    const inquiry = await finder(change, head);
    if (inquiry) inquiries.push(inquiry);
  }
  if (inquiries.some((inquiry) => inquiry.inBase)) {
    await inBase(async (base) => {
      for (const inquiry of inquiries) await inquiry.inBase?.(base);
    });
  }
  const findings: Finding[][] = [];
  for (const inquiry of inquiries) findings.push(await inquiry.findings(head));
  return [...Map.groupBy(findings.flat(), keyOf)]
    .map(([key, same]) => ({ ...(same[0] as Finding), key, sites: inOrder(same.flatMap(({ sites }) => sites)) }))
    .filter(({ sites }) => sites.length > 0)
    .sort((a, b) => Number(b.certain) - Number(a.certain) || Number(leads(b)) - Number(leads(a)));
}

const leads = ({ kind }: Finding) => kind === "contract" || kind === "migration";

const keyOf = ({ kind, certain, symbol, message }: Finding): string =>
  `${certain ? "" : "possibly "}${kind} ${symbol.id} ${message}`;

function inOrder(places: FileLine[]): FileLine[] {
  const distinct = new Map(places.map(({ file, line }) => [`${line} ${file}`, { file, line }]));
  return [...distinct.values()].sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
}
