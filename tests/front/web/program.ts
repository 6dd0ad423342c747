// An executable with names that no assembler would allow.

const [HEADER, CODE, SYMBOL, DEBUG, END] = [0x3f3, 0x3e9, 0x3f0, 0x3f1, 0x3f2];

function longs(...values: number[]): Buffer {
  return Buffer.from(values.map((value) => value.toString(16).padStart(8, "0")).join(""), "hex");
}

/** Padded with zeros, after its length in long words. */
function block(...parts: Buffer[]): Buffer {
  const count = Math.ceil(Buffer.concat(parts).length / 4);
  return Buffer.concat([longs(count), ...parts], 4 + 4 * count);
}

/** It logs the text, which is also its one label. Its code is line 1 of the source. */
export function programWithText(text: string, source: string): Buffer {
  // lea text(pc),a0; move.l a0,$bfff04; bra *
  const code = block(longs(0x41fa000a, 0x23c800bf, 0xff0460fe), Buffer.from(`${text}\n\0`));
  return Buffer.concat([
    longs(HEADER, 0, 1, 0, 0, code.readUInt32BE(), CODE),
    code,
    longs(SYMBOL),
    block(Buffer.from(text)),
    longs(0, 0, DEBUG),
    block(longs(0), Buffer.from("LINE"), block(Buffer.from(source)), longs(1, 0)),
    longs(END),
  ]);
}
