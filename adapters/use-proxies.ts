import { exemptions, LOOPBACK, NAMING_A_PROXY, variable } from './proxy.js';

/**
 * Makes every `fetch` of this process follow `proxyFor`, and adds loopback to `no_proxy` for the libraries and
 * programs that read it themselves, such as gRPC and git.
 */
export async function useProxies(): Promise<void> {
  const { env } = process;
  if (!NAMING_A_PROXY.some((name) => variable(env, name))) return;
  const exempt = exemptions(env);
  env.no_proxy = env.NO_PROXY = exempt.includes('*') ? '*' : [...new Set([...exempt, ...LOOPBACK])].join(',');

  // Node's own `fetch` takes no dispatcher from this library on every version.
  globalThis.fetch = (await import('./proxy-fetch.js')).proxyFetch;
}
