/** What graph.html embeds. Records are tuples and refer to nodes by position, which keeps a large page small. */
export interface PageData {
  communities: string[];
  /** A file's `parent` is -1. */
  nodes: [id: string, label: string, kind: string, line: number, parent: number, community: number, rank: number][];
  edges: [source: number, target: number, relation: string, certain: 0 | 1][];
}
