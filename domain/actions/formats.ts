// How compilers, linters, test runners, shells and agents word things. This is all that learning knows of any
// format, and nothing here knows a project.
import { z } from 'zod';

export const Cause = z.enum([
  'missing-command',
  'missing-module',
  'missing-script',
  'missing-option',
  'missing-variable',
  'missing-path',
  /** The machine, its services or its versions. */
  'setup',
  /** A tool or library refused to be used that way. */
  'refusal',
  /** A linter's or formatter's rule. */
  'rule',
  /** Most likely the code being written. */
  'code',
  /** A failing test. */
  'work',
]);
export type Cause = z.infer<typeof Cause>;

/** One way to word a complaint. Its pattern may capture the `subject` that it is about, and the `message`. */
export interface Format {
  cause: Cause;
  pattern: RegExp;
  /** It is a failure whatever the exit code: the script went on after it, or the check found nothing to check. */
  certain?: boolean;
}

const anyOf = (flags: string, ...parts: RegExp[]): RegExp =>
  new RegExp(parts.map(({ source }) => source).join('|'), flags);

const QUOTE = `['"\`‘’]?`;
const NAME = `(?<![^\\s'"\`‘’:(=])${QUOTE}(?<subject>[^\\s'"\`‘’:;,()]{1,200})${QUOTE}`;
const SCRIPT = `${QUOTE}(?<subject>[\\w:./-]{0,100}\\w)${QUOTE}`;
const OPTION = `${QUOTE}(?<subject>-{0,2}\\w[\\w-]{0,60})${QUOTE}`;
const VARIABLE = `${QUOTE}\\$?\\b(?<subject>[A-Z][A-Z\\d]*_[A-Z\\d_]+|[A-Z]{4,})\\b${QUOTE}`;

const naming = (cause: Cause, name: string, flags: string, ...sources: string[]): Format[] =>
  sources.map((source) => ({
    cause,
    pattern: new RegExp(
      source.replace('NAME', () => name),
      flags,
    ),
  }));
const formats = (cause: Cause, ...patterns: RegExp[]): Format[] =>
  patterns.map((pattern) => ({ cause, pattern }));
const certain = (all: Format[]): Format[] => all.map((format) => ({ ...format, certain: true }));

/** `file:line:column: message`, as compilers and linters of most languages have it. */
export const LOCATED =
  /^(?:\[(?:ERROR|WARN\w*)\] |[ew]: |vet: )?(?<file>[^\s:()]{1,300}\.\w{1,6})(?::\d+(?::\d+)?:?|:\[\d+(?:,\d+)?\]|\(\d+,\d+\):?)\s+(?<message>\S.*)/;

/** `ValueError: …`, `java.io.IOException: …`, `Error [ERR_X]: …`, `PG::Error: …`. */
export const EXCEPTION =
  /^\s*(?:E\s+|Caused by: |Uncaught |Exception in thread "[^"]*" )?(?:(?:[\w$]+(?:\.|::))+([A-Z]\w+)|(\w*(?:Error|Exception)))((?: \[\w+\])?: \S.*)$/;
/** What follows it is the exception that counts, and the one before was only on the way. */
export const CHAINED = /^(?:Caused by: |During handling of the above|The above exception was)/;

/** A line that a tool marks as an error. */
export const LABELLED =
  /^(?:\S+ ?: )?(?:\[?(?:fatal error|error|fatal)\b(?! from| during)\]?(?:\[\w+\])?:? |npm (?:ERR!|error) |E: |ERR_\w+ )\s*/i;

/** The first that matches a line reads it. */
export const FORMATS: Format[] = [
  ...formats(
    'work',
    /^\s*--- FAIL: (?<subject>[^\s/]+)/,
    /^(?:FAILED|ERROR) (?<subject>\S+::[^\s[]+)/,
    /^(?:FAIL|ERROR): (?<subject>\w+ \([\w.]+\))/,
    /^_+ (?<subject>\S+:\w+) _+$/,
    /^test (?<subject>\S+) \.\.\. FAILED/,
    /^\s*not ok \d+(?: -)? (?<subject>.+)/,
    /^\s*(?:[●✕✗]|\(fail\)|FAIL\s+(?=\S+ > )) ?(?<subject>\S.*?)(?: [([][\d.]+ ?m?s[)\]])?$/,
    /^(?:\[ERROR\] )?(?<subject>[\w.$()]+)\s+(?:-- )?Time elapsed.*<<< (?:FAILURE|ERROR)/,
    /^(?<subject>\S+ > .+) FAILED$/,
  ),
  ...certain(
    naming(
      'missing-command',
      NAME,
      'i',
      'command not found: NAME',
      '(?:^|: )NAME: (?:command )?not found$',
      'NAME is not recognized as (?:an internal|the name of|a name of)',
    ),
  ),
  ...naming(
    'missing-command',
    NAME,
    'i',
    '(?:^|: )NAME: executable file not found',
    '\\bspawn NAME ENOENT',
    '^(?:env|/usr/bin/env|make(?:\\[\\d+\\])?): NAME: No such file',
    '\\blinker NAME not found',
    '^Command NAME not found',
  ),
  ...naming(
    'missing-module',
    NAME,
    'i',
    'No module named NAME',
    'Cannot find (?:module|package) NAME',
    'cannot load such file -- NAME',
    'no required module provides package NAME',
    "can't find crate for NAME",
    'Could not find gem NAME',
    'there is no package called NAME',
    "Can't locate NAME in @INC",
    '(?:ClassNotFoundException|NoClassDefFoundError): NAME',
    'fatal error: NAME:? (?:No such file|file not found)',
    'Package NAME was not found in the pkg-config',
  ),
  ...naming(
    'missing-script',
    SCRIPT,
    'i',
    'Missing script: NAME',
    'No rule to make target NAME',
    'no such (?:sub)?command:? NAME',
    '\\b(?:Task|Command|Script) NAME (?:not found|is not defined)',
    '\\b(?:Script|Task) not found:? NAME',
    "Don't know how to build task NAME",
    '(?:unknown|unrecognized) (?:(?:sub)?command|task|skill|tool|lifecycle phase):? NAME',
    '(?<=\\s|^)NAME is not a \\w+ command',
  ),
  ...naming(
    'missing-option',
    OPTION,
    'i',
    '(?:unrecognized|unknown|invalid|illegal|bad|unexpected) (?:shorthand )?(?:option|flag|switch|arguments?(?=:? .?-))(?: --(?= ))?:? NAME',
    'flag provided but not defined: NAME',
  ),
  ...naming(
    'missing-variable',
    VARIABLE,
    '',
    '(?:^|\\s)NAME (?:env(?:ironment)? var(?:iable)? )?(?:is not set|not set|must be set|is unset)',
    'NAME env(?:ironment)? var(?:iable)? is (?:required|missing|not defined)',
    '[Ee]nv(?:ironment)? var(?:iable)?:? NAME (?:is )?(?:not (?:found|defined)|required|missing)',
    '(?:[Mm]issing (?:required )?env(?:ironment)? var(?:iable)?s?|[Ee]nvironment variable not found):? NAME',
    'NAME: (?:unbound variable|parameter (?:null or )?not set)',
    'KeyError: NAME$',
  ),
  ...formats('setup', /\bENOENT\b.*spawn /),
  ...naming(
    'missing-path',
    NAME,
    'i',
    'No such file or directory(?:, \\w+|:) NAME',
    'NAME: (?:\\[Errno 2\\] )?No such file or directory',
    'NAME \\(No such file or directory\\)',
    '(?:file or directory|file|directory|path) (?:not found|does not exist): NAME',
    '(?:file|directory|path) NAME (?:does not exist|not found)',
    '^ERROR: not found: NAME',
  ),
  ...formats('missing-path', /^File (?:does not exist|not found)\b/),
  ...formats(
    'setup',
    anyOf(
      'i',
      /\bE(?:CONNREFUSED|ADDRINUSE|ACCES|PERM|NOTFOUND|NOSPC|MFILE|ROFS|BADENGINE|AI_AGAIN)\b/,
      /connection refused|(?:could not|cannot|can't|unable to|failed to) (?:connect|reach|resolve host)|connection to server .* failed/,
      /address already in use|permission denied|operation not permitted|read-only file system|no space left/,
      /out ?of ?memory|too many open files|name resolution|network is unreachable|certificate verify failed/,
      /externally.managed.environment|not installed|error while loading shared libraries|codec can't (?:en|de)code/,
      /unsupported (?:engine|class file|platform|version)|engine "\w+" is incompatible|invalid (?:source|target) release/,
      /requires (?:node|python|go|rustc|java|ruby|php)\b|missing go\.sum entry|executable doesn't exist|bad interpreter/,
    ),
  ),
  ...certain(
    formats(
      'refusal',
      /\bmatched no packages$|^(?:\[ERROR\] .*)?No tests? (?:files )?(?:found|were executed|matching)/,
      /^(?:psql:\S+ )?(?<message>ERROR: {2}.*)/,
      /^(?:Parse|Runtime) error(?: near line \d+)?: (?<message>.*)/,
    ),
  ),
  ...formats(
    'rule',
    /^\s+\d+:\d+\s+error\s+(?<message>.*\S\s{2,}\S+)$/,
    /^\s*\^[-^]* (?<message>SC\d+ .*)/,
    /(?<file>[^\s:]{1,300})(?::\d+:\d+)? (?<message>(?:lint|assist)\/\S+|format|organizeImports)\b[ A-Z]*━/,
    /^(?<message>[A-Z]{1,4}\d{3,4} .*)/,
    /^L:\s*\d+ \| P:\s*\d+ \|\s*(?<message>\w+ \| .*)/,
    /^(?:Diff in|Would reformat)[ :]/,
    /(?<message>Code style issues found|Formatter would have printed.*|The following files had format violations)/,
  ),
  ...formats(
    'code',
    LOCATED,
    /^(?<message>error\[E\d+\]: .*)/,
    /^panic: |Segmentation fault|undefined reference to/,
  ),
  ...formats('refusal', EXCEPTION),
];

/** A rule's id in the message of a complaint about a place in a file. The first that matches counts. */
export const RULE_IN_MESSAGE = [
  /\s\((?<rule>[a-z][\w/-]{2,})\)$/,
  /\s\[(?:-W(?:error=)?)?(?<rule>[A-Za-z@][\w-]{2,}(?:\/[\w-]+)?)\]$/,
  /\s{2,}(?<rule>[@a-z][\w/-]+)$/,
  /^(?:(?:error|warning):? )?(?<rule>(?!TS|CS)[A-Z]{1,4}\d{2,5})\b/,
  /^(?:warning: \[|\(\w+\) )(?<rule>\w+)[\]:]/,
  /^(?<rule>(?:lint|assist)\/\S+)$/,
];
/** Or in the lines under it. */
export const RULE_BELOW =
  /clippy\/\S*#(?<rule>\w+)|note: `(?:#\[(?:warn|deny)\(|-[DW] )(?:clippy::)?(?<lint>[\w-]+)/;
/** A linter of linters names the inner rule first: `G304: …`. */
export const INNER_RULE = /^(?!error|warning|note|style|info)(?<rule>[A-Za-z][\w-]{2,40}): /;
/** Rules that only pass on what the compiler says. */
export const COMPILER_RULE = /^(?:typecheck|compile|syntax|error)$/;
/** Where a complaint is, if its own line does not say. */
export const FILE_NEARBY =
  /^(?:\s*--> |In |Diff in |Would reformat: |== \[)?(?<file>[^\s:()[\]]{1,300}\.[a-z]\w{0,5})(?=$|:\d| line \d| at line|\])/;

/** Exceptions that usually come from the code being written. */
export const BUG = anyOf(
  '',
  /\b(?:Syntax|Indentation|Tab|Name|UnboundLocal|Reference|Type|Value|Key|Index|Attribute|Range|Import)Error\b/,
  /\b(?:ZeroDivision|Recursion|NotImplemented|Overflow|NoMethod|Argument|StackOverflow|Parse)Error\b/,
  /\b(?:NullPointer|NullReference|ClassCast|\w*OutOf(?:Bounds|Range)|Arithmetic)Exception\b/,
);

/** A line whose message stands on the next one. */
export const MESSAGE_FOLLOWS = /^thread .* panicked at \S+:$|^\* What went wrong:$/;

/** A check's summary that says no. */
export const FAILED = anyOf(
  'm',
  /^\s*(?:--- )?FAIL(?:ED|URE)?\b|^not ok \d|test result: FAILED|BUILD FAIL(?:URE|ED)|^# fail [1-9]/,
  /(?<![\w.])[1-9]\d* (?:tests? )?(?:failed|fail|failing|failures?|offenses?|issues?:|errors? generated)(?!\w)/,
  /(?:[Ff]ailures?|Errors|Failed)[:=] *[1-9]|Found [1-9]\d* errors?|problems? \([1-9]\d* errors?/,
  /ERROR task failed|^make(?:\[\d+\])?: \*\*\*|^npm (?:ERR!|error)|ELIFECYCLE|exited with (?:exit )?code [1-9]/,
  /^Traceback \(most recent call last\)|^error: could not compile|DO \*NOT\* COMMIT/,
);

/** A check's summary that says yes. */
export const PASSED = anyOf(
  'm',
  /^ok\s|^(?:PASS|OK)\b|test result: ok|BUILD SUCCESS|^# fail 0|^0 issues|^\s*Finished\b|^Success: |All checks passed/,
  /(?<![\w.])[1-9]\d* (?:tests? )?(?:passed|passing|pass)\b|\b0 failures|Failures: 0, Errors: 0|No fixes applied/,
);

/** A test run that says this, and nowhere that a test ran, has checked nothing. */
export const NO_TESTS =
  /\b(?:running|Ran|collected) 0 (?:tests|items)|^1\.\.0$|^0 tests,|Tests run: 0,|no tests to run|^# tests 0$/m;
export const SOME_TESTS =
  /(?<![\w.])[1-9]\d* (?:tests?|passed|passing|items?)\b|Tests run: [1-9]|^ok \d|^ok\s.*(?:\ds|\(cached\))$|^\s*--- \w+: |^# tests [1-9]/m;
/** A check that only prints how a file differs from what it should be. */
export const DIFFERS = /^\+\+\+ (?:b\/)?(?<file>\S*[./]\S+)/;

/** The call never ran, or a person stopped it. */
export const VOID = anyOf(
  'i',
  /user (?:doesn't want|rejected|denied|declined|cancell?ed|aborted)|(?:interrupted|rejected|aborted|cancell?ed) by (?:the )?user/,
  /^\W*(?:tool_use_error>)?(?:Cancell?ed\b|Sibling tool call)|tool (?:use|call) was (?:rejected|denied|cancell?ed)/,
  /permission (?:for this \w+ \w+|to use .{1,200}) (?:was|has been) denied|requested permissions? to|requires approval/,
);

export const COMPLAINT =
  /\b(?:cannot|can't|could not|couldn't|unable to|failed to|not (?:allowed|supported|found)|invalid|denied|must|requires?|unsupported|refus|reject|timed out|out of date|does not exist|missing|no \w+ found|excludes? all)/i;

/** Lines that come with errors without saying what went wrong. */
export const NOISE = anyOf(
  'i',
  /^\s+(?:at |File "|raise |throw |assert |from .*:\d+:in )|^\s*(?:>|\d* *[|│]|= )|^\W*(?:warn(?:ing)?|note|hint|help|info|debug)\b(?!\] \S+:\[?\d)/,
  /\w+Warning: |^npm warn|^npm (?:ERR!|error) *(?:code|errno|syscall|path|command|A complete log|$)|^\S+:\d+: (?:in \S+|\w+)$/,
  /^\W*(?:error:? )?(?:(?:command|process|script|task)(?: "\S+")? (?:failed|exited|completed)(?: with)?(?: (?:exit )?(?:code|status)|$)|exit (?:code|status))/,
  /^make(?:\[\d+\])?: (?:\*\*\* \[|Entering|Leaving)|could not compile|aborting due to|ld returned \d|^\W*(?:error\W+|failure: )?build fail|ELIFECYCLE/,
  /^\[ERROR\](?:\W*$| (?:-> )?\[Help| To see the full| Re-run Maven| For more information| COMPILATION ERROR| Tests run| (?:Failures|Errors):| After correcting| +mvn <)/,
  /Assertion(?:Error|Failed)|ComparisonFailure|^assertion\b.*failed|^E\s+assert\b|^error: (?:test failed|expect\()|^FAIL\b(?!:| +\S+ > )/,
  /Some (?:errors|warnings) were emitted|^\w+ ━+$|^\s*<\/?[\w-]+>$|^\$ |\[\.\.\.cut\.\.\.\]/,
);

/** A comment or attribute that excuses one place from one rule. */
export const SUPPRESSION =
  /nolint|noqa|-disable|-ignore|disable[= ]|\ballow\(|SuppressWarnings|type: ignore|NOSONAR|NOPMD/i;

/** What a runner of several tasks puts before each line. */
export const LINE_PREFIX = /^(?:\[[a-z][\w:-]*\] |│ ?)|<\/?tool_use_error>/g;

/** Flags that change what is shown, and so fix nothing. */
export const COSMETIC_FLAG =
  /^(?:-[vqsB]+|-count|--(?:verbos\w+|quiet|silent|tb|color|no-color|reporter|nocapture|batch-mode|stacktrace|info|jq)|--)(?:[ =]|$)/;
/** Flags that turn a linter's rules off. */
export const DISABLING_FLAG =
  /^-(?:e|A)$|ignore|exclude|disable|skip|config|^--no-|quiet|severity|new|warnings/i;
/** Flags that choose which tests run. A test that is left out is not cured. */
export const SELECTING_FLAG =
  /^(?:-(?:run|skip|k|t|g|m|short|Dtest)|--(?:grep|filter|tests|skip|deselect|ignore|exclude|test-name-pattern|testNamePattern))(?:[ =]|$)/;
