import { interpolateRgb } from "d3-interpolate";
import type { Tone } from "./data.ts";

export const INK = {
  background: "#0e1219",
  plate: "#0e1219e0",
  text: "#f2f5fa",
  fadedText: "#8791a3",
  bond: "#8fa1c2",
  incoming: "#ffb454",
  outgoing: "#5ccfff",
};

export const TONES: Record<Tone, string> = {
  subject: "#7dffb0",
  impact: "#ff6b81",
  warning: "#ffe14d",
  fault: "#f07dff",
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

const shadesByColour = new Map<string, Shades>();

export function shadesOf(bright: string): Shades {
  const known = shadesByColour.get(bright);
  if (known) return known;
  const mix = interpolateRgb(INK.background, bright);
  const shades = {
    bright,
    solid: mix(0.52),
    rim: mix(0.4),
    dimmed: mix(0.25),
    hollow: mix(0.14),
    ground: mix(0.08),
    faded: mix(0.18),
    fadedGround: mix(0.05),
  };
  shadesByColour.set(bright, shades);
  return shades;
}

/** For the outermost groups, in order of size. Red is kept for impact. */
const PALETTE = ["#62a8ff", "#4fd6a0", "#c79bff", "#f2cc60", "#45d4e6", "#a8d65c", "#f29be0", "#9aa5d9", "#d9a678"];

/** Grey for -1, which is the colour of what the map does not show. */
export const groupColour = (position: number): string => PALETTE[position % PALETTE.length] ?? INK.fadedText;
