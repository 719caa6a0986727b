// The English words that the write gate, the review queue and the journal know.
import { stemOf } from './inflection.js';

/** Groups of words, divided by `|` and a line's end. `_` joins the words of a phrase. */
const groups = (text: string): string[][] =>
  text
    .trim()
    .split(/\s*[|\n]\s*/)
    .map((group) => group.split(' ').map((phrase) => phrase.replace(/_(?!case)/g, ' ')));

/** Each group gives a part in a sentence, then the words and phrases that play it. */
export const GRAMMAR = new Map(
  groups(`
    article a an the | we we | filler you really simply also please always do does
    must must should shall ought_to need_to needs_to have_to has_to make_sure_to be_sure_to remember_to
    must do_not_forget_to never_forget_to | needless need_not not_need_to not_have_to no_need_to
    be is are be there_is there_are | past was were | can can may | sometimes sometimes not_always occasionally
    not not never never_ever no_longer | no no | avoid avoid refrain_from stop_using | partly not_all not_every
    without without with_no | instead instead_of rather_than in_place_of but_not | except except
    that that | which which who | and and but plus as_well_as | or or | comma , | stop . ; | owns 's
    if if when whenever | unless unless | because because | while while | until until
    before before prior_to ahead_of | after after | then then and_then followed_by afterwards
    of of | in in inside | on on upon | at at | into into | within within | during during | from from | by by
    to to in_order_to so_as_to | for for | with with use uses used using via by_using
    run run runs running execute executes executed executing
    some some | each each every per | all all`).flatMap(([part = '', ...phrases]) =>
    phrases.map((phrase) => [phrase, part] as const),
  ),
);

/**
 * Before `~` are words that can stand for one another with nothing lost, so that statements which differ only in
 * them are merged. After it are words that engineers swap for those when they describe one change.
 */
const SYNONYMS = groups(`
  delete remove erase ~ rm drop strip rid eliminate discard | clear ~ wipe purge flush clean empty
  increase raise ~ bump extend lengthen enlarge grow higher longer larger bigger
  decrease reduce lower ~ shorten shrink shorter smaller | upgrade ~ newer latest | downgrade ~ older
  rollback roll_back ~ revert undo restore | replace ~ swap switch substitute | restart ~ reboot relaunch bounce
  enable turn_on switch_on activate | disable turn_off switch_off deactivate ~ off | check verify ~ guard
  start launch begin start_up spin_up | stop halt shut_down | retry reattempt | mock ~ stub fake | lint ~ linter
  sleep ~ delay pause wait | install installation ~ reinstall | convert ~ cast coerce | read ~ access
  memoize memoization ~ memo | initialize initialization init | compare comparison | null ~ nil none
  allow permit | forbid prohibit ban disallow | need require | fix repair | change modify edit alter | show display
  keep retain preserve | store save | live reside | choose pick | finish complete | happen occur | buy purchase
  contain include | skip omit leave_out | give provide | request ask_for | reveal disclose | mention talk_about
  answer reply respond | ensure make_sure | polite courteous | manually by_hand | entire whole full
  deploy deployment | migrate migration | configure config configuration | compile compilation
  validate validation | encrypt encryption | indent indentation | async asynchronous | error ~ exception
  setup set_up | login log_in sign_in | logout log_out sign_out | backup back_up | cleanup clean_up
  directory folder dir | repository repo | database db dbs | documentation doc | dependency dep | application app
  environment env | variable var | production prod | development dev | pr prs pull_request merge_request
  argument arg ~ parameter | parameter param | authentication auth | maximum max at_most | minimum min at_least
  postgres postgresql | kubernetes k8s | javascript js | typescript ts | node node.js nodejs | email e-mail
  fast quick quickly | big large | short brief concise | often frequently
  daily every_day each_day | weekly every_week each_week | monthly every_month each_month`);

/** Two deeds that undo each other, or two times for one. */
const OPPOSITE_DEEDS = groups(`
  enable disable | allow forbid | allow deny | allow block | accept reject | contain exclude | increase decrease
  keep delete | show hide | before after`);

/** Two things that cannot both be said of one subject. */
const OPPOSITES = groups(`
  pass fail | work fail | true false | on off | up down | open closed
  fast slow | faster slower | big small | short long | short verbose | high low | more less | more fewer | first last
  maximum minimum | need optional | mandatory optional | public private | internal external | sync async
  synchronous asynchronous | ascending descending | above below | uppercase lowercase | strict loose | safe dangerous
  manually automatically | manual automatic | relative absolute | locally remotely | locally globally | eager lazy
  parallel sequential | parallel serial | stable flaky | present absent | empty full | light dark | newest oldest`);

/** A project picks one from each group. */
const CHOICES = groups(`
  npm yarn pnpm bun | pip poetry uv pipenv conda | maven gradle | jest vitest mocha | pytest unittest | tab space
  postgres mysql sqlite mariadb mongodb | main master trunk | lf crlf | single double | rebase squash | http https
  camelcase snake_case kebab-case pascalcase | json yaml toml xml | esm commonjs | cent dollar | hourly daily weekly monthly
  monday tuesday wednesday thursday friday saturday sunday | english chinese french german spanish japanese`);

const stems = (phrase: string): string => phrase.split(' ').map(stemOf).join(' ');

const CANONICAL = new Map(
  SYNONYMS.flatMap((words) =>
    words
      .slice(0, words.includes('~') ? words.indexOf('~') : undefined)
      .map((word) => [stems(word), stems(words[0] ?? '')] as const),
  ),
);

/** The one name for a word or phrase that has synonyms here. */
export const synonymOf = (phrase: string): string | undefined => CANONICAL.get(stems(phrase));

const idOf = (word: string): string =>
  GRAMMAR.get(word) ?? synonymOf(word) ?? (/[_-]/.test(word) ? word : stemOf(word));

/** Each word's id, with the first word of the first group that has it. */
const firstOfGroup = (all: string[][]): Map<string, string> =>
  new Map(all.toReversed().flatMap((words) => words.map((word) => [idOf(word), words[0] ?? ''] as const)));
const pairsOf = (pairs: string[][]): Set<string> =>
  new Set(pairs.map((pair) => pair.map(idOf).sort().join()));

const FAMILY_OF = firstOfGroup(SYNONYMS);
const CHOICE_OF = firstOfGroup(CHOICES);
const DEEDS = pairsOf(OPPOSITE_DEEDS);
const RIVALS = pairsOf([...OPPOSITE_DEEDS, ...OPPOSITES]);

/** The one name for a word, its synonyms and the words that are only near it. */
export const familyOf = (id: string): string | undefined => FAMILY_OF.get(id);

export const areOppositeDeeds = (a: string, b: string): boolean => DEEDS.has([a, b].sort().join());

export function areOpposites(a: string, b: string): boolean {
  const negates = (word: string, base: string): boolean =>
    base.length > 3 &&
    word.endsWith(base) &&
    /^(?:un|non-?|dis|in|im|ir|il)$/.test(word.slice(0, -base.length));
  return RIVALS.has([a, b].sort().join()) || negates(a, b) || negates(b, a);
}

export const areChoices = (a: string, b: string): boolean =>
  CHOICE_OF.has(a) && CHOICE_OF.get(a) === CHOICE_OF.get(b);
