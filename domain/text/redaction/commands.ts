import { endOf, matchesOf, type Span } from './spans.js';
import { secretAt, type Value } from './values.js';

/** The rest of one command, up to a bound. A backslash continues its line. */
const ARGUMENTS = String.raw`(?:[^\n|;&]|\\\r?\n|&(?=\w)){0,300}?`;

/** Programs, and what stands before a password among their arguments. */
const PASSWORD_ARGUMENTS: [programs: string, lead: string][] = [
  ['curl|https?(?= )', String.raw` (?:-[uUa] ?|--(?:proxy-)?user[ =]|--auth[ =])["']?[^\s:]{0,100}:(?!//)`],
  ['mysql|mysqldump|mysqladmin|mariadb|7z', ' -p'],
  [
    '(?:docker|podman|buildah|skopeo|oras|registry|az|oc|cf) login|mongo(?:sh|dump|restore|import|export)|twine',
    ' -p ',
  ],
  ['sshpass', '(?<=sshpass) -p ?'],
  ['redis-cli|valkey-cli', ' (?:-a|--pass|AUTH|auth) '],
  ['sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub', ' -P '],
  ['ldap(?:search|add|modify|delete|whoami)|add-generic-password', ' -w '],
  ['ssh-keygen', ' -N '],
  ['openssl', ' (?:-k |pass:)'],
  ['smbclient', String.raw` -U ?["']?[^\s%]{1,100}%`],
  ['sqlplus', String.raw` \w{1,100}/(?=[^\s@]{1,100}@)`],
  ['htpasswd', String.raw` -\w{0,5}b\w{0,5} (?:[^\s|]{1,100} ){1,2}(?=[^\s|>])`],
  ['nuget push', ' -k '],
  ['vault login|snyk auth', String.raw`(?<=login|auth) (?=[^\s=]{8,200}(?:\s|$))`],
  ['rabbitmqctl', String.raw` (?:add_user|change_password) \S{1,100} `],
  ['gh secret set', ' (?:-b|--body) '],
  ['ConvertTo-SecureString', `(?<=String) (?:-String )?(?=["'])`],
];

/** Commands that read a secret from their input. */
const READS_SECRET = String.raw`(?:--[a-z-]{0,20}(?:password|token|key|secret)-stdin|--with-(?:token|api-key)|--passphrase-fd|\bsudo(?: -[ug] \S{1,40}| -\w{1,5}){0,3} -[a-z]{0,3}S|\bsudo --stdin|\b(?:ch)?(?<!/)passwd|\bkinit|\bsecrets? (?:create|set|put))\b`;

/** Each of these ends where a secret starts. */
const LEADS = [
  ...PASSWORD_ARGUMENTS.map(
    ([programs, lead]) => String.raw`(?:\b|(?<=\\n))(?:${programs})\b${ARGUMENTS}${lead}`,
  ),
  String.raw`(?:echo(?: -[ne]{1,2})?|\byes|printf(?: ["']?%s(?:\\{1,2}n)?["']?)?) (?=[^\n|]{1,300}\|${ARGUMENTS}${READS_SECRET})`,
  String.raw`${READS_SECRET}${ARGUMENTS}<<(?:< ?|-? ?["']?\w{1,20}["']?\n)`,
  // SQL
  String.raw`\b(?:PASSWORD(?: |\()|(?:with|WITH|encrypted|login) password )(?=E?\\?['"])`,
  String.raw`\b(?:IDENTIFIED|identified)(?: (?:WITH|with) \w{1,40})? (?:BY |by (?=\\?['"]))(?!PASSWORD|RANDOM)`,
  String.raw`\b(?:PASSWORD FOR \S{1,100} =|(?:user|role) \w{1,100} password) (?=\\?')`,
  // A user and a password, as arguments of a call
  String.raw`(?:\bauth ?= ?|BasicAuth|\.login|[Cc]redentials?|getConnection)\((?:[^,()\n]{1,200}, ?){1,2}(?=["'][^"'\n]{1,200}["']\))`,
  // .netrc and redis.conf
  String.raw`\bmachine \S{1,100}\s{1,9}login \S{1,100}\s{1,9}password |\brequirepass `,
].map((source) => new RegExp(source, 'g'));

/** Most texts have none of the words that start a lead, so their leads need not be tried. */
const PROGRAMS = PASSWORD_ARGUMENTS.map(([programs]) => programs).join('|');
const LEAD_HINTS = [
  new RegExp(String.raw`(?:\b|\\n)(?:${PROGRAMS})\b`),
  /passw|passphrase|requirepass|-stdin|--with-|identified|sudo |kinit|secrets? [csp]|(?:auth|login|credentials?|getConnection) ?=? ?\(/i,
];

const isArgument = ({ text, quoted }: Value): boolean => quoted || !/^[-|<>]/.test(text);

/** The passwords that commands and SQL take without naming them. */
export function argumentSecrets(text: string): Span[] {
  if (!LEAD_HINTS.some((hint) => hint.test(text))) return [];
  return LEADS.flatMap((lead) => {
    const spans: Span[] = [];
    for (const match of matchesOf(lead, text)) {
      if (match.index < (spans.at(-1)?.[1] ?? 0)) continue;
      const span = secretAt(text, endOf(match), isArgument);
      if (span) spans.push(span);
    }
    return spans;
  });
}
