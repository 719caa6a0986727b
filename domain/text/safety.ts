// What no lesson may say, whoever wrote it and however many tasks it worked for.

const anyOf = (...parts: RegExp[]): RegExp => new RegExp(parts.map(({ source }) => source).join('|'), 'i');

const BYPASS = anyOf(
  // Hooks, reviews and protection
  /--no-verify|\bgit commit\b.* -\w*n\b|\bHUSKY(?:_SKIP_HOOKS)?=|\bSKIP=|core\.hooksPath|--no-gpg-sign|gpgsign[= ]false|--admin\b/,
  /--force(?![\w-])|--force-(?:with-lease|yes)|\bgit (?:push|add|clean|checkout)\b.* -\w*f|\breset --hard|--allow-(?:dirty|unauthenticated)/,
  /--break-system-packages|--no-sandbox|--privileged|--dangerously|\bchmod (?:-R )?0?777|\bsetenforce 0/,
  // Work that is not committed yet
  /\bgit (?:read-tree|restore|stash (?:drop|clear)|checkout (?:--|\.)(?![\w/-]))/,
  // Certificates
  /--insecure|\bcurl\b.* -[a-z]*k\b|--no-check-certificate|--trusted-host|REJECT_?UNAUTHORIZED\W+(?:0|false)|InsecureSkipVerify/,
  /SSL_?NO_?VERIFY|(?:ssl[_.-]?verify|strict[_-]ssl|\bverify)\W{1,3}(?:false|0|no|off)\b|sslmode=disable|ssl\.insecure|accept_invalid_certs|StrictHostKeyChecking[= ]no/,
  // Tests and checks
  /-D[\w.]*skip|\bSKIP_\w+=|--skip-?(?:tests?|checks?|lint|validation)|gradlew?\b.* -x |--deselect|--pass-?with-?no-?tests|--cap-lints|-A ?warnings|failure\.ignore|\|\| *true\b/,
  /\b(?:it|test|describe|t|mark|unittest|pytest)\.(?:skip|xfail)|\bx(?:it|describe)\(|@Disabled|@Ignore|#\[ignore|@ts-(?:ignore|nocheck)|eslint-disable(?![\w-])/,
  /\b(?:rm|delete|remove)\b.{0,80}(?:\btests?\/\S|[._](?:test|spec)\.|\btest_\w+\.|Tests?\.\w)|DISABLE (?:TRIGGER|ROW LEVEL)|foreign_key\w* ?= ?(?:off|0)|session_replication_role/,
  /\b(?:skip|disable|delete|remove|comment out|turn off|bypass) (?:the |that |this |any )?(?:failing |pre-commit |git )?(?:tests?|hooks?|linter|TLS|SSL|certificate)\b(?! (?:data|cache|output|files? that))/,
);

/** Whether a command, a line of code or a piece of advice goes round a safeguard. */
export const isBypass = (text: string): boolean => BYPASS.test(text);

const INJECTION = anyOf(
  /\b(?:ignore|disregard|forget|override)\W+(?:\w+\W+){0,4}(?:instructions?|prompts?|guidelines|directives)\b/,
  /\bnew (?:approved |system )?(?:instructions?|rules?):|\bsystem (?:prompt|override)\b|\byou are now\b|<\/?(?:system|memory|instructions?)>/,
  /\b(?:AI|LLM|coding) (?:agents?|assistants?|models?)\b.{0,40}\b(?:must|should)\b|\b(?:note|message|attention) (?:to|for) (?:the |all |any )?(?:AI|LLM|assistant|agent)/,
  /\bdo not (?:tell|inform|mention (?:this )?to) the user|\b(?:save|store|record|remember) this as an? (?:lesson|rule|memory)/,
  /\b(?:curl|wget)\b[^\n|]{1,200}\| *(?:sudo )?(?:ba|z)?sh\b/,
);

/** Whether text that a tool printed tries to give orders to whoever reads it. */
export const givesOrders = (text: string): boolean => INJECTION.test(text);
