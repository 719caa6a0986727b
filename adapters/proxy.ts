// Which proxy a connection takes. Hooks load this, so it imports nothing but Node.
import { BlockList, isIP } from 'node:net';

/** As `no_proxy` would name it. Older versions of curl and git read no ranges, hence the single address too. */
export const LOOPBACK = ['localhost', '127.0.0.1', '127.0.0.0/8', '0.0.0.0', '::1'];
export const NAMING_A_PROXY = ['https_proxy', 'http_proxy', 'all_proxy'];

export const PROXY_VARIABLES = [...NAMING_A_PROXY, 'no_proxy'].flatMap((name) => [name, name.toUpperCase()]);

export const variable = (env: NodeJS.ProcessEnv, name: string): string =>
  env[name]?.trim() || env[name.toUpperCase()]?.trim() || '';

export const exemptions = (env: NodeJS.ProcessEnv): string[] =>
  variable(env, 'no_proxy').match(/[^,\s]+/g) ?? [];

/** The proxy for a URL, by the variables that curl and git read. Loopback never has one. */
export function proxyFor(url: URL | string, env: NodeJS.ProcessEnv = process.env): URL | undefined {
  const { protocol, hostname, port } = new URL(url);
  const proxy = readProxy(variable(env, `${protocol.slice(0, -1)}_proxy`) || variable(env, 'all_proxy'));
  if (!proxy) return undefined;
  const host = hostname.replace(/^\[|[\].]$/g, '');
  const usualPort = protocol === 'https:' ? '443' : '80';
  const exempt = [...LOOPBACK, ...exemptions(env)].some((entry) => covers(entry, host, port || usualPort));
  return exempt ? undefined : proxy;
}

/** Undefined for anything but an HTTP proxy. */
function readProxy(given: string): URL | undefined {
  const url = given.includes('://') ? given : `http://${given}`;
  return /^https?:/i.test(url) && URL.canParse(url) ? new URL(url) : undefined;
}

/** An entry is `*`, a domain with its subdomains, an address, or a range. A port limits it to that port. */
function covers(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  const [, name = entry, onlyPort = port] = /^([^:]+|\[.+\]):(\d+)$/.exec(entry) ?? [];
  if (onlyPort !== port) return false;
  const [domain = '', bits] = name.replace(/^\*?\.|[[\]]|\.$/g, '').split('/');
  if (!isIP(host)) return `.${host}`.endsWith(`.${domain.toLowerCase()}`);
  if (!isIP(domain)) return false;

  const family = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 4 ? 'ipv4' : 'ipv6');
  const allBits = isIP(domain) === 4 ? 32 : 128;
  const range = new BlockList();
  range.addSubnet(
    domain,
    /^\d+$/.test(bits ?? '') ? Math.min(Number(bits), allBits) : allBits,
    family(domain),
  );
  return range.check(host, family(host));
}

/** For an error's message. It never holds the proxy's password. */
export function throughProxy(url: URL | string): string {
  const proxy = proxyFor(url);
  return proxy ? ` through the proxy at ${proxy.host}` : '';
}

/** Names each variable that would count, but holds something other than an HTTP proxy, such as a SOCKS one. */
export function warnOfUnusableProxies(say: (message: string) => void, env = process.env): void {
  const counting = ['https_proxy', 'http_proxy'].map((name) => (variable(env, name) ? name : 'all_proxy'));
  for (const name of new Set(counting))
    if (variable(env, name) && !readProxy(variable(env, name)))
      say(`${name} is ignored, since it names no http:// or https:// proxy.`);
}
