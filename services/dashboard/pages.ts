import { packagePath } from '../../adapters/package-path.js';

/** Where the build puts `web/`. */
export const PAGES_FOLDER = packagePath('dist', 'dashboard');
