/** Node's modules are asked for at run time, so that a browser's bundler meets none. */
function node() {
  if (typeof process === 'undefined' || !process.getBuiltinModule) return undefined;
  return {
    fs: process.getBuiltinModule('node:fs'),
    os: process.getBuiltinModule('node:os'),
    path: process.getBuiltinModule('node:path'),
    crypto: process.getBuiltinModule('node:crypto'),
  };
}

const setting = (name: string): string | undefined => (node() && process.env[name]?.trim()) || undefined;

function inHome(home: string | undefined, ...parts: string[]): string | undefined {
  const modules = node();
  const folder = home ?? setting('LESSONLOOP_HOME') ?? '~/.lessonloop';
  return modules?.path.join(folder.replace(/^~(?=$|[\\/])/, modules.os.homedir()), ...parts);
}

function read(path: string | undefined): string | undefined {
  try {
    return path && node()?.fs.readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}

function serverFile(home: string | undefined): { url?: string; agentToken?: string } {
  try {
    return { ...JSON.parse(read(inHome(home, 'server.json'))?.trim() ?? '') };
  } catch {
    return {};
  }
}

export interface Whereabouts {
  url?: string;
  token?: string;
  /** Where `server.json` lies and the last good rules are kept. By default, `LESSONLOOP_HOME`. */
  home?: string;
}

const origin = (url: string): string => new URL(url).origin.replace('//localhost', '//127.0.0.1');

/** What was given, else the environment's, else the home folder's, whose token goes to its own server only. */
export function findServer(given: Whereabouts): { url: string; token: string } {
  const local = serverFile(given.home);
  const url = given.url ?? setting('LESSONLOOP_URL') ?? local.url;
  if (!url) throw new Error('No Lessonloop server is known. Run `lessonloop up`, or set LESSONLOOP_URL.');
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) throw new Error(`${url} is not an http or https URL.`);
  const own = local.url && origin(local.url) === origin(url) ? local.agentToken : undefined;
  const token = given.token ?? setting('LESSONLOOP_TOKEN') ?? own;
  if (!token) throw new Error(`${url} needs a token. Give one, or set LESSONLOOP_TOKEN.`);
  return { url, token };
}

/** The rules that were last fetched, kept in the home folder too, so that a new process has them in an outage. */
export class LastRules {
  readonly #known = new Map<string, string>();
  readonly #home: string | undefined;
  readonly #token: string;

  constructor(home: string | undefined, token: string) {
    this.#home = home;
    this.#token = token;
  }

  get(name: string): string | undefined {
    return this.#known.get(name) ?? read(this.#path(name));
  }

  set(name: string, text: string): void {
    if (this.#known.get(name) === text) return;
    this.#known.set(name, text);
    const [modules, path] = [node(), this.#path(name)];
    if (!modules || !path) return;
    const draft = `${path}.${modules.crypto.randomUUID()}`;
    try {
      modules.fs.mkdirSync(modules.path.dirname(path), { recursive: true, mode: 0o700 });
      modules.fs.writeFileSync(draft, text, { mode: 0o600 });
      modules.fs.renameSync(draft, path);
    } catch {
      // On a read-only disk they last as long as the process.
    }
  }

  /** Named by the token too, so that no organisation meets another's rules. */
  #path(name: string): string | undefined {
    const hash = node()?.crypto.createHash('sha256').update(`${this.#token} ${name}`).digest('hex');
    return inHome(this.#home, 'last-rules', String(hash));
  }
}
