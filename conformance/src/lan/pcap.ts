import { type Frame, FrameReader } from "../../../packages/cli/src/capture/frames.ts";

export const ETHERNET_HEADER = 14;

/** The whole frames in a capture, which may still be growing. */
export function readFrames(file: Buffer): Frame[] {
  return [...new FrameReader().push(file)];
}
