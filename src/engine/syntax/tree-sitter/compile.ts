import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";

/** The compiler knows this global only with the types of a browser. */
declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

/** Together they decide whether, and when, V8 optimises the WebAssembly that it compiles. */
const TIERING = ["wasm-dynamic-tiering", "wasm-tier-up", "wasm-lazy-compilation"];
const IS_V8 = process.versions.bun === undefined;

/**
 * Compiles a grammar so that V8 never optimises it. Its lexer is one function, so huge that optimising it can take a
 * gigabyte. The parser that drives it is still optimised, and that is where most of the time goes.
 */
export function compileGrammar(path: string): object {
  const bytes = readFileSync(path);
  const setTiering = (prefix: string) => {
    if (IS_V8) for (const flag of TIERING) setFlagsFromString(prefix + flag);
  };
  setTiering("--no-");
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    setTiering("--");
  }
}
