// How compilers, runtimes, package managers and shells word their errors. Nothing here knows a project.

const QUOTE = `['"\`‘’]?`;
const pattern = (source: string): RegExp =>
  new RegExp(source.replaceAll('NAME', `${QUOTE}([^\\s'"\`‘’:;,()]{1,200})${QUOTE}`), 'i');
const variable = (source: string): RegExp =>
  new RegExp(source.replaceAll('NAME', `${QUOTE}\\$?\\b([A-Z][A-Z\\d]*_[A-Z\\d_]+|[A-Z]{4,})\\b${QUOTE}`));

/** Errors that name something that is not there. The first group is its name. */
export const MISSING = {
  'missing-command': [
    pattern('command not found: NAME'),
    pattern('(?:^|: )NAME: (?:command )?not found$'),
    pattern('NAME is not recognized as (?:an internal|the name of|a name of)'),
    pattern('(?:^|: )NAME: executable file not found'),
    pattern('\\bspawn NAME ENOENT'),
    pattern('^(?:env|/usr/bin/env|make(?:\\[\\d+\\])?): NAME: No such file'),
    pattern('\\blinker NAME not found'),
    pattern('^Command NAME not found'),
  ],
  'missing-module': [
    pattern('No module named NAME'),
    pattern('Cannot find (?:module|package) NAME'),
    pattern('cannot load such file -- NAME'),
    pattern('no required module provides package NAME'),
    pattern("can't find crate for NAME"),
    pattern('Could not find gem NAME'),
    pattern('there is no package called NAME'),
    pattern("Can't locate NAME in @INC"),
    pattern('(?:ClassNotFoundException|NoClassDefFoundError): NAME'),
    pattern('fatal error: NAME:? (?:No such file|file not found)'),
    pattern('Package NAME was not found in the pkg-config'),
  ],
  'missing-script': [
    pattern('Missing script: NAME'),
    pattern('No rule to make target NAME'),
    pattern('no such (?:sub)?command:? NAME'),
    pattern('(?:Task|Command|Script) NAME (?:not found|is not defined)'),
    pattern("Don't know how to build task NAME"),
    pattern('unknown (?:sub)?command:? NAME'),
    pattern('NAME is not a \\w+ command'),
  ],
  'missing-variable': [
    variable('(?:^|\\s)NAME (?:env(?:ironment)? var(?:iable)? )?(?:is not set|not set|must be set|is unset)'),
    variable('NAME env(?:ironment)? var(?:iable)? is (?:required|missing|not defined)'),
    variable('[Ee]nv(?:ironment)? var(?:iable)?:? NAME (?:is )?(?:not (?:found|defined)|required|missing)'),
    variable(
      '(?:[Mm]issing (?:required )?env(?:ironment)? var(?:iable)?s?|[Ee]nvironment variable not found):? NAME',
    ),
    variable('NAME: unbound variable'),
    variable('KeyError: NAME$'),
  ],
  'missing-path': [
    pattern('No such file or directory(?:, \\w+|:) NAME'),
    pattern('NAME: (?:\\[Errno 2\\] )?No such file or directory'),
    pattern('(?:file or directory|file|directory|path) (?:not found|does not exist): NAME'),
    pattern('(?:file|directory|path) NAME (?:does not exist|not found)'),
    pattern('^ERROR: not found: NAME'),
  ],
} as const;

const anyOf = (flags: string, ...parts: RegExp[]): RegExp =>
  new RegExp(parts.map((p) => p.source).join('|'), flags);

/** The machine, its services or its versions stand in the way. */
export const SETUP = anyOf(
  'i',
  /\bE(?:CONNREFUSED|ADDRINUSE|ACCES|PERM|NOTFOUND|NOSPC|MFILE|ROFS|BADENGINE|AI_AGAIN)\b/,
  /connection refused|(?:could not|cannot|can't|unable to|failed to) (?:connect|reach|resolve host)/,
  /address already in use|permission denied|operation not permitted|read-only file system|no space left/,
  /out of memory|too many open files|name resolution|network is unreachable|certificate verify failed/,
  /externally.managed.environment|not installed|error while loading shared libraries|codec can't (?:en|de)code/,
  /(?:unrecognized|unknown|invalid|illegal|bad) (?:option|flag|switch)|unrecognized arguments/,
  /unsupported (?:engine|class file|platform|version)|engine "\w+" is incompatible|invalid (?:source|target) release/,
  /requires (?:node|python|go|rustc|java|ruby|php)\b|missing go\.sum entry|executable doesn't exist/,
);

/** A check ran and said no: that is the work itself. */
export const FAILED_CHECK = anyOf(
  '',
  /Assertion(?:Error|Failed)|ComparisonFailure|ExpectationNotMet|[Aa]ssertion\b.{0,80}\bfailed|^E\s+assert\b/,
  /^\s*(?:--- )?FAIL(?:ED|URE)?\b(?!: Build|.*\[(?:build|setup) failed)|^not ok \d|^\s*[●✕×✗] |^\s*expect\(/,
  /\b[1-9]\d* (?:tests? )?(?:failed|failing|failures?|problems?|offenses?)\b|[Ff]ailures?[:=] ?[1-9]|Failed: +[1-9]/,
  /test result: FAILED|There (?:are|were) (?:test failures|failing tests)|[Tt]ests? failed|Found \d+ errors?/,
  /[Ww]ould (?:be )?reformat|Code style issues|code has been rated/,
);

/** A test runner's closing count. What was thrown before it was thrown by a test. */
export const TESTS_RAN =
  /\b\d+ (?:passed|passing)\b|^Ran \d+ tests?\b|\bTests run: \d|^\d+ (?:examples|runs|tests), /;

/** A slip in using a tool, or a person's choice, which says nothing about the project. */
export const SLIP = anyOf(
  'i',
  /string to replace|old_str(?:ing)? .{0,40}not (?:found|appear)|no (?:matches|files|results) found/,
  /patch (?:does not apply|failed)|hunk #\d+ failed|nothing to commit|unexpected EOF while looking/,
  /user (?:doesn't want|rejected|denied)|interrupted by user|KeyboardInterrupt/,
);

/** Errors that usually come from the code being written. */
export const CODE = anyOf(
  '',
  /\b(?:Syntax|Indentation|Tab|Name|UnboundLocal|Reference|Type|Value|Key|Index|Attribute|Range|Import)Error\b/,
  /\b(?:ZeroDivision|Recursion|NotImplemented|Overflow|NoMethod|Argument|StackOverflow|Parse)Error\b/,
  /\b(?:NullPointer|NullReference|IllegalArgument|ClassCast|\w*OutOf(?:Bounds|Range)|Arithmetic)Exception\b/,
  /\berror:? (?:TS|CS)\d+|\berror\[E\d+\]|[Ss]yntax error|[Pp]arse error|cannot find symbol|^panic: |panicked at/,
  /^(?:\[ERROR\] |e: )?\S{1,300}\.\w{1,5}(?::\d+:|:\[\d+,\d+\]|\(\d+,\d+\))|^\s*--> \S+:\d+|Segmentation fault/,
);

/** `ValueError: …`, `java.io.IOException: …`, `Error [ERR_X]: …`, `PG::Error: …`. */
export const EXCEPTION =
  /^(?:E\s+|Caused by: |Uncaught |Exception in thread "[^"]*" )?(?:(?:[\w$]+(?:\.|::))+([A-Z]\w+)|(\w*(?:Error|Exception)))((?: \[\w+\])?: \S.*)$/;

/** A line that a tool marks as an error. */
export const LABELLED =
  /^(?:\S+ ?: )?(?:\[?(?:fatal error|error|fatal)\b(?! from| during)\]?(?:\[\w+\])?:? |npm (?:ERR!|error) |E: |ERR_\w+ )\s*/i;

export const COMPLAINT =
  /\b(?:cannot|can't|could not|couldn't|unable to|failed to|not (?:allowed|supported|found)|invalid|denied|must|requires?|unsupported|refus|reject|timed out|out of date|does not exist|missing|no \w+ found)/i;

/** Lines that come with errors without saying what went wrong. */
export const NOISE = anyOf(
  'i',
  /^\s+(?:at |File "|raise |throw |assert |from .*:\d+:in )|^\s*(?:>|\d+ ?\|)|^\W*(?:warn(?:ing)?|note|hint|help|info|debug)\b/,
  /\w+Warning: |^npm warn|^npm (?:ERR!|error) *(?:code|errno|syscall|path|command|A complete log|$)/,
  /^\W*(?:error:? )?(?:(?:command|process|script) (?:failed|exited|completed)(?: with)? (?:exit )?(?:code|status)|exit (?:code|status))/,
  /^make(?:\[\d+\])?: \*\*\* \[|could not compile|aborting due to|^\W*(?:error\W+)?build fail|ELIFECYCLE|^\[ERROR\]\W*$/,
  /^\s*<\/?[\w-]+>$/, // a harness's wrapping
);
