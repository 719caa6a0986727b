// Prisma's query compiler is WebAssembly in a string of 4.6 MB, which Node would keep twice for as long as it runs.
import { createRequire } from 'node:module';

const COMPILER = '@prisma/client/runtime/query_compiler_fast_bg.postgresql.wasm-base64';
const LOADS_COMPILER = `await import("${COMPILER}.mjs")`;

/** A Rolldown plugin, which makes it a file. */
export const prismaCompiler = {
  name: 'prisma-compiler',
  transform: {
    filter: { code: LOADS_COMPILER },
    handler(code) {
      const { wasm } = createRequire(import.meta.url)(`${COMPILER}.js`);
      this.emitFile({ type: 'asset', fileName: 'query-compiler.wasm', source: Buffer.from(wasm, 'base64') });
      const read =
        "process.getBuiltinModule('node:fs').readFileSync(import.meta.dirname + '/query-compiler.wasm')";
      return code.replace(LOADS_COMPILER, `{ wasm: ${read} }`);
    },
  },
};
