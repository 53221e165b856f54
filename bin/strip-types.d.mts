/** TypeScript as JavaScript, line for line, on every runtime. */
export declare function stripTypes(source: string): string;
