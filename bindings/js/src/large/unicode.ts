// For the crate in rust/normalization.

export function normalize(text: string, form: string): string {
  return text.normalize(form);
}

export function isMark(character: number): boolean {
  return /\p{Mark}/u.test(String.fromCodePoint(character));
}
