import { expect } from 'vitest';
import { endpoints } from '../../domain/contract/index.js';
import { test } from '../support/fixtures.js';

test('the served OpenAPI document has every endpoint, and every reference in it resolves', async ({
  system,
}) => {
  const text = await (await fetch(`${system.url}/api/v1/openapi.json`)).text();
  const document = JSON.parse(text);
  const operations = Object.values(document.paths).flatMap(Object.values);
  expect(operations.map(({ operationId }) => operationId).sort()).toEqual(
    [...Object.keys(endpoints), 'isAlive', 'isReady', 'takeBackup'].sort(),
  );
  for (const path of ['/healthz', '/readyz'])
    expect((await fetch(system.url + document.servers[0].url + path)).status, path).toBe(200);
  for (const [, ref] of text.matchAll(/"\$ref":"(.*?)"/g))
    expect(document, ref).toHaveProperty(ref.split('/').slice(1));

  const { RememberRequest, StartTaskRequest, StartTaskReply } = document.components.schemas;
  expect(StartTaskRequest.required).toEqual(['project', 'agentType', 'title']);
  expect(StartTaskReply.properties.task).toEqual({ $ref: '#/components/schemas/Task' });
  const scope = new RegExp(RememberRequest.properties.scope.pattern, 'u');
  expect(['org', 'project:café', 'shop', 'user:.x'].map((text) => scope.test(text))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(RememberRequest.anyOf[0].properties.text.maxLength).toBe(4_000);
  expect(text).not.toContain('"additionalProperties":false');
  expect(document.paths['/memories/{id}'].delete.parameters).toContainEqual(
    expect.objectContaining({
      name: 'purge',
      in: 'query',
      schema: expect.objectContaining({ type: 'boolean' }),
    }),
  );
  expect(document.paths['/learnings/{step}.md'].get.responses['2XX'].content).toHaveProperty([
    'text/markdown',
  ]);
});

test('a wrong method is told the right ones', async ({ system, org }) => {
  const headers = { authorization: `Bearer ${org.agent.token}` };
  for (const [path, allowed] of Object.entries({
    tasks: 'POST, GET',
    'proposals/reviews': 'POST',
    backup: 'GET',
  })) {
    const response = await fetch(`${system.url}/api/v1/${path}`, { method: 'PUT', headers });
    expect([response.status, response.headers.get('allow')]).toEqual([405, allowed]);
  }
});
