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
