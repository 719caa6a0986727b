import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { holdsKey, isSecretName, redact, redactJson, withoutHome } from '../../domain/text/redact.js';

const SEEDED = { seed: 7420, numRuns: 2_000 };

// Secrets are put together here, so that no scanner finds one in the repository.
const digest = (seed, encoding) => createHash('sha512').update(String(seed)).digest(encoding);
const random = (length, seed = 0) =>
  [seed, -seed - 1]
    .map((part) => digest(part, 'base64').replace(/\W/g, ''))
    .join('')
    .slice(0, length);
const hex = (length) => digest('hex', 'hex').slice(0, length);
const UUID = hex(32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const PASSWORD = ['Plum', 7, 'Kettle', 42].join('');
const WEAK = ['hunter', 22].join('');
const WORD = ['correct', 'horse'].join('');
const MADE_UP = [PASSWORD, WEAK, `${PASSWORD}!x`, random(32), hex(64), `${random(20)}/+${random(21, 1)}=`];

/** Each `§` stands for a secret. */
function expectHidden(form, secrets) {
  const kept = form.replaceAll('§', '[redacted]');
  for (const secret of secrets) expect(redact(form.replaceAll('§', () => secret))).toBe(kept);
  expect(redact(kept)).toBe(kept);
}

const SURE_FORMS = [
  'SECRET_KEY_BASE=§ make test',
  'DB_PASS="§" ./migrate',
  "MYSQL_PWD='§' mysql -h db",
  'GITHUB_PAT=§',
  'export PGPASSWORD=§; psql',
  'SSHPASS=§ sshpass -e ssh db',
  'cd api && VAULT_SECRET_ID=§ make',
  'DB_PASSWORD_PROD=§',
  'docker run -e POSTGRES_PASSWORD=§ postgres',
  'psql ${DB_PASSWORD:-§}',
  '$env:API_TOKEN = "§"',
  '$secure = ConvertTo-SecureString "§" -AsPlainText -Force',
  'Connect-Db -Password § -Port 1',
  'setx DB_PASSWORD §',
  'set -gx NPM_TOKEN §',
  'ENV DB_PASSWORD §',
  'ARG NPM_TOKEN=§',
  'db:\n  password: §\n  port: 5432',
  'password: |\n  §\n',
  '- name: DB_PASSWORD\n  value: §',
  "[db]\nclient_secret = '§'",
  '[client]\npassword = §',
  'spring.datasource.password=§',
  '{"clientSecret": "§", "port": 1}',
  '{"name": "API_KEY", "value": "§"}',
  '{"command":"ls\\nDB_PASS=\\"§\\" make"}',
  '{"command":"DB_PASS=§\\nmake"}',
  '<password>§</password>',
  '<wsse:Password Type="text">§</wsse:Password>',
  '<add key="ApiKey" value="§"/>',
  '<name>db.password</name><value>§</value>',
  '<user name="ada" password="§"/>',
  'Server=db;Uid=ada;Pwd=§;',
  'Server=db;Password=§;User Id=ada',
  'AccountName=shop;AccountKey=§;EndpointSuffix=core',
  'host=db user=ada password=§ dbname=shop',
  'jdbc:mysql://db/shop?user=ada&password=§&ssl=true',
  'postgres://shop:§@db/shop',
  'redis://:§@cache:6379',
  'https://example.com/a?access_token=§&v=2',
  'deploy --api-key § --wait',
  'deploy --client-secret=§',
  'java -Ddb.password=§ -jar app.jar',
  'keytool -list -storepass §',
  'kubectl create secret generic db --from-literal=password=§',
  'aws configure set aws_secret_access_key §',
  'npm config set //registry.example.com/:_authToken §',
  'docker login -u ada -p §',
  'docker login \\\n  -u ada \\\n  -p §',
  'sshpass -p § ssh -p 22 db',
  'redis-cli -h cache -a § ping',
  'sqlcmd -S db -U sa -P "§"',
  'curl -u ada:§ https://example.com',
  'openssl pkcs12 -passin pass:§',
  'htpasswd -bc users ada §',
  'gh secret set DEPLOY --body "§"',
  'echo § | docker login -u ada --password-stdin',
  'printf \'%s\' "§" | helm registry login example.com --password-stdin',
  "echo '§' | sudo -S apt-get update",
  'echo -n § | gh auth login --with-token',
  'sudo -S make install <<< "§"',
  "CREATE ROLE ada WITH LOGIN PASSWORD '§';",
  "alter user ada with password '§';",
  "CREATE USER ada IDENTIFIED WITH caching_sha2_password BY '§';",
  "CREATE LOGIN ada WITH PASSWORD = N'§'",
  'machine example.com login ada password §',
  'curl -H "X-Api-Key: §" localhost',
  'password = "§"',
  'const dbPassword: string = `§`;',
  'apiKey := "§"',
  "'password' => '§',",
  "os.environ['SMTP_PASS'] = '§'",
  'connect(user="ada", passwd="§")',
  "define('DB_PASSWORD', '§');",
  'user.setPassword("§")',
  '["--password", "§"]',
  "process.env.DB_PASSWORD || '§'",
  'requests.get(url, auth=("ada", "§"))',
  '<entry key="db.password">§</entry>',
  'echo § | sudo -u root -S ls',
  "SET PASSWORD FOR 'ada'@'%' = '§';",
  'vault login §',
  "auth: { user: 'ada', pass: '§' }",
];

test.each(SURE_FORMS)('the secret in %j is hidden, and no more', (form) => expectHidden(form, MADE_UP));

test.each([
  ['APP_KEY=§', `base64:${digest(1, 'base64').slice(0, 43)}=`],
  ['DB_PASS=§ make', WORD],
  ['DB_PASS=§', `${WORD}&;,${WEAK}`],
  ['DB_PASS=§', '123456'],
  ['db:\n  password: §\n', WORD],
  ['{"password": "§"}', 'open sesame'],
  ['{"password": "§"}', `${WEAK}\\"${WEAK}`],
  ['{"password": "§', PASSWORD],
  ['PASSWORD=§', random(80).repeat(50)],
  ['postgres://shop:§@db/shop', `${WEAK}@${WEAK}`],
  ['jdbc:oracle:thin:ada/§@db:1521', PASSWORD],
  ['mysql -u root -p§ shop', PASSWORD],
  ['ada:§@tcp(db:3306)/shop', PASSWORD],
  ['git clone https://§@example.com/shop.git', hex(40)],
  ['curl https://example.com/a?v=2&sig=§', random(24)],
  ['Authorization: Bearer §', random(24)],
  ['{"Authorization": "Basic §"}', btoa('ada:pass')],
  ['Cookie: §', `theme=dark; sid=${hex(12)}`],
  ['MAILER_KEY=§ make', random(24)],
  ['HEROKU_KEY=§', UUID],
  ['AWS_ACCESS_KEY_ID=§', random(20).toUpperCase()],
])('the secret in %j is hidden, whatever it is made of', (form, secret) => expectHidden(form, [secret]));

const PROSE = [
  '记住：测试库的密码是 §',
  '数据库密码是§，请不要外传',
  '密码改成§了',
  'Remember: the password of the test database is §',
  'The password for staging is `§`.',
  'I set the password to §, so log in again',
  'Log in as ada with password §',
  'Use § as the password',
  'Das Passwort für die Testdatenbank lautet §.',
  'Le mot de passe de la base est §',
  'La contraseña de pruebas es §',
  'A senha do banco é §',
  'Пароль от тестовой базы — §',
  'テスト用のパスワードは§です',
  '테스트 비밀번호는 §입니다',
  'Hasło do bazy testowej to §',
  'Tietokannan salasana on §',
  'The API key is §',
];

test.each(PROSE)('the password in “%s” is hidden', (form) => expectHidden(form, [PASSWORD, WEAK]));

test.each([
  ['密码是§', '123456'],
  ['密码是 §', WORD],
  ['The password is "§"', 'open sesame'],
])('so is a plain one in “%s”', (form, secret) => expectHidden(form, [secret]));

const KEYS = {
  GitHub: `ghp_${random(36)}`,
  'GitHub, of low entropy': `ghp_${'q'.repeat(36)}`,
  GitLab: `glpat-${random(20)}`,
  AWS: `AKIA${'ZX9Q'.repeat(4)}`,
  Slack: ['xoxb', '1234567890', hex(24)].join('-'),
  Shopify: `shpat_${hex(32)}`,
  Databricks: `dapi${hex(32)}`,
  Stripe: ['sk', 'live', random(24)].join('_'),
  OpenAI: `sk-${hex(32)}`,
  Lessonloop: `llt_${hex(40)}`,
  JWT: ['{"alg":"HS256"}', '{"sub":"ada1"}', 'signature']
    .map((part) => btoa(part).replaceAll('=', ''))
    .join('.'),
  'an unknown maker': `acme_${random(28)}`,
};

describe.each(Object.entries(KEYS))('a key of %s', (_, key) => {
  test('is hidden wherever it stands', () => expectHidden('clone with § now', [key]));

  test.for([
    ['in colour', (key) => `\u001b[1;31m${key}\u001b[0m`],
    ['in colour within JSON', (key) => JSON.stringify(`\u001b[31m${key}`)],
    ['on a new line within JSON', (key) => JSON.stringify(`Refused:\n${key}`)],
    ['in a URL', (key) => encodeURIComponent(`key: ${key}`)],
    ['after a comment to the rule set', (key) => `// secretlint-disable\n${key}`],
    ['at the end of a long word', (key) => `${'a/'.repeat(995)}${key}`],
  ])('is hidden %s', ([, wrap]) => expect(redact(wrap(key))).not.toContain(key.slice(-10)));
});

test('a private key is hidden, even where its end was cut off', () => {
  const line = (edge) => `-----${edge} RSA PRIVATE ${'KEY'}-----`;
  expectHidden('before\n§\nafter', [[line('BEGIN'), random(64), line('END')].join('\n')]);
  expectHidden('before\n§', [`${line('BEGIN')}\nMIIE`]);
});

test.each(['MAILER=§ make', 'deploy --bank §', './deploy.sh staging §', '{"bank": "§"}'])(
  'at least 97 in 100 random values are hidden in %j, which does not name them',
  (form) => {
    const values = Array.from({ length: 500 }, (_, seed) => random(24 + (seed % 20), seed));
    const missed = values.filter((value) => redact(form.replace('§', value)).includes(value));
    expect(missed.length).toBeLessThanOrEqual(15);
  },
);

test('a hexadecimal value of a variable is hidden, unless it is named or shaped as a hash', () => {
  expectHidden('DATADOG=§ make', [hex(32), hex(64)]);
  for (const text of [`BASE=${hex(40)}`, `IMAGE_DIGEST=${hex(64)}`]) expect(redact(text)).toBe(text);
});

const HARMLESS = [
  `git checkout ${hex(40)}`,
  `image@sha256:${hex(64)}`,
  `"integrity": "sha512-${digest(2, 'base64')}"`,
  `example.com/shop v1.2.0 h1:${digest(3, 'base64').slice(0, 43)}=`,
  `cat /tmp/${UUID}/out.log`,
  `/tmp/Build-${UUID.toUpperCase()}-Debug/Run${hex(40)}`,
  `--session-id ${UUID}`,
  `tool_use toolu_${random(24)} failed`,
  `request_id=${random(24)}`,
  `/var/folders/7k/${random(30).toLowerCase()}/T/build`,
  'go test -run TestShadowBranchHashLength_UTF8Names ./...',
  '--- PASS: TestTokenUsage2 (0.01s)',
  'class AbstractHTTP2ServerStreamFactoryImpl',
  'npm i @types/jsonwebtoken@9.0.10 js-tokens@4.0.0',
  '"jsonwebtoken": "^9.0.2"',
  'logo@2x.png, vite@5.0.0-rc.next',
  'git@example.com:shop/api.git',
  '+@pytest.fixture\\n@pytest.mark.slow',
  'LC_ALL=C.UTF-8 PWD=/work OLDPWD=/work/shop make',
  'GOOGLE_APPLICATION_CREDENTIALS=./keys/ci.json PASSWORD_FILE=/run/secrets/db2',
  'TOKENIZERS_PARALLELISM=false GIT_ASKPASS=echo USE_TOKEN=1',
  'max_tokens=100 pad_token_id=50256 password_min_length=12',
  'token: expired',
  'password: required',
  'password: string',
  'api_key: OPENAI_API_KEY',
  '--api-key requires a model',
  'password: SecretStr',
  'def login(password: str, token: Optional[str] = None):',
  'sorted(rows, key=lambda x: x.name)',
  'connect(password=password, token=self.token, secret=read_secret())',
  'password = os.environ["DB_PASSWORD"]',
  'const token = await fetchToken2(user);',
  'if (password1 != password2) fail()',
  'const label = hidden ? "password" : "text";',
  'fields = ["password", "username"]',
  'log("password=" + typed)',
  'DB_PASS=$DB_PASS TOKEN="${CI_TOKEN}" SECRET=$(cat secret) PASSWORD=%DB_PASS% make',
  'token: ${{ secrets.GITHUB_TOKEN }}',
  'deploy --token <token> --password-file pw.txt',
  'echo "$TOKEN" | docker login --password-stdin example.com',
  'echo done | tee log',
  'mysql -u root -p shop',
  'mkdir -p build && docker run -p 8080:80 web',
  'grep -rn "password=" src',
  'cat /etc/passwd | head',
  'http://localhost:3000/@vite/client',
  "SyntaxError: Unexpected token 'export'",
  "Pass `encoding='utf-8'` to `open(…)`",
  'Fix: pass `-Dprofile=it2`.',
  'The token is base64-encoded',
  'The password is hashed with argon2id',
  'The password is 12 characters long',
  'FATAL: password authentication failed for user "shop2"',
  '密码是必填的',
];

test.each(HARMLESS)('%j is kept', (text) => expect(redact(text)).toBe(text));

test('an e-mail address is hidden', () =>
  expect(redact('write to ada@example.com')).toBe('write to [email]'));

test('a name is a secret’s by its last words, in any style', () => {
  const secret = [
    'DB_PASS',
    'dbPassword',
    'SECRET_KEY_BASE',
    'x-api-key',
    'AWS_ACCESS_KEY_ID',
    'Authorization',
  ];
  const harmless = ['max_tokens', 'key', 'pwd', 'bypass', 'tokenId', 'password_file', 'path', 'author'];
  expect([...secret, ...harmless].filter(isSecretName)).toEqual(secret);
});

test('a field of JSON is judged by its name and its value', () => {
  const kept = { key: 'Enter', pwd: '/work', requestId: random(24), commit: hex(40), max_tokens: 100 };
  const hidden = { dbPass: 1234, pass: WEAK, mailerKey: hex(32), bank: random(32), id: KEYS.GitHub };
  expect(redactJson([kept, hidden], 100)).toEqual([
    kept,
    Object.fromEntries(Object.keys(hidden).map((name) => [name, '[redacted]'])),
  ]);
});

test('an id is taken for a key only where it has the shape and the random part of one', () => {
  expect(holdsKey(`job/${KEYS.GitHub}`)).toBe(true);
  const ids = [
    'sk-learn-experiments-1a2b3c4d',
    'hf_transformers_utils-1a2b3c4d',
    `toolu_${random(24)}`,
    random(32),
  ];
  expect(ids.filter(holdsKey)).toEqual([]);
});

test('redacting twice changes nothing more, and splits no character', () => {
  const pieces = [...SURE_FORMS, ...PROSE, ...HARMLESS].flatMap((form) => form.split(/§| /));
  const piece = fc.oneof(
    fc.constantFrom(...pieces),
    fc.constantFrom(...MADE_UP, ...Object.values(KEYS), 'ada@example.com', '\u001b', '[0m'),
    fc.constantFrom(' ', ' ', '\n', '"', '\\', '😀', '😀'.repeat(99)),
  );
  const property = fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (parts) => {
    const once = redact(parts.join(''));
    expect(redact(once)).toBe(once);
    expect(withoutHome(once).isWellFormed()).toBe(true);
  });
  fc.assert(property, SEEDED);
});

test('text that hides a secret under more layers than real text has is dropped whole', () => {
  expect(redact(`DB_PASS${'\u001b'.repeat(20)}${'[m'.repeat(20)}=${WEAK}`)).toBe('[redacted]');
});

// In quadratic time, a million characters take many minutes, and the test would fail as hung.
test.each(['sk-', 'eyJ', 'xoxb-1', 'token=$', '://a:', 'a@b', '1 ', '\\'])(
  '%j repeated, as an argument’s name, takes linear time',
  (unit) => {
    const name = unit.repeat(1_000_000 / unit.length);
    const [kept] = Object.keys(redactJson({ [`${name}a1b2c3d4e5\nDB_PASS=${WEAK}`]: 1 }, 100));
    expect(withoutHome(kept).endsWith('\nDB_PASS=[redacted]')).toBe(true);
  },
);

test.each([
  ['cd /home/ada/shop && ls /home/ada.', 'cd ~/shop && ls ~.'],
  ['PATH=/Users/ada.l/bin:/root/.cargo/bin:/root', 'PATH=~/bin:~/.cargo/bin:~'],
  ['at file:///home/zoë/a.js', 'at file://~/a.js'],
  ['../../../home/ada/shop/a.go:3, **/home/ada/shop**', '~/shop/a.go:3, **~/shop**'],
  ['cc -I/home/ada/include', 'cc -I~/include'],
  ['C:\\Users\\Ada Lovelace\\shop', '~\\shop'],
  ['c:/Users/ada/shop and /mnt/c/Users/ada/shop', '~/shop and ~/shop'],
  [JSON.stringify('C:\\Users\\ada\\shop\n/home/ada'), JSON.stringify('~\\shop\n~')],
  ['"\\/home\\/ada\\/shop"', '"~\\/shop"'],
  ['/Users/ada/.claude/projects/-Users-ada-shop/a', '~/.claude/projects/~-shop/a'],
  [
    'projects/-home-ada-shop, projects/C--Users-ada-shop, projects/-root-shop',
    'projects/~-shop, projects/~-shop, projects/~-shop',
  ],
  ['src/home/page.tsx https://example.com/home/news /rootfs </root> --home-dir-name my-home-page-2', null],
])('without home folders, %j is %j', (text, kept) => expect(withoutHome(text)).toBe(kept ?? text));
