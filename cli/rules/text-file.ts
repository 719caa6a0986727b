import { readLines } from '../lines.js';

/** A whole text file with plain line feeds, in any encoding that `readLines` knows. */
export async function readTextFile(path: string): Promise<string> {
  const lines: string[] = [];
  for await (const { number, text } of readLines(path)) {
    if (text.includes('\uFFFD') || text.includes('\0'))
      throw new Error(`${path}: line ${number} is not UTF-8 or UTF-16. Save the file as UTF-8.`);
    while (lines.length < number - 1) lines.push('');
    lines.push(text);
  }
  return `${lines.join('\n')}\n`;
}
