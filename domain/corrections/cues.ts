// Hooks load this, so it imports no library.

/**
 * Words that play one part in an instruction, in many languages. The classifier sees the part besides the word, so what
 * it learns from one language's examples carries over to the others.
 */
const PHRASES = {
  remember: `remember, remember this, keep in mind, for future reference, merk dir, merke dir, denk dran, denk daran,
    retiens, retenez, souviens-toi, rappelle-toi, recuerda, recuerde, lembre-se, lembre, lembra, ricorda, ricordati,
    onthoud, onthou, kom ihåg, husk, muista, zapamiętaj, pamiętaj, zapamatuj si, pamatuj, unutma, запомни, запомните,
    помни, запам'ятай, ingat, hãy nhớ, ghi nhớ, याद रखो, याद रखें, تذكر, 记住, 記住, 请记住, 請記住, 覚えておいて,
    覚えておいてください, 覚えて, 기억해, 기억해 줘, 기억하세요`,
  fromNowOn: `from now on, from here on, going forward, in future, in the future, henceforth, ab jetzt, ab sofort,
    von nun an, künftig, in zukunft, désormais, dorénavant, à partir de maintenant, à l'avenir, a partir de ahora,
    de ahora en adelante, desde ahora, a partir de agora, de agora em diante, daqui pra frente, d'ora in poi,
    da ora in poi, vanaf nu, voortaan, från och med nu, fra nå av, fra nu af, tästä lähtien, od teraz, odteď,
    bundan sonra, с этого момента, отныне, впредь, відтепер, mulai sekarang, từ giờ, từ nay, अब से, من الآن, 以后, 以後,
    今后, 今後, 从现在开始, 从现在起, 從現在開始, これからは, 앞으로, 앞으로는, 이제부터`,
  always: `always, immer, stets, toujours, siempre, sempre, altijd, alltid, altid, aina, zawsze, vždy, her zaman, daima,
    всегда, завжди, selalu, luôn, हमेशा, دائما, 始终, 总是, 一律, 永远, 常に, 必ず, いつも, 항상, 반드시`,
  never: `never, ever, nie wieder, niemals, jamais, nunca, jamás, mai, nooit, aldrig, aldri, koskaan, nigdy, nikdy, asla,
    никогда, ніколи, jangan pernah, không bao giờ, कभी, أبدا, 永远不要, 绝不, 禁止, 絶対に, 절대`,
  dont: `don't, dont, do not, avoid, stop, quit, keine, hör auf, vermeide, arrête, évite, deja de, evita, no uses,
    pare de, não use, evite, smettila, vermijd, przestań, перестань, не используй, избегай, jangan, đừng, मत, 不要, 别再,
    别用, 不用, ないで, 지 마`,
  each: `every time, each time, any time, whenever, every, in general, generally, as a rule, by default, next time,
    everywhere, jedes mal, jede, chaque, cada vez, cada, toda vez, ogni, elke, za każdym razem, каждый, setiap, 每次,
    所有, 统一, 毎回, 매번`,
  must: `must, should, shouldn't, have to, has to, muss, müssen, soll, sollen, doit, doivent, il faut, debe, deben, deve,
    devem, moet, musi, должен, должны, harus, phải, 必须, 应该, 都要, べき, 해야`,
  prefer: `prefer, i'd rather, bevorzuge, lieber, préfère, prefiero, prefiro, preferisco, liever, wolę, предпочитаю,
    更喜欢, 好み, 선호`,
  use: `use, uses, using, verwende, verwenden, benutze, benutzen, nutze, nutzen, nimm, utilise, utilisons, utilisez, usa,
    usamos, utiliza, utilizamos, usiamo, gebruik, gebruiken, använd, använder, używaj, używamy, kullan, kullanıyoruz,
    используй, используем, використовуй, використовуємо, gunakan, pakai, dùng, استخدم, 用, 使い, 使っ, 使う, 사용`,
  instead: `instead of, rather than, statt, anstatt, au lieu de, plutôt que, et pas, en vez de, en lugar de, em vez de,
    invece di, in plaats van, zamiast, yerine, вместо, а не, замість, 而不是, ではなく, 대신, 말고`,
  here: `here, this repo, this repository, this project, this codebase, this code base, our repo, our repository,
    our project, our codebase, our team, hier, diesem projekt, diesem repo, ici, ce projet, aquí, este proyecto, aqui,
    neste projeto, qui, questo progetto, dit project, tym projekcie, bu projede, здесь, этом проекте, 这个项目, 本项目,
    這個專案, 这里, このプロジェクト, 이 프로젝트`,
  answer: `answer, answers, reply, replies, respond, speak, talk, antworte, antworten, réponds, réponses, responde,
    respóndeme, responda, respuestas, respostas, rispondi, rispondimi, antwoord, odpowiadaj, cevap, отвечай, відповідай,
    jawab, trả lời, जवाब, 回答, 回复, 答えて, 返事, 대답, 답변`,
  me: `me, my name, i am, i'm, mir, mich, moi, mi, мне, меня, 跟我, 对我, 叫我`,
  perhaps: `might, may, could, maybe, perhaps, vielleicht, peut-être, quizás, tal vez, talvez, forse, может, 可能, 也许, 再说,
    かも`,
  allProjects: `all projects, all my projects, all repos, all my repos, every project, every repo, any project, any repo,
    allen projekten, tous les projets, tous mes projets, todos los proyectos, todos os projetos, всех проектах, 所有项目`,
  /** A project picks one of several, so "No, use pnpm" holds for the next task too, and "No, use blue" does not. */
  tool: `npm, pnpm, yarn, bun, bunx, deno, npx, uv, uvx, pip, pip3, pipx, poetry, pipenv, conda, python3, maven, mvn,
    gradle, cmake, bazel, jest, vitest, mocha, playwright, cypress, pytest, unittest, tox, eslint, prettier, biome, ruff,
    mypy, pyright, docker, podman, rg, ripgrep, typescript, tabs, spaces`,
  temporary: `this once, just once, for now, for the moment, for the time being, this time, right now, at the moment,
    currently, temporarily, until, till, tonight, this morning, this afternoon, this evening, this weekend, this sprint,
    next sprint, for the next, for the rest of, end of the, ago, this task, this case, this session, this chat,
    this conversation, this pr, this branch, this change, this file, this one, diesmal, vorerst, erstmal, bis,
    cette fois, pour l'instant, jusqu'à, jusqu'au, esta vez, por ahora, hasta, desta vez, por enquanto, até, stavolta,
    per ora, fino a, voorlopig, na razie, şimdilik, пока, на этот раз, до конца, 这次, 这一次, 暂时, 之前先, 为止, 今回,
    とりあえず, まで, 이번, 까지`,
  /** It stands for something that was named elsewhere. */
  pronoun: `it, its, them, they, their, that, this, these, those, there, such, the same, the other, the former,
    the latter, the above, the following, the first, the second, the third, the last, the previous, option, one,
    es nie, es niemals, es nicht, es immer, ihn, sie, diese, dieser, dieses, diesen, dies, dort, ça, cela, ce, cet, cette,
    ne le, ne la, ne les, eso, esto, ese, esa, este, esta, lo, nunca la, isso, isto, esse, essa, ele, ela, questo, quello,
    это, этот, эту, его, её, их, так, 它, 这个, 那个, 这样, 這樣, 该文件, それ, これを, この, その, 그것, 그거`,
  exception: `except, unless, but, only, apart from, außer, aber, sauf, mais, excepto, salvo, pero, exceto, mas, tranne,
    кроме, но, 除非, 除了, 但, ただし`,
};

export type Cue = keyof typeof PHRASES;

/** These scripts put no space after a word. */
const UNSPACED = /[\u3040-\u9fff\uac00-\ud7af]/;
/** The letters of the other scripts above. `\p{L}` would take a hook ten times as long to compile. */
const LETTER = '[\\w\\u00c0-\\u1fff]';

/** A pattern that finds any of these phrases as whole words, the longest first. */
export function anyPhrase(phrases: string[]): RegExp {
  const sorted = phrases.toSorted((a, b) => b.length - a.length);
  const among = (unspaced: boolean): string =>
    sorted.filter((phrase) => UNSPACED.test(phrase) === unspaced).join('|') || '(?!)';
  return new RegExp(`(?<!${LETTER})(?:${among(false)})(?!${LETTER})|${among(true)}`, 'i');
}

const PATTERNS = new Map(
  Object.entries(PHRASES).map(([cue, phrases]) => [cue, anyPhrase(phrases.split(/,\s+/))]),
);

const find = (cue: string, text: string): RegExpExecArray | undefined =>
  PATTERNS.get(cue)?.exec(text) ?? undefined;

export const has = (cue: Cue, text: string): boolean => find(cue, text) !== undefined;

/** What follows a cue with which the text opens. */
export function after(cue: Cue, text: string): string | undefined {
  const found = find(cue, text);
  return found?.index === 0 ? text.slice(found[0].length) : undefined;
}

export function without(cues: Cue[], text: string): string {
  return cues.reduce((rest, cue) => rest.replace(PATTERNS.get(cue) ?? '', ' '), text);
}

/** The cues of a text, each with where it first stands. */
export function cuesIn(text: string): { cue: string; index: number }[] {
  return [...PATTERNS.keys()].flatMap((cue) => {
    const found = find(cue, text);
    return found ? [{ cue, index: found.index }] : [];
  });
}
