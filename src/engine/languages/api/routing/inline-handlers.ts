/**
 *     router.get("/seats/:id", (request, response) => { … })
 *
 * A function that is written inside a route's declaration is a symbol, named `GET /seats/:id`. A file is extracted
 * alone, so the name has no prefix from elsewhere, and the call is known by its form.
 */
import { isInTestFolder } from "../testing/cases.ts";

const VERB = /^(?:map)?(get|post|put|patch|delete|head|options)$/i;
const ANY_VERB = /^(all|any|Any|All|Map|Handle|HandleFunc)$/;
const WITH_METHOD = /^[A-Z]+ \//;
/** These send requests, and their function takes the answer. */
const CLIENT = /(^|\.)(\$|jQuery|https?|request|supertest|axios|superagent|needle|\w*[cC]lient)$/;
/** Their paths need no leading slash. */
const ROUTER = /^Route$|[rR]outer$/;
const TEST_FILE = /[._](test|spec)\.\w+$|Tests?\.\w+$/;

export interface RouteCall {
  /** Where it stands. */
  file: string;
  receiver: string;
  method: string;
  /** The first argument. */
  path: string;
}

export const mayDeclareRoute = (method: string): boolean => VERB.test(method) || ANY_VERB.test(method);

/** Nothing if the call does not look like a route's. In tests, a function stays part of its test. */
export function inlineHandlerName({ file, receiver, method, path }: RouteCall): string | undefined {
  const verb = VERB.exec(method)?.[1]?.toUpperCase();
  const isPath = /^[/*]/.test(path) || WITH_METHOD.test(path) || ROUTER.test(receiver) || method.startsWith("Map");
  if (!isPath || /[\n#]/.test(path) || (verb && CLIENT.test(receiver))) return undefined;
  if (isInTestFolder(file) || TEST_FILE.test(file)) return undefined;
  return WITH_METHOD.test(path) ? path : `${verb ?? "ANY"} ${/^[/*]/.test(path) ? "" : "/"}${path}`;
}
