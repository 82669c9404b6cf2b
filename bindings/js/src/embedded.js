// WebAssembly as ASCII text, for hosts that find it inside a script.
//
// Most bytes are one character each, so the text gzips almost as well as the bytes do. Hexadecimal
// costs an eighth more, and base64 a third. Being ASCII, it reads the same in any page's encoding.

/** Flipping these bits keeps the commonest bytes, such as 0, from needing a backslash in a string. */
const FLIP = 0x50;
/** A code from here up is two characters: this plus its top bit, and then its other seven bits. */
const MARK = 126;

/** @param {Uint8Array} bytes */
export function toText(bytes) {
  const characters = Array.from(bytes, (byte) => {
    const code = byte ^ FLIP;
    if (code < MARK) return String.fromCharCode(code);
    return String.fromCharCode(MARK + (code >> 7), code & 127);
  });
  return characters.join("");
}

/** @param {string} text */
export function fromText(text) {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    let code = text.charCodeAt(at);
    if (code >= MARK) code = ((code - MARK) << 7) | text.charCodeAt(++at);
    bytes[length++] = code ^ FLIP;
  }
  return bytes.subarray(0, length);
}
