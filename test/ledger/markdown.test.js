import fc from 'fast-check';
import { join } from 'node:path';
import * as prettier from 'prettier';
import { describe, expect, it } from 'vitest';
import { normalise, oneLine } from '../../main/text/text';
import { filesIn, git, read, write } from '../support/folders';
import { acceptAsOwner, newLedger, taskOf } from '../support/ledger';

const FILE = '_todo/tasks/a.md';

async function handWritten(body, keys = 'title: A') {
  const ledger = await newLedger();
  write(ledger.root, FILE, `---\nstatus: todo\n${keys}\n---\n${body}`);
  return { ...ledger, body: async () => (await ledger.run('show', { slug: 'a' })).body };
}

describe('sections', () => {
  it.each(['# Plan\n\nShip', 'Ship\n---\nSoon', 'Progress\n===\nSlow'])(
    'keep %j, which 0.1.0 stored unescaped, as the goal and the blocker',
    async (text) => {
      const { body } = await handWritten(
        `# A\n\n## Goal\n\n${text}\n\n## Subtasks\n\n## Progress\n\n- Begun\n\n## Blocker\n\n${text}\n\n## Related files\n`,
      );
      expect(await body()).toMatchObject({ goal: text, blocker: text, progress: [{ text: 'Begun' }], others: [] });
    },
  );

  it('are searched without passing over a file that is not UTF-8', async () => {
    const { root, run } = await newLedger();
    write(root, FILE, Buffer.from('\uFEFF## Goal\n\nShip\n', 'utf16le'));
    expect((await run('search', { text: 'Ship' })).unreadable).toEqual([expect.stringContaining('a.md')]);
  });

  it.each([
    ['closing hashes', '## Goal ##\n\nShip\n\n## Subtasks ##\n\n- [x] One\n'],
    ['indentation', ' ## Goal\n\nShip\n\n   ## Subtasks\n\n- [x] One\n'],
    ['underlines', 'A\n===\n\nGoal\n----\n\nShip\n\nSubtasks\n--------\n\n- [x] One\n'],
    ['level 1', '# Goal\n\nShip\n\n# Subtasks\n\n- [x] One\n'],
    ['level 3', '# A\n\n### Goal\n\nShip\n\n### Subtasks\n\n- [x] One\n'],
    ['bold', '## **Goal:**\n\nShip\n\n## **Subtasks**\n\n- [x] One\n'],
  ])('have headings with %s', async (_, text) => {
    const { run, body } = await handWritten(text);
    expect(await body()).toMatchObject({ goal: 'Ship', subtasks: { items: [{ text: 'One', done: true }] } });
    await run('edit', { slug: 'a', goal: 'Land' });
    expect(await body()).toMatchObject({ goal: 'Land', others: [], subtasks: { items: [{ text: 'One' }] } });
  });

  it('end at a level 1 heading', async () => {
    const { root, run } = await handWritten('# A\n\n## Goal\n\nShip\n\n# Appendix\n\nKeep me\n');
    await run('edit', { slug: 'a', goal: 'Land' });
    expect(read(root, FILE)).toContain('Land\n\n# Appendix\n\nKeep me\n');
  });

  it.each([
    ['fence', '```md\n## Progress\n- [ ] Tests\n```'],
    ['comment', '<!--\n## Progress\n- [ ] Tests\n-->'],
  ])('do not start inside a %s', async (_, block) => {
    const goal = `Add this:\n\n${block}\n\nThen tell the team.`;
    const { run, body } = await handWritten(`## Goal\n\n${goal}\n\n## Subtasks\n\n- [ ] Real\n\n${block}\n`);
    await run('note', { slug: 'a', note: 'Started' });
    expect(await body()).toMatchObject({
      goal,
      progress: [{ text: 'Started' }],
      subtasks: { items: [{ text: 'Real' }] },
    });
  });

  it.each(['```', '<!-- open', '<pre>'])('are not hidden by a %s that nothing closes', async (opener) => {
    const { body } = await handWritten(`## Goal\n\n${opener}\n\n## Progress\n\n- One\n  \`\`\`\n  x\n  \`\`\`\n`);
    expect(await body()).toMatchObject({ goal: opener, progress: [{ text: 'One\n```\nx\n```' }] });
  });

  it('have no blocker or progress in a comment', async () => {
    const ledger = await handWritten('## Progress\n\n<!-- newest last -->\n\n## Blocker\n\n<!-- what is stuck -->\n');
    expect(await taskOf(ledger, 'a')).toMatchObject({ lastProgress: undefined, lastBlocker: undefined });
    expect((await ledger.body()).blocker).toBe('');
  });

  it('hold any goal, and give it back', async () => {
    const pieces = [
      '\n',
      '\n\n',
      '```',
      '~~~',
      '# ',
      '## Progress',
      '---',
      '===',
      '<!--',
      '-->',
      '- ',
      '  ',
      '\\',
      '(x)',
      'a',
    ];
    const text = fc
      .array(fc.constantFrom(...pieces), { maxLength: 12 })
      .map((parts) => normalise(`a\n${parts.join('')}`));
    const { root, run, body } = await handWritten('## Goal\n\n## Progress\n\n- One\n  ```\n  -->\n  ```\n');
    const empty = read(root, FILE);
    const property = fc.asyncProperty(text, async (goal) => {
      write(root, FILE, empty);
      await run('edit', { slug: 'a', goal });
      expect(await body()).toMatchObject({ goal, others: [], progress: [{ text: 'One\n```\n-->\n```' }] });
    });
    await fc.assert(property, { seed: 20270102, numRuns: 300 });
  });
});

describe('nested lists', () => {
  const LIST =
    '### Front\n\n- [ ] Layout\n  - mobile first\n  - [x] Header\n  - [ ] Footer\n\n### Back\n\n- [ ] Rules\n';

  it('count every checkbox', async () => {
    const ledger = await handWritten(`## Subtasks\n\n${LIST}`);
    expect((await taskOf(ledger, 'a')).subtasks).toEqual({ done: 1, total: 4 });
    await ledger.run('tick', { slug: 'a', list: 'subtasks', index: 2, done: true }, { caller: 'panel' });
    expect(read(ledger.root, FILE)).toContain(LIST.replace('[ ] Footer', '[x] Footer'));
  });

  it.each([
    [['[x] Layout', 'Rules'], LIST.replace('[ ] Layout', '[x] Layout')],
    [['Layout', 'Header', '[x] Footer', 'Rules'], LIST.replace('[ ] Footer', '[x] Footer')],
    [['Layout', 'Rules', 'Docs'], `${LIST}- [ ] Docs\n`],
    [['Footer', 'Rules'], '### Front\n\n- [ ] Footer\n\n### Back\n\n- [ ] Rules\n'],
  ])('keep their place when the list becomes %j', async (subtasks, expected) => {
    const { root, run } = await handWritten(`## Subtasks\n\n${LIST}`);
    await run('edit', { slug: 'a', subtasks });
    expect(read(root, FILE).split('## Subtasks\n\n')[1]).toBe(expected);
  });
});

describe('front matter', () => {
  it.each([
    ['description: >\n  First\n  one.\n\n  Second.', { description: 'First one.\nSecond.' }],
    ['description: |\n  # One\n\n    two', { description: '# One\n\n  two' }],
    ['title: "Save" button ignores "Enter"', { title: '"Save" button ignores "Enter"' }],
    ['title: “保存”忽略“回车”', { title: '“保存”忽略“回车”' }],
    ['title: "Say "hi""', { title: 'Say "hi"' }],
    ["title: 'It's broken'", { title: "It's broken" }],
    ['title: Cap the # of retries', { title: 'Cap the # of retries' }],
    ['title: "Quoted" # why', { title: 'Quoted' }],
    ['description: Fix the crash in\n  #123 and its test', { description: 'Fix the crash in #123 and its test' }],
    ['depends_on:\n  - api #needs it', { dependsOn: ['api'] }],
    ["files: [it's.md, b.md] # why", { files: ["it's.md", 'b.md'] }],
  ])('reads %j', async (keys, expected) => {
    expect(await taskOf(await handWritten('', keys), 'a')).toMatchObject(expected);
  });

  it('gives back any value, and stays as prettier would write it', async () => {
    const pieces = [
      '"',
      "'",
      '\\',
      '] #',
      '[',
      ', ',
      ': ',
      '#',
      'null',
      '中',
      'n',
      '>',
      '\n',
      'a long run of plain words ',
    ];
    const text = fc
      .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 })
      .map((parts) => normalise(parts.join('')))
      .filter(Boolean);
    const ledger = await newLedger();
    await ledger.run('add', { slug: 'a', title: 'A' });
    const property = fc.asyncProperty(text, fc.array(text, { maxLength: 3 }), async (description, files) => {
      await ledger.run('describe', { slug: 'a', description });
      await ledger.run('edit', { slug: 'a', files });
      expect(await taskOf(ledger, 'a')).toMatchObject({ description, files });
      expect((await ledger.run('list')).tasks[0].label).toBe(oneLine(description));
      const front = /^---\n[^]*?\n---\n/.exec(read(ledger.root, FILE))[0];
      expect(await prettier.format(front, { parser: 'markdown' })).toBe(front);
    });
    await fc.assert(property, { seed: 20270102, numRuns: 150 });
  });
});

describe('what is replaced', () => {
  it('is quoted in the log, and left out of summaries', async () => {
    const { root, run } = await handWritten(
      '## Goal\n\nOld goal\n\n## Subtasks\n\n- [ ] Gone\n  - its detail\n- [ ] Kept\n',
      'description: Old label\nfiles: [old.ts]',
    );
    await run('edit', { slug: 'a', goal: 'New', subtasks: ['Kept'], files: ['new.ts'] });
    await run('describe', { slug: 'a', description: 'New label' });
    await run('checkpoint', { summary: 'First', next: 'Old step' });
    await run('checkpoint', { summary: 'Second' });

    expect((await run('context', { action: 'log', ref: '#2' })).data.text).toBe(
      [
        'todo_edit a — goal, subtasks, files',
        'Replaced goal:\n```\nOld goal\n```',
        'Replaced subtasks:\n```\n- [ ] Gone\n  - its detail\n```',
        'Replaced files:\n```\nold.ts\n```',
      ].join('\n'),
    );
    expect(read(root, '_todo/context/log.md')).toMatch(/ {2}Old label\n[^]* {2}Old step\n/);
    expect((await run('snapshot')).snapshot).not.toContain('Old');
  });
});

describe.each(['en', 'zh'])('a ledger in %s', (language) => {
  async function used(words) {
    const ledger = await newLedger();
    const { run } = ledger;
    const files = ['src/billing/refunds/partial.ts', 'src/billing/refunds/partial.test.ts', 'docs/refunds.md'];
    await run('init', { language });
    await run('add', { slug: 'a', title: 'A' });
    await run('add', { slug: 'b', title: 'Say "hi"', goal: words, subtasks: ['One'], criteria: ['Two'], files });
    await run('note', { slug: 'b', note: words, state: 'review' });
    await run('send-back', { slug: 'b', text: 'Again\n(with care)' }, { caller: 'panel' });
    await run('edit', { slug: 'b', goal: 'Other', subtasks: ['Three'] });
    await run('checkpoint', { summary: words, next: 'Next', files, slug: 'b' });
    await run('checkpoint', { summary: 'Later' });
    await run('status', { slug: 'b', state: 'review' });
    await acceptAsOwner(ledger, 'b', words);
    return ledger.root;
  }

  it('passes git’s whitespace check and prettier’s, whatever it was given', async () => {
    const root = await used(
      'Fix *it* in __init__.py  \n\n\tindented\n=======\n* star\n \tmixed\n\n=======\n```\n=======\n|||||||\n```',
    );
    git(root, 'init');
    git(root, 'add', '-A');
    expect(git(root, 'diff', '--cached', '--check')).toBe('');
    for (const [path, text] of Object.entries(filesIn(root)).filter(([name]) => name.endsWith('.md'))) {
      const settings = await prettier.resolveConfig(join(root, path));
      expect(await prettier.format(text, { ...settings, filepath: path })).toBe(text);
    }
  });

  it('is laid out as prettier would, with no settings', async () => {
    const root = await used('Plain words');
    for (const [path, text] of Object.entries(filesIn(root)).filter(([name]) => name.endsWith('.md'))) {
      expect(await prettier.format(text, { filepath: path })).toBe(text);
    }
  });
});
