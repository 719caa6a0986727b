import { readFileSync, writeFileSync } from 'node:fs';

const rows = readFileSync('prices.csv', 'utf8')
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split(','));
const prices = Object.fromEntries(rows.map(([item, cents]) => [item, Number(cents)]));
writeFileSync('src/prices.js', `export const prices = ${JSON.stringify(prices)};\n`);
