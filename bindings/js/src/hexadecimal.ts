/** The bytes of a module that is embedded in the JavaScript, in lower case hexadecimal. */
export function fromHexadecimal(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length / 2);
  for (let at = 0; at < bytes.length; at++) {
    bytes[at] = 16 * digit(text.charCodeAt(2 * at)) + digit(text.charCodeAt(2 * at + 1));
  }
  return bytes;
}

/** In ASCII, `0` is 48 and `a` is 97. */
function digit(code: number): number {
  return code < 97 ? code - 48 : code - 97 + 10;
}
