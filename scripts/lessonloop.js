// The CLI in a checkout. npm moves to the package's root; paths on the command line mean the caller's folder.
await import('./setup.js');
process.chdir(process.env.INIT_CWD ?? '.');
await import('../dist/cli/bin.cjs');
