import { write } from '../support/folders';
import { tempFolder } from '../support/ledger';
import { ledgerAt } from '../support/ledger-at';

export const PLAN = '# Refunds\n\n- [x] Design it\n- [ ] Build it\n  - [ ] Test it\n';
export const BEADS = '.beads/issues.jsonl';

/** A project with some files and no ledger. */
export function projectWith(files) {
  const root = tempFolder();
  for (const [path, text] of Object.entries(files)) write(root, path, text);
  const project = ledgerAt(root);
  return {
    ...project,
    bring: (path, more) => project.run('source.import', { path, ...more }),
    track: (path, id) => project.run('source.track', { path, id }, { caller: 'panel' }),
    show: (slug) => project.run('show', { slug }),
  };
}

/** A beads export. An issue's title is its id, and `after` and `partOf` give its dependencies. */
export function beads(...issues) {
  const lines = issues.map(({ id, after = [], partOf, ...rest }) => {
    const link = (type) => (other) => ({ issue_id: id, depends_on_id: other, type });
    const dependencies = [...after.map(link('blocks')), ...(partOf ? [partOf] : []).map(link('parent-child'))];
    return JSON.stringify({ id, title: id, status: 'open', priority: 2, dependencies, ...rest });
  });
  return `${lines.join('\n')}\n`;
}

export const ticks = ({ items }) => items.map(({ text, done }) => `${done ? 'x' : '-'} ${text}`);
