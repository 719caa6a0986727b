import { type ConnectionOptions, isGrpcServiceError } from '@temporalio/client';
import type { ClientConnectConfig } from '@temporalio/envconfig';
import type { NativeConnectionOptions } from '@temporalio/worker';
import { proxyFor } from '../proxy.js';

export const GRPC = { invalidArgument: 3, notFound: 5, permissionDenied: 7, unimplemented: 12 };

export type Endpoint = ClientConnectConfig['connectionOptions'];

/** The gRPC status behind an error of Temporal's client, or -1. */
export function grpcCode(error: unknown): number {
  if (isGrpcServiceError(error)) return error.code;
  return error instanceof Error ? grpcCode(error.cause) : -1;
}

/** A deadline that passed, exhausted resources, an internal error, or no service: as when Temporal's disk is full. */
export const isTemporalOutage = (error: unknown): boolean => [4, 8, 13, 14].includes(grpcCode(error));

interface Tunnel {
  /** The proxy's host and port. */
  via: string;
  basicAuth?: { username: string; password: string };
}

/** A cluster with TLS, such as Temporal Cloud, is reached as any HTTPS host is. One without is on the local network. */
function tunnelTo({ address = 'localhost', tls, apiKey }: Endpoint): Tunnel | undefined {
  const url = `https://${address}`;
  const proxy = (tls ?? apiKey) && URL.canParse(url) ? proxyFor(url) : undefined;
  if (proxy?.protocol !== 'http:') return undefined; // Neither of the SDK's connections speaks TLS to a proxy.
  const [username, password] = [decodeURIComponent(proxy.username), decodeURIComponent(proxy.password)];
  return {
    via: `${proxy.hostname}:${proxy.port || 80}`,
    basicAuth: username ? { username, password } : undefined,
  };
}

/** Left alone, the client sends even loopback to `https_proxy`, while the worker uses no proxy at all. */
export function clientOptions(endpoint: Endpoint, more: ConnectionOptions['channelArgs']): ConnectionOptions {
  const channelArgs = { ...more, 'grpc.enable_http_proxy': 0 };
  const tunnel = tunnelTo(endpoint);
  if (!tunnel) return { ...endpoint, channelArgs };
  const { address = '' } = endpoint;
  const target = /:\d+$/.test(address) ? address : `${address}:7233`;
  const { via, basicAuth } = tunnel;
  return {
    ...endpoint,
    address: via,
    channelArgs: {
      ...channelArgs,
      'grpc.default_authority': target,
      'grpc.http_connect_target': `dns:${target}`,
      ...(basicAuth && { 'grpc.http_connect_creds': `${basicAuth.username}:${basicAuth.password}` }),
    },
  };
}

export function workerOptions(endpoint: Endpoint): NativeConnectionOptions {
  const tunnel = tunnelTo(endpoint);
  return {
    ...endpoint,
    proxy: tunnel && { type: 'http-connect', targetHost: tunnel.via, basicAuth: tunnel.basicAuth },
  };
}
