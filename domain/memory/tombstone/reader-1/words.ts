// Frozen: see index.ts.

/** `base:form,form`. Forms that are also common words of their own (`left`, `found`, `bit`, `saw`) are absent. */
const IRREGULAR = new Map(
  `begin:began,begun bend:bent bite:bitten blow:blew,blown break:broke,broken bring:brought build:built buy:bought
  catch:caught child:children choose:chose,chosen come:came dig:dug do:done draw:drew,drawn drink:drank,drunk
  drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed fight:fought fly:flew,flown foot:feet
  forget:forgot,forgotten freeze:froze,frozen get:got,gotten give:gave,given go:went,gone,goes grow:grew,grown
  hang:hung hear:heard hide:hid,hidden hold:held index:indices keep:kept know:knew,known lay:laid lead:led
  lie:lying lose:lost make:made man:men mean:meant meet:met mouse:mice override:overridden
  overwrite:overwrote,overwritten pay:paid person:people rebuild:rebuilt rewrite:rewrote,rewritten ride:rode,ridden
  rise:risen run:ran say:said see:seen sell:sold send:sent sew:sewn shake:shook,shaken shoot:shot show:shown
  sing:sang,sung sit:sat sleep:slept speak:spoke,spoken spend:spent spin:spun stand:stood steal:stole,stolen
  strike:struck swim:swam,swum swing:swung take:took,taken teach:taught tear:torn tell:told think:thought
  throw:threw,thrown tie:tying,tied tooth:teeth understand:understood wear:wore,worn win:won woman:women
  write:wrote,written`
    .split(/\s+/)
    .flatMap((entry) => {
      const [base = '', ...forms] = entry.split(/[:,]/);
      return forms.map((form) => [form, base] as const);
    }),
);

/** One short syllable, after which an `e` tells words apart: `pip` and `pipe`, `plan` and `plane`. */
const SHORT = /^[^aeiouy]*[aeiouy][^aeiouwxy]$/;

/** Equal for the inflections of one word. Porter's stemmer goes further, and equates `production` with `product`. */
export function stemOf(word: string): string {
  const base = IRREGULAR.get(word) ?? word;
  const singular = base.replace(/(?<=..)ie[sd]$/, 'y').replace(/(?<=.[^sui])s$/, '');
  const cut = singular.replace(/(?<=[aeiouy].*)(?:ing|(?<!e)ed)$/, '');
  if (cut !== singular && SHORT.test(cut)) return `${cut}e`;
  const bare = cut.replace(/e$/, '');
  return SHORT.test(bare) ? cut : bare.replace(/(?<=..)([^aeiouslfz])\1$/, '$1');
}

/** What a dictionary might list the word under. */
export function baseForms(word: string): string[] {
  const stem = stemOf(word);
  return [...new Set([word, stem, ...(/(?:ing|e[sd])$/.test(word) ? [`${stem}e`] : [])])];
}

/** Whether the word can follow `is` in a passive. */
export function isParticiple(word: string): boolean {
  const unchanged = /^(?:cut|hit|put|read|reset|run|set|shut|split|spread|found|left|bound)$/;
  return /..ed$/.test(word) || unchanged.test(word) || (IRREGULAR.has(word) && !word.endsWith('ing'));
}

/** Groups of words, divided by `|` and a line's end. `_` joins the words of a phrase. */
const groups = (text: string): string[][] =>
  text
    .trim()
    .split(/\s*[|\n]\s*/)
    .map((group) => group.split(' '));

const stems = (phrase: string): string => phrase.split('_').map(stemOf).join(' ');

/** Each line gives a part in a sentence, then the words and phrases that play it. */
export const GRAMMAR = new Map(
  groups(`
    filler a an the this these those it its their his her our your my we you there here been being has_been have_been
    filler very really just simply also please always do does must should shall will ought_to need_to needs_to
    filler have_to has_to make_sure make_sure_to be_sure_to ensure remember_to do_not_forget_to never_forget_to
    be is are am be
    past was were had did
    can can could may might
    needless need_not not_need_to not_have_to no_need_to
    sometimes sometimes not_always occasionally
    partly not_all not_every
    not not
    never never nobody no_one none nothing never_ever no_longer stop_using
    no no
    without without with_no instead_of rather_than but_not except
    that that which who
    if if when whenever once in_case
    unless unless
    because because
    before before prior_to ahead_of
    after after
    then then and_then followed_by afterwards
    and and but plus as_well_as while , ;
    stop .
    of of made_of
    in in on at into onto within inside upon
    with with use uses using via by_using
    to to in_order_to so_as_to
    for for
    by by
    run run runs running ran execute executes executed executing
    some some several a_few a_group_of a_number_of a_bunch_of a_set_of
    each each every per
    all all any`).flatMap(([part = '', ...phrases]) =>
    phrases.map((phrase) => [phrase.replaceAll('_', ' '), part] as const),
  ),
);

/** Words that engineers use for one another. A dictionary knows few of these, and would add wrong ones. */
const SYNONYMS = groups(`
  delete remove erase | start launch begin start_up spin_up | stop halt shut_down | restart reboot | create generate
  enable turn_on switch_on activate | disable turn_off switch_off deactivate | allow permit | forbid prohibit ban disallow
  need require | check verify confirm | fix repair | change modify edit alter | show display | keep retain preserve
  store save persist | live reside located | put place | choose pick select | finish complete | happen occur
  contain include | exclude omit | fail break | pass succeed | retry try_again | increase raise | decrease reduce lower
  deploy deployment | migrate migration | install installation | configure config configuration setting
  lint linter linting | test test_suite | compile compilation | validate validation | encrypt encryption
  setup set_up | login log_in sign_in | logout log_out sign_out | backup back_up | rollback roll_back | cleanup clean_up
  directory folder dir | repository repo | database db | documentation doc | dependency dep | application app
  environment env | variable var | production prod | development dev | pr pull_request merge_request | argument arg
  parameter param | authentication auth | maximum max at_most | minimum min at_least | error exception | bug defect
  postgres postgresql | kubernetes k8s | javascript js | typescript ts | node node.js nodejs | email e-mail
  fast quick quickly rapid rapidly | slow slowly | big large | small little tiny | short brief concise terse
  flaky intermittent | deprecated obsolete | mandatory compulsory | answer reply respond | indent indentation
  many lot a_lot_of lots_of numerous | someone somebody | often frequently`);

/** A project picks one from each group. */
const CHOICES = groups(`
  npm yarn pnpm bun | pip poetry uv pipenv conda | maven gradle | jest vitest mocha | pytest unittest | tab space
  postgres mysql sqlite mariadb mongodb | main master trunk | lf crlf | single double | rebase squash | http https
  camelcase snake_case kebab-case pascalcase | json yaml toml xml | esm commonjs | cent dollar | hourly daily weekly monthly
  monday tuesday wednesday thursday friday saturday sunday | english chinese french german spanish japanese`);

/** In software these mean one thing, whatever else a dictionary has them mean. */
const TERMS_OF_ART = `branch fork merge commit push pull fetch clone tag stash revert reset release build make version
  patch update upgrade import export load dump read write get set post call return throw catch thread process job task
  worker queue stack heap list array map table row column field record key value index view query string line file path
  class type object instance method function module package library interface port host server client service request
  response message event signal stream channel socket session token user account role group owner member admin cache log
  trace metric warning fault crash image container volume cluster pod lock flag option switch copy move drop truncate
  clear flush kill format encode decode sign hash mock stub fake source target stage staging unit model schema link
  script command shell page frame window screen form pool buffer block batch review approve limit size count name id
  second minute hour resume manifest resolve scope global fixture placeholder proxy publish print production`;

const CANONICAL = new Map(
  SYNONYMS.flatMap((words) => words.map((word) => [stems(word), stems(words[0] ?? '')] as const)),
);
const idOf = (word: string): string => CANONICAL.get(stems(word)) ?? stems(word);

const RESERVED = new Set([
  ...TERMS_OF_ART.split(/\s+/).map(stemOf),
  ...CHOICES.flat().map((word) => (/[_-]/.test(word) ? word : idOf(word))),
]);

/** The one name for a word or phrase that has synonyms here. */
export const synonymOf = (words: string[]): string | undefined => CANONICAL.get(words.map(stemOf).join(' '));

export const isTermOfArt = (id: string): boolean => RESERVED.has(id);
