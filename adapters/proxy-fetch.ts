import { Agent, fetch, Pool, ProxyAgent } from 'undici';
import { proxyFor } from './proxy.js';

/** Connects through the proxy that a host has, or else directly. */
export const dispatcher = new Agent({
  factory(origin, options) {
    const proxy = proxyFor(origin);
    // Many proxies open tunnels to port 443 alone, so plain HTTP is forwarded.
    return proxy ? new ProxyAgent({ uri: proxy.href, proxyTunnel: false }) : new Pool(origin, options);
  },
});

export const proxyFetch: typeof globalThis.fetch = (url, init) => fetch(url, { ...init, dispatcher });
