// Runs a program for as long as our own parent lives: `node tether.js PID_FILE PROGRAM ARGUMENT…`.
// The parent holds the other end of stdin, which closes even when the parent is killed outright.
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';

const GRACE_MS = 3_000;
const [pidFile = '', program = '', ...args] = process.argv.slice(2);

const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });
writeFileSync(pidFile, String(child.pid));
child.on('exit', (code) => process.exit(code ?? 1));

function stop(): void {
  child.kill('SIGTERM');
  setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
}
process.on('SIGTERM', stop).on('SIGINT', stop);
process.stdin.on('close', stop).resume();
