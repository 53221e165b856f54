/** The errors of the JSON parser in words: `EndOfFileExpected` is "End of file expected". */
import { type ParseErrorCode, printParseErrorCode } from "jsonc-parser";

export const messageOf = (code: ParseErrorCode): string =>
  printParseErrorCode(code).replace(/\B[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
