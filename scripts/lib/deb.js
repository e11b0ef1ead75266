import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { projectRoot } from './run.js';

const manifest = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
/** Where electron-builder leaves its `dir` target. */
export const UNPACKED = join(
  projectRoot,
  'release',
  `linux${process.arch === 'x64' ? '' : `-${process.arch}`}-unpacked`,
);
const APP = 'opt/Ledgerbar';

/** What Electron and keytar load. Debian 13 and Ubuntu 24.04 added t64 to the names of some. */
const DEPENDS = [
  'libasound2t64 | libasound2',
  'libgbm1',
  'libgtk-3-0t64 | libgtk-3-0',
  'libnotify4',
  'libnss3',
  'libsecret-1-0',
  'libudev1',
];

const output = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' }).trim();

/** Lays out the package's files under `root`. */
function layOut(root, unpacked) {
  const copy = (from, to) => cpSync(join(projectRoot, from), join(root, to));
  function link(path, target) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    symlinkSync(`/${APP}/resources/${target}`, join(root, path));
  }

  cpSync(unpacked, join(root, APP), { recursive: true, verbatimSymlinks: true });
  copy('resources/deb/apparmor-profile', `${APP}/resources/apparmor-profile`);
  copy('resources/deb/ledgerbar.desktop', `usr/share/applications/${manifest.desktopName}`);
  copy('resources/icons/icon.svg', 'usr/share/icons/hicolor/scalable/apps/ledgerbar.svg');
  copy('LICENSE', 'usr/share/doc/ledgerbar/copyright');
  link('usr/share/doc/ledgerbar/THIRD-PARTY-NOTICES.txt', 'THIRD-PARTY-NOTICES.txt');
  for (const name of Object.keys(manifest.bin)) link(`usr/bin/${name}`, `bin/${name}`);
  for (const name of ['postinst', 'postrm']) copy(`resources/deb/${name}`, `DEBIAN/${name}`);
}

/** Packs an unpacked Linux build with Debian's own tool, which needs no download, and returns the file's path. */
export function buildDeb(unpacked, outFolder, { version = manifest.version, compression = 'xz' } = {}) {
  const architecture = output('dpkg', '--print-architecture');
  const file = join(outFolder, `ledgerbar-${version}-linux-${architecture}.deb`);
  const root = mkdtempSync(join(tmpdir(), 'ledgerbar-deb-'));
  try {
    layOut(root, unpacked);
    const control = [
      'Package: ledgerbar',
      // Debian sorts a version with a tilde before the release, as npm does one with a hyphen.
      `Version: ${version.replace('-', '~')}`,
      `Architecture: ${architecture}`,
      `Maintainer: ${manifest.author}`,
      `Installed-Size: ${parseInt(output('du', '-sk', root))}`,
      `Depends: ${DEPENDS.join(', ')}`,
      'Recommends: git, xdg-utils',
      'Section: devel',
      'Priority: optional',
      `Description: Sign off your coding agents' work from the tray\n ${manifest.description}.`,
    ];
    writeFileSync(join(root, 'DEBIAN', 'control'), `${control.join('\n')}\n`);
    // The builder's umask must not decide who can read the installed files.
    output('chmod', '-R', 'u=rwX,go=rX', root);
    // Chromium's sandbox falls back on this helper where user namespaces are not allowed.
    chmodSync(join(root, APP, 'chrome-sandbox'), 0o4755);
    output('dpkg-deb', '--root-owner-group', `-Z${compression}`, '--build', root, file);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
  return file;
}
