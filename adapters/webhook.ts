import { createHmac } from 'node:crypto';
import { SECOND } from '../domain/time.js';
import { ShownFailure } from '../domain/workflow-contract.js';
import { throughProxy } from './proxy.js';

const TIMEOUT = 10 * SECOND;

export interface Webhook {
  /** Rejects unless the receiver answers 2xx. The error never names the URL, which is Slack's secret. */
  send(id: string, payload: object): Promise<void>;
}

/** Signs as the Standard Webhooks specification says, so that its libraries can verify. */
export function openWebhook(url: string, secret: string): Webhook {
  const key = secret.startsWith('whsec_') ? Buffer.from(secret.slice('whsec_'.length), 'base64') : secret;
  return {
    async send(id, payload) {
      const body = JSON.stringify(payload);
      const timestamp = String(Math.floor(Date.now() / SECOND));
      const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
      const response = await fetch(url, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          'webhook-id': id,
          'webhook-timestamp': timestamp,
          'webhook-signature': `v1,${signature}`,
        },
        body,
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT),
      }).catch(() => {
        throw new ShownFailure(`The webhook does not answer${throughProxy(url)}.`, { retryable: true });
      });
      await response.body?.cancel();
      if (!response.ok)
        throw new ShownFailure(`The webhook answered ${response.status}.`, { retryable: true });
    },
  };
}
