#!/usr/bin/env node
import "./prepare-process.mjs";

const { main } = await import("../src/engine/cli/main.ts");
process.exitCode = await main(process.argv.slice(2));
