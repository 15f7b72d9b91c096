// Frames on standard input and output: a type byte, a 32-bit length, and that many bytes.
// node_worker.py is the other end. Both pipes block, so nothing may touch process.stdin or stdout.

import { readSync, writeSync } from "node:fs";

const HEADER_BYTES = 5;

/** Return the next frame's type, as a letter, and its payload. Throw if the parent has hung up. */
export function readFrame() {
  const header = readExactly(HEADER_BYTES);
  return [String.fromCharCode(header[0]), readExactly(header.readUInt32LE(1))];
}

export function writeFrame(type, payload) {
  const frame = Buffer.allocUnsafe(HEADER_BYTES + payload.length);
  frame.write(type);
  frame.writeUInt32LE(payload.length, 1);
  frame.set(payload, HEADER_BYTES);
  for (let offset = 0; offset < frame.length; ) offset += writeSync(1, frame, offset);
}

function readExactly(length) {
  const buffer = Buffer.allocUnsafeSlow(length);
  for (let offset = 0; offset < length; ) {
    const count = readSync(0, buffer, offset, length - offset, null);
    if (!count) throw new Error("The parent closed the pipe");
    offset += count;
  }
  return buffer;
}
