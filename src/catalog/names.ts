const PREFIX = "tracedecay_";

/** The name as a command line lists it. */
export const shortName = (name: string): string => (name.startsWith(PREFIX) ? name.slice(PREFIX.length) : name);

/** The catalog's name for a listed one. The engine lists its `mindplace_*` tools in full. */
export const fullName = (listed: string): string =>
  /^(tracedecay|mindplace)_/.test(listed) ? listed : PREFIX + listed;
