import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { groups } from '../../main/cli/commands';
import { defaultSettings } from '../../main/settings/schema';
import { projectRoot } from '../support/folders';

const READMES = ['README.md', 'README.zh.md'];
const pages = readdirSync(join(projectRoot, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const textOf = (page) => readFileSync(join(projectRoot, page), 'utf8');
const capturesIn = (page, pattern) => [...textOf(page).matchAll(pattern)].map((match) => match[1]);

/** As GitHub makes them from headings. */
const anchorsOf = (page) =>
  capturesIn(page, /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-'),
  );

function leadsNowhere(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(join(projectRoot, target))) return true;
  return anchor !== undefined && !anchorsOf(target).includes(anchor);
}

it.each([...READMES, 'CHANGELOG.md', ...pages])('%s has no broken link', (page) => {
  const links = capturesIn(page, /(?:\]\(|src=")(?!https:)([^)"]+)/g);

  expect(links.filter((link) => leadsNowhere(page, link))).toEqual([]);
});

it.each(READMES)('%s lists every page', (readme) => {
  expect(capturesIn(readme, /^\| \[.*?\]\((.*?)\)/gm).sort()).toEqual(pages.toSorted());
});

it('gives each setting its default and a meaning', () => {
  const rows = capturesIn('docs/settings.md', /^\|(.*\|.*\|.*)\|/gm).map((row) => row.split('|'));
  for (const [name, value] of Object.entries(defaultSettings)) {
    const [, shownDefault, meaning] = rows.find(([keys]) => keys.includes(`\`${name}\``)) ?? [];

    expect(shownDefault, name).toContain(value === '' ? 'empty' : value.toLocaleString('en'));
    expect(meaning.trim(), name).not.toBe('');
  }
});

it('names every command on the page for the command line', async () => {
  const loaded = await Promise.all(groups.map(({ load }) => load()));
  const firstWords = loaded.flatMap(({ commands }) => Object.keys(commands).map((name) => name.split(' ')[0]));
  const named = capturesIn('docs/cli.md', /`([a-z-]+)[ `]/g);

  expect(firstWords.filter((word) => !named.includes(word))).toEqual([]);
});
