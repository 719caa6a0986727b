import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE = /^(licen[cs]e|copying|notice|third.?party)/i;
const IN_README = /^#+ licen[cs]e\s+(.*)/ims;

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const textsOf = (pattern) =>
    readdirSync(folder)
      .filter((file) => pattern.test(file))
      .map(read);
  const texts = textsOf(NOTICE);
  if (texts.length === 0)
    texts.push(...textsOf(/^readme/i).flatMap((text) => IN_README.exec(text)?.[1] ?? []));
  return [`## ${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** The licences of the libraries that these files belong to, as Markdown. */
export function licenceNotices(files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  return `${['# Licences of the bundled libraries', ...notices].join('\n\n')}\n`;
}
