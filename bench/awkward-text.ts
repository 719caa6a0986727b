/** Text that has broken something: a database, a cut, a parser or a terminal. Benchmarks and tests both send it. */
export const AWKWARD_TEXTS = [
  '\ud83d',
  '\ude00\ud83d',
  '\0',
  String.raw`$'\ud83d'`,
  String.raw`$'\0'`,
  String.raw`"\u0000\udc00"`,
  String.raw`{"a":"\ud83d\u0000"}`,
  '&#xD83D;&#0;',
  '%ud83d%00%ff',
  '\\',
  '\u001b[31m\u001b]0;title\u0007',
  '\u202e\u2028\ufeff\uffff',
  '\r\n---\n',
  '\'"`${[(*?',
  '__proto__',
  '😀'.repeat(2_100),
  `a${'😀'.repeat(2_100)}`,
  '𠮷'.repeat(700),
  // Characters that all differ, so that no index can compress them.
  Array.from({ length: 3_000 }, (_, i) => String.fromCodePoint(0x4e00 + ((i * 7_919) % 20_000))).join(''),
];
