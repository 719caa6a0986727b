// biome-ignore-all lint/correctness/noNodejsModules: this runs in the build
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Tells `scripts/setup.js` which of our files went in, so that it rebuilds for those alone. */
const listSources = {
  name: 'list-sources',
  generateBundle() {
    const files = [...this.getModuleIds()].filter((id) => id.endsWith('.ts') && !id.includes('node_modules'));
    const source = JSON.stringify(files.map((file) => relative(root, file)).sort());
    this.emitFile({ type: 'asset', fileName: '.sources', source });
  },
};

export default defineConfig({
  base: '/dashboard/',
  plugins: [listSources],
  // The contract's check for keys brings secretlint's rules. Only one that we leave out uses these modules.
  resolve: { alias: [{ find: /^node:(?:fs|path)$/, replacement: 'data:text/javascript,export default {}' }] },
  build: {
    outDir: '../dist/dashboard',
    emptyOutDir: true,
    // The content security policy allows no `data:` address.
    assetsInlineLimit: 0,
    license: { fileName: 'LICENSES.md' },
    chunkSizeWarningLimit: 1_000,
    reportCompressedSize: false,
    // Libraries say "use client" for frameworks that render on a server.
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
  },
});
