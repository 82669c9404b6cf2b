// Rows such as "1-2 Rain", as they come when a table is copied from a rule book.

const NUMBERED = /^(\d+(?:\s*[-–—]\s*\d+|\+)?)[.:)]?\s+(.+)/;

/**
 * The same rows as a table, if most lines start with a number. As a list, each line would be equally
 * likely. Lines above the first row become its heading, and later ones go on with the row above.
 */
export function asTable(text: string): string | undefined {
  if (/[|\t]/.test(text)) return undefined;
  const [heading, rows]: [string[], string[]] = [[], []];
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  for (const line of lines) {
    if (NUMBERED.test(line)) rows.push(line.replace(NUMBERED, "$1 | $2"));
    else if (rows.length > 0) rows.push(`${rows.pop()} ${line}`);
    else heading.push(line.replace(/^#+\s*/, ""));
  }
  if (rows.length < 2 || rows.length * 2 < lines.length) return undefined;
  const table = ["Roll | Result", "--- | ---", ...rows].map((row) => `| ${row} |\n`).join("");
  return `# ${heading.join(" ") || "Table"}\n\n${table}`;
}
