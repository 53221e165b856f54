/** Prints the route table that Express 4 builds for the admin API of express-gateway, whose `lib` is the argument. */
import { createRequire } from "node:module";
import { join } from "node:path";

const lib = process.argv[2];
const require = createRequire(join(lib, "index.js"));
process.env.EG_DISABLE_CONFIG_WATCH = "true";

/** Express keeps the prefix of a mounted router only as a regular expression. */
const prefixOf = ({ regexp }) => regexp.source.replace(/^\^|\\\/\?\(\?=\\\/\|\$\)$/g, "").replaceAll("\\", "");

const routesOf = (stack, prefix) =>
  stack.flatMap((layer) => {
    if (!layer.route) return layer.handle.stack ? routesOf(layer.handle.stack, prefix + prefixOf(layer)) : [];
    const path = (prefix + layer.route.path).replace(/(?<=.)\/$/, "");
    return Object.keys(layer.route.methods).map((method) => `${method.toUpperCase()} ${path}`);
  });

// The table is complete when the application would start to listen.
require("express").application.listen = function () {
  console.log(JSON.stringify(routesOf(this._router.stack, "")));
  process.exit();
};
require("./rest")({ config: { gatewayConfig: { admin: { port: 0 } } } });
