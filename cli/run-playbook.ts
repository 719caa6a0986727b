import type { Client } from '../clients/typescript/index.js';
import type { Run } from '../domain/playbooks.js';

/** Waits for the run's end for as long as Temporal is there to bring it about. */
export async function runToEnd(client: Client, name: string): Promise<Run> {
  const temporalIsUp = async (): Promise<boolean> => (await client.getHealth()).health.temporal.reachable;
  let { run } = await client.runPlaybook({ name, wait: await temporalIsUp() });
  while (!run.endedAt) {
    if (!(await temporalIsUp()) && !(await temporalIsUp())) {
      throw new Error(`Temporal is away. The run ${run.id} is stored, and goes on when it returns.`);
    }
    await new Promise((resolve) => setTimeout(resolve, 1_000));
    ({ run } = await client.getRun({ id: run.id }));
  }
  return run;
}
