import * as d3 from "d3";

export const INK = {
  background: "#0e1219",
  plate: "#0e1219e0",
  text: "#f2f5fa",
  fadedText: "#8791a3",
  bond: "#8fa1c2",
  incoming: "#ffb454",
  outgoing: "#5ccfff",
  impact: "#ff6b81",
};

/** Opaque mixtures of one colour with the background, which a canvas without a GPU fills faster than translucent ones. */
export interface Shades {
  bright: string;
  solid: string;
  rim: string;
  dimmed: string;
  hollow: string;
  ground: string;
  faded: string;
  fadedGround: string;
}

export function shadesOf(bright: string): Shades {
  const mix = d3.interpolateRgb(INK.background, bright);
  return {
    bright,
    solid: mix(0.52),
    rim: mix(0.4),
    dimmed: mix(0.24),
    hollow: mix(0.17),
    ground: mix(0.08),
    faded: mix(0.17),
    fadedGround: mix(0.05),
  };
}

/** For the largest communities. Red is kept for impact. */
const PALETTE = ["#62a8ff", "#4fd6a0", "#c79bff", "#f2cc60", "#45d4e6", "#a8d65c", "#f29be0", "#9aa5d9", "#d9a678"];
const GOLDEN_RATIO = 0.618034;
const HUES = { first: 75, span: 260 };

/** Past the palette, steps of the golden ratio keep successive hues far apart. */
export function communityColour(community: number): string {
  const hue = HUES.first + HUES.span * ((community * GOLDEN_RATIO) % 1);
  return PALETTE[community] ?? d3.hcl(hue, 40, 68 + 6 * (community % 3)).formatHex();
}
