import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { projectRoot } from './run.js';

const dist = join(projectRoot, 'dist');
const modules = realpathSync(join(projectRoot, 'node_modules'));

const RULE = '='.repeat(80);
const LIST_ENDING = '.packages.json';
const PACKAGE_FOLDER = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)(?=\/)/;
/** A package that was itself bundled marks where each of its parts came from. */
const INLINED_PART = /^\/\/#region .*node_modules\/.*$/gm;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)(-\w+)?(\.(md|txt))?$/i;

/** The folders, within node_modules, of the package that a module is from and of those that it has inlined. */
function packagesOf(id, code) {
  const [folder] = PACKAGE_FOLDER.exec(id.replaceAll('\\', '/')) ?? [];
  if (!folder || id.startsWith('\0')) return [];
  const inlined = (code?.match(INLINED_PART) ?? []).map((mark) => PACKAGE_FOLDER.exec(mark)?.[1]);
  return [relative(modules, folder), ...inlined.filter(Boolean)];
}

/**
 * Lists, beside a bundle, the packages whose code it holds. Vite's `build.license` takes one file from each package,
 * which leaves out the licences of the code that a package has copied or inlined.
 */
export const listPackages = {
  name: 'list-packages',
  generateBundle(_options, bundle) {
    const chunks = Object.values(bundle).filter(({ type }) => type === 'chunk');
    const ids = chunks.flatMap(({ moduleIds }) => moduleIds);
    const folders = new Set(ids.flatMap((id) => packagesOf(id, this.getModuleInfo(id)?.code)));
    const fileName = chunks.find(({ isEntry }) => isEntry).name + LIST_ENDING;
    if (folders.size > 0) this.emitFile({ type: 'asset', fileName, source: JSON.stringify([...folders].sort()) });
  },
};

/** Some packages name their licence and leave its text out. */
function termsWithoutFile({ name, license, author }) {
  if (license !== 'MIT') throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  const ours = readFileSync(join(projectRoot, 'LICENSE'), 'utf8');
  const holder = author?.name ?? author ?? `the authors of ${name}`;
  return `By ${holder}, under the MIT licence:\n\n${ours.slice(ours.indexOf('Permission')).trim()}`;
}

function noticeOf(folder) {
  // A package that is only here inside another has no files of its own, so its licence is kept in this project.
  if (!existsSync(join(modules, folder))) {
    const text = readFileSync(join(projectRoot, 'scripts', 'licences', `${folder}.txt`), 'utf8');
    return `${RULE}\n${folder}\n\n${text.trim()}`;
  }
  const read = (file) => readFileSync(join(modules, folder, file), 'utf8').trim();
  const manifest = JSON.parse(read('package.json'));
  const files = readdirSync(join(modules, folder), { recursive: true })
    .filter((file) => LICENCE_FILE.test(basename(file)) && !file.includes('node_modules'))
    .sort();
  const texts = files.map((file) => `[${file}]\n\n${read(file)}`);
  const heading = `${RULE}\n${manifest.name} ${manifest.version} (${manifest.license})`;
  return [heading, ...(texts.length > 0 ? texts : [termsWithoutFile(manifest)])].join('\n\n');
}

/** Gathers the licences of all that is in dist/ into one file there. */
export function writeNotices() {
  const lists = readdirSync(dist, { recursive: true }).filter((file) => file.endsWith(LIST_ENDING));
  const bundled = lists.flatMap((file) => JSON.parse(readFileSync(join(dist, file), 'utf8')));
  // keytar is not bundled, but the packages hold it where it could be installed.
  const native = existsSync(join(modules, 'keytar')) ? ['keytar'] : [];
  const notices = [...new Set([...bundled, ...native])].sort().map(noticeOf);
  const introduction =
    "Ledgerbar includes the following software. Electron's and Chromium's notices come with Electron.";
  writeFileSync(join(dist, 'THIRD-PARTY-NOTICES.txt'), `${[introduction, ...notices].join('\n\n')}\n`);
}
