import { byFrequency, unique } from '../tally.js';
import type { Block } from './readme-blocks.js';

/** Names that mean nothing else, as they are spelled in prose. */
const NAMED = new RegExp(
  `(?<![\\w./-])(?:${`TypeScript JavaScript Python Rust Golang Java Kotlin Scala Ruby PHP Swift Elixir Dart C\\+\\+ C# \\.NET
    Node\\.js Deno React Vue Svelte Angular Next\\.js Nuxt Vite Electron Tauri Flutter Tailwind NestJS Fastify
    Django Flask FastAPI Rails Laravel Spring\\sBoot PyTorch TensorFlow Pydantic SQLAlchemy Celery Prisma GraphQL gRPC
    PostgreSQL Postgres MySQL MariaDB SQLite MongoDB Redis Elasticsearch Neo4j ClickHouse DynamoDB Kafka RabbitMQ
    Docker Kubernetes Terraform Cloudflare\\sWorkers GitHub\\sActions?`
    .split(/\s+/)
    .join('|')})(?![\\w+#-])`,
  'g',
);

/** What a code block's language, or a command that installs or builds, gives away. */
const SIGNS: [name: string, languages: string[], command?: RegExp][] = [
  ['TypeScript', ['ts', 'tsx', 'typescript']],
  ['JavaScript', ['js', 'jsx', 'javascript']],
  ['Node.js', [], /\b(?:npm|pnpm|yarn) (?:i|ci|install|add|create|run|test|dev|build)\b|\bnpx /],
  ['Python', ['py', 'python'], /\b(?:pip3?|pipx|uv|poetry) (?:install|add|sync|run|tool)\b|\bpytest\b/],
  ['Rust', ['rs', 'rust'], /\bcargo (?:add|build|install|run|test)\b/],
  ['Go', ['go', 'golang'], /\bgo (?:build|get|install|run|test) /],
  ['Java', ['java'], /\b(?:mvnw?|gradlew?) \w/],
  ['Kotlin', ['kotlin']],
  ['Ruby', ['rb', 'ruby'], /^[$` ]*(?:gem|bundle) (?:install|exec)\b/m],
  ['PHP', ['php'], /\bcomposer (?:install|require)\b/],
  ['C#', ['cs', 'csharp'], /\bdotnet (?:add|build|run|test)\b/],
  ['C++', ['cpp', 'c++']],
  ['Docker', ['dockerfile'], /\bdocker[ -](?:build|compose|run)\b/],
];

/** A README also names rivals, ports and integrations, so one mention counts only where it says what it is. */
const ENOUGH = 3;
export const BUILT_WITH =
  /\b(?:built|written|implemented|runs?|based) (?:with|in|on)\b|\b(?:powered by|requires|we use|uses)\b/i;

/** The technologies that a README shows the project to use, most evident first. */
export function evidentStack(blocks: Block[], purpose: string): string[] {
  const evidence = (names: string[], weight: number): string[] => Array(weight).fill(unique(names)).flat();
  const named = (text: string): string[] =>
    (text.match(NAMED) ?? []).map((name) => name.replace(/Action$/, 'Actions'));
  const found = blocks.flatMap(({ type, text, label = '' }) => {
    const code = type === 'code' ? text : (text.match(/`[^`]+`/g) ?? []).join('\n');
    const signs = SIGNS.filter(([, languages, command]) => languages.includes(label) || command?.test(code));
    const prose = type === 'code' ? [] : evidence(named(text), BUILT_WITH.test(text) ? ENOUGH : 1);
    return [
      ...evidence(
        signs.map(([name]) => name),
        ENOUGH,
      ),
      ...prose,
    ];
  });
  found.push(...evidence(named(purpose), ENOUGH));
  return byFrequency(found).filter((name) => found.filter((other) => other === name).length >= ENOUGH);
}
