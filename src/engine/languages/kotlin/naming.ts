import { jvmNaming } from "../jvm/naming.ts";

export const naming = jvmNaming(
  `as break class continue do else false for fun if in interface is null object package return super this throw true try
  typealias typeof val var when while _`,
  /\boverride\s/,
);
