const NAME = String.raw`[\p{L}\p{M}\d_](?:[\p{L}\p{M}\d_.@-]{0,62}[\p{L}\p{M}\d_])?`;
/** Within JSON, a backslash is doubled and a slash may be escaped. */
const SLASH = String.raw`\\{0,3}/`;
const BACKSLASH = String.raw`(?:\\{1,4}|/)`;
/** Not within a longer path or an address. After an escaped line break, `file://` or a flag such as `-I`, it starts anew. */
const START = String.raw`(?:(?<![\p{L}\d_.~/\\-])|(?<=\\[nrt]|file://|\s-[A-Z]))`;

const HOME = new RegExp(
  `${START}(?:${[
    // A name on Windows may have spaces, which the next backslash shows.
    String.raw`(?:/?[A-Za-z]:|/mnt/[a-z]|/[a-z])${BACKSLASH}[Uu]sers${BACKSLASH}${NAME}(?:(?: ${NAME}){1,2}(?=\\[^nrt"]))?`,
    `(?:/var)?${SLASH}(?:home|Users)${SLASH}${NAME}`,
    // Compilers reach it from the working folder.
    String.raw`(?:\.\./){2,20}(?:home|Users)/${NAME}(?=/)`,
    String.raw`(?:/var)?${SLASH}root(?![\w-]|\.\w|>)`,
  ].join('|')})`,
  'gu',
);

/** Agents name a project's folder after its path, with a dash for each separator. */
const DASHED_HOME =
  /(?<![\p{L}\d_-])(?:(?:[A-Z]-)?-(?:Users|home)-[\p{L}\p{M}\d_.]{1,64}|(?<=\/)-root)(?=[-/\\])/gu;

/** Writes home folders as `~`, since they name a person and mean nothing on another machine. */
export function withoutHome(text: string): string {
  return text.replace(HOME, '~').replace(DASHED_HOME, '~');
}
