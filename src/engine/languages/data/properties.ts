/**
 *     server.port=8443        the key `server.port`, in a Java properties file or a sample of environment variables
 */
import type { Extract } from "../api/language.ts";
import { linesOf, Nesting } from "./nesting.ts";

const KEY = /^(export +)?([^\s=:#!\\]{1,200})\s*[=:]/;
const PROSE = /^[ \t]*([#!].*)|(?<=[=:] *)\S.*/gm;

export const extract: Extract = (path, text) => {
  const keys = new Nesting(path, text);
  let isContinued = false;
  for (const { content, start, end } of linesOf(text)) {
    if (!isContinued && /^[#!]/.test(content)) continue;
    const [, keyword = "", name] = (!isContinued && KEY.exec(content)) || [];
    if (name) keys.open({ name, level: 0, start, nameStart: start + keyword.length, signatureEnd: end });
    keys.reached = end;
    isContinued = content.endsWith("\\");
  }
  return keys.finish(text, PROSE, { isByLines: true });
};
