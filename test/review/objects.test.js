import { expect, it } from 'vitest';
import { MEGABYTE } from '../../main/fs/limits';
import { openGit } from '../../main/git/runner';
import { fillContents } from '../../main/review/changes/objects';
import { Allowance, MODES } from '../../main/review/changes/version';
import { repositoryWith } from '../support/agents-at-work';
import { git } from '../support/folders';

it.each([
  ['small', 10],
  ['too large for one run of git', MEGABYTE],
])('reads objects that are %s, past one that is missing', async (_size, bytes) => {
  const files = { empty: '', first: 'One\nabc blob 3\n退款', last: 'x'.repeat(bytes) };
  const { root } = await repositoryWith(files);
  const ids = Object.keys(files).map((path) => git(root, 'rev-parse', `HEAD:${path}`).trim());
  const versions = ['1'.repeat(40), ...ids].map((id) => ({ id, mode: MODES.file }));

  await fillContents(await openGit(root), versions, new Allowance());

  const found = versions.map(({ content, lack }) => lack ?? content.toString());
  expect(found).toEqual(['not-fetched', ...Object.values(files)]);
});
