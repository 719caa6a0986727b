import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './scratch.js';

/** Listens on loopback until the test is over, and gives the port. */
export async function serveOnLoopback(server) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

const splice = (socket, port) => pipeline(socket, connect(port, '127.0.0.1'), socket, () => {});

/** The files of a self-signed certificate for these hosts. */
export function certificateFor(...hosts) {
  const folder = scratchFolder();
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const names = `subjectAltName=${hosts.map((host) => `${/^\d/.test(host) ? 'IP' : 'DNS'}:${host}`)}`;
  const args = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test'.split(' ');
  const more = ['-addext', names, '-addext', 'basicConstraints=CA:FALSE', '-keyout', key, '-out', cert];
  execFileSync('openssl', [...args, ...more], { stdio: 'pipe' });
  return { key, cert };
}

/** Puts TLS in front of a port on loopback, and gives its own port. */
export function withTls(port, { key, cert }, protocol = 'http/1.1') {
  const options = { key: readFileSync(key), cert: readFileSync(cert), ALPNProtocols: [protocol] };
  return serveOnLoopback(createTlsServer(options, (socket) => splice(socket, Number(port))));
}

/**
 * A company's proxy: it wants a password, and opens no tunnel for plain HTTP. It alone knows the hosts in `ports`,
 * each of which is a port on loopback, and it reaches no others.
 */
export async function startProxy(ports = {}) {
  const asked = [];
  const portFor = ({ headers }, host) => {
    asked.push(host);
    return headers['proxy-authorization'] === `Basic ${btoa('ada:p@ss')}` ? ports[host] : undefined;
  };
  const server = createServer((incoming, response) => {
    const { host, pathname, search } = new URL(incoming.url);
    const port = portFor(incoming, host);
    if (!port) return response.writeHead(407).end();
    const { method, headers } = incoming;
    const onward = request({ host: '127.0.0.1', port, path: pathname + search, method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    pipeline(incoming, onward, () => {});
  });
  server.on('connect', (incoming, socket) => {
    const port = portFor(incoming, incoming.url);
    if (!port) return socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    splice(socket, port);
  });
  const host = `127.0.0.1:${await serveOnLoopback(server)}`;
  const url = `http://ada:p%40ss@${host}`;
  return { host, asked, env: { https_proxy: url, http_proxy: url, no_proxy: '', NO_PROXY: '' } };
}
