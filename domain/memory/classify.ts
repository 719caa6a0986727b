import { terms } from '../language/terms.js';
import type { MemoryKind } from './memory.js';

/** A tie goes to the earlier domain. */
const DOMAINS = Object.entries({
  security:
    'secret credential password auth authentication authorization permission vulnerability encrypt tls oauth csrf xss rbac',
  'ci-cd': 'ci deploy deployment release pipeline rollback staging canary publish jenkins',
  testing:
    'test pytest jest vitest mocha unittest runtests fixture mock flaky coverage assert e2e playwright',
  database:
    'database db sql postgres mysql sqlite migration migrate schema query table column transaction redis prisma',
  dependencies: 'install dependency package module lockfile npm pnpm yarn pip uv poetry cargo upgrade',
  build: 'build compile compiler bundle makefile gradle maven webpack vite tsc codegen',
  git: 'git commit branch merge rebase push pr upstream',
  infrastructure: 'docker container kubernetes helm terraform aws azure gcp cluster dns nginx port disk',
  api: 'api endpoint http request response route graphql grpc webhook timeout',
  frontend: 'css html react vue component browser ui layout accessibility',
  style: 'lint format naming indent indentation tabs quotes convention eslint prettier biome',
  docs: 'documentation docs readme changelog docstring comment',
}).map(([domain, words]) => ({ domain, signs: new Set(terms(words)) }));

/** The domain of a memory whose writer gave none. */
export function domainOf(kind: MemoryKind, text: string): string {
  const said = terms(text.replace(/<\w+>/g, '')); // Not the marks that stand for a failure's values.
  const [best] = DOMAINS.map(({ domain, signs }) => ({
    domain,
    count: said.filter((term) => signs.has(term)).length,
  })).sort((a, b) => b.count - a.count);
  if (best && best.count > 0) return best.domain;
  return kind === 'preference' ? 'collaboration' : 'general';
}

const LIKING =
  /^(?:personally,? )?(?:I|(?:the |this )?user)(?:['’]d| would| really| usually| always| personally| do not| does not| don['’]t| doesn['’]t)* (?:prefers?|likes?|dislikes?|loves?|hates?|wants?|rather)\b|^(?:my|the user['’]s) (?:preference|preferred|favou?rite)\b/i;

/** Whether a text says how one person likes to work, whatever kind it was given. */
export const statesPreference = (text: string): boolean => LIKING.test(text);
