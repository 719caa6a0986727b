// Tells an instruction from a description, in English and Chinese.

const VERBS = new Set(
  `add adhere adopt aim allow annotate apply ask assert assume avoid base be branch build bump call catch change check
  choose cite clean co-locate commit configure confirm consider consult convert cover create declare default define
  delete deliver describe design disable do document edit emit enable ensure escalate escape exclude explain export
  extend favor favour fetch fix flag focus follow format generate give group guard handle implement import include
  inspect install keep label leave limit link lint log maintain make mark match mention merge mimic minimize mirror
  mock move name open organize pass pick pin place prefer prefix preserve prioritize provide push put question raise
  reach read rebase rebuild record refactor refer regenerate register reject rely remember remove rename replace reply
  report request require resolve respect respond restart re-run rerun return reuse review run scope search set show
  skip sort specify split squash start state stay stick stop store submit suggest tag target tell test throw treat try
  update use validate verify wait wrap write`.split(/\s+/),
);

const OBLIGATION =
  /\b(?:must|shall|should|shouldn['’]t|make sure|(?:is|are) (?:not allowed|forbidden|prohibited|mandatory))\b|\b(?:NEVER|ALWAYS|MUST)\b/;
/** At the start of a clause only: "sessions do not conflict" is a description. */
const PROHIBITION = /(?:^|[.,;:–—-] |\b(?:and|but|so|we|you) )(?:do not|don['’]t|never) /i;
const COMMAND = /^(?:always|never|do not|don['’]?t|no(?! longer| need))[ :]/i;
const CHINESE =
  /必须|不要|不得|禁止|避免|确保|始终|务必|尽量|尽可能|优先|应当|应该|需要|遵循|^(?:请|使用|提供|添加|标注|保持)/;

/** `Comments:` or `IMPORTANT -`, before the instruction itself. */
const LABEL = /^[^.:：`]{1,40}(?::|：| [-–—])\s+/;
const CONDITION =
  /^(?:if|when|whenever|before|after|for|in|on|while|unless|once|during|where)\b[^.]{0,200}?[,:]\s+/i;
const SOFTENER = /^(?:(?:please|only|then|also|first|generally|just|[a-z]+ly),?\s+)+/i;
/** After these, a word such as "test" or "build" was a noun. */
const WAS_A_NOUN =
  /^\S+(?: [\w-]+){0,2} (?:is|are|has|have|lives?|runs|uses|contains|includes|requires|provides)\b|^\S+ (?:[-–—(]|of\b|and \w+ing\b)/;

export function isDirective(text: string): boolean {
  if (/^["“][^"”]*["”]\W*$/.test(text)) return false; // An example of what someone might say.
  const prose = text.replace(/`[^`]*`/g, '`code`').replace(/^[^\p{L}`]+/u, '');
  if (CHINESE.test(prose)) return true;
  // A description that starts with a path or a name is a map of the code, whatever verbs follow.
  if (/^`code`\S*\s*[-–—:(]/.test(prose)) return isFirm(prose);
  if (OBLIGATION.test(prose) || PROHIBITION.test(prose)) return true;
  const [first = '', ...others] = prose.split(/(?<=[.!?])\s+/);
  const unlabelled = first.replace(LABEL, '');
  const opens = [first, first.replace(CONDITION, '')].some(commands);
  // After a label, "Create a user" describes a tool as often as it instructs, so only the plainest verbs count.
  const labelled = /^(?:use|keep|prefer|avoid|follow|ensure|run|add|only|if|when|after|before)\b/i.test(
    unlabelled,
  );
  return (
    opens ||
    COMMAND.test(unlabelled) ||
    (labelled && [unlabelled, unlabelled.replace(CONDITION, '')].some(commands)) ||
    others.some((sentence) => COMMAND.test(sentence) || /^(?:Use|Keep|Prefer|Avoid) /.test(sentence))
  );
}

function commands(sentence: string): boolean {
  const clause = sentence.replace(SOFTENER, '');
  if (COMMAND.test(clause)) return true;
  const [verb = '', ...rest] = clause.split(' ');
  const heading =
    /^[^:`]{1,30}:(?!\s*`code`\S*$)/.test(clause) && clause.split(':')[0]?.split(' ').length === 2;
  return VERBS.has(verb.toLowerCase()) && rest.length > 0 && !WAS_A_NOUN.test(clause) && !heading;
}

/** `When reading issues:` says when the list after it applies. */
export function isCondition(leadIn: string): boolean {
  return /^(?:if|when|whenever|before|after|for|while|once|during)\b/i.test(leadIn);
}

/** It says must, always or never, which a mere step of a how-to does not. */
export function isFirm(text: string): boolean {
  return PROHIBITION.test(text) || /\b(?:must|always) |必须|不要|禁止/i.test(text);
}
