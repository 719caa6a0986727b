export const PURPOSES = ['build', 'test', 'lint'] as const;
export type Purpose = (typeof PURPOSES)[number];

// A script that watches never ends, and one that fixes, updates or publishes does more than it is asked to.
const VARIANT = '(?:[:_-](?!watch|dev|debug|ui|fix|write|update|deploy|publish|release|push)[a-z\\d]{1,15})?';
const WORDS: Record<Purpose, string> = {
  build: `(?:build|compile)${VARIANT}`,
  test: `(?:tests?|e2e)${VARIANT}`,
  lint: `(?:(?:lint|type-?check|check|vet)${VARIANT}|(?:format|fmt)[:_-]check)`,
};

/** The names of scripts and targets that serve each purpose. */
export const PURPOSE_WORDS: Record<Purpose, RegExp> = {
  build: new RegExp(`^${WORDS.build}$`),
  test: new RegExp(`^${WORDS.test}$`),
  lint: new RegExp(`^${WORDS.lint}$`),
};

const USUAL_COMMANDS = [
  new RegExp(`^(?:(?:npm|pnpm|yarn|bun)(?: run)?|make|just) (?:${Object.values(WORDS).join('|')})$`),
  /^(?:(?:uv|poetry|pdm) run )?(?:pytest|tox|nox|flake8|pyright|(?:ruff check|black --check|mypy) \.|python manage\.py test)$/,
  /^(?:uv|poetry|pdm|python -m) build$/,
  /^(?:go (?:build|test|vet) \.\/\.\.\.|golangci-lint run)$/,
  /^cargo (?:build|test|clippy)(?: --workspace)?$/,
  /^(?:mvn|gradle|(?:\.\/|(?:\.\.\/)+)(?:mvnw|gradlew)) (?:package|build|test|(?:[a-z]{3,10}:)?check)$/,
];

/** Whether a scan could have found this command. */
export const isUsualCommand = (command: string): boolean =>
  USUAL_COMMANDS.some((usual) => usual.test(command));
