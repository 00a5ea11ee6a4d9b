import { type Frame, FrameReader } from "@earshot/capture";

export const ETHERNET_HEADER = 14;

/** The whole frames in a capture, which may still be growing. */
export function readFrames(file: Buffer): Frame[] {
  return [...new FrameReader().push(file)];
}
