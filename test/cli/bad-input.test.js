import { expect, it } from 'vitest';
import { wordMessage } from '../../main/text/message';
import { newLedger } from '../support/ledger';
import { ledgerbar } from '../support/processes';
import { connect } from '../support/mcp';
import { userWithLedger } from '../support/user';

it.each([
  ['search', { text: 'a', limit: 0 }, 'limit: must be at least 1', 'limit：不能小于 1'],
  ['search', { text: 'a', limit: 1001 }, 'limit: must be at most 1000', 'limit：不能大于 1000'],
  ['search', { text: 'a', limit: 1.5 }, 'limit: must be a whole number', 'limit：必须是整数'],
  ['search', { text: 'a', all: 'yes' }, 'all: must be true or false', 'all：必须是 true 或 false'],
  [
    'search',
    { text: 7, colour: 1 },
    'text: must be text; there is no field "colour"',
    '内容：必须是文本；没有名为 colour 的字段',
  ],
  ['init', { language: 'fr' }, 'language: must be en or zh', 'language：必须是 en、zh 之一'],
  ['add', { slug: 'a', title: ' ' }, 'title: must not be blank', '标题：不能为空'],
  ['add', { slug: 'a' }, 'title: is required', '标题：必须填写'],
  [
    'add',
    { slug: 'a', title: 'A', files: ['a\0'] },
    'files.0: holds a character that is not text',
    'files.0：含有不是文本的字符',
  ],
])('%s refuses %j in both languages', async (name, input, english, chinese) => {
  const { attempt } = await newLedger();
  const reply = await attempt(name, input);

  expect(reply).toMatchObject({ code: 'invalid', message: english });
  expect(wordMessage(reply.reason, 'zh')).toBe(chinese);
});

it('adds the command line’s advice to a failure, in the documented shape', async () => {
  const { folder } = await userWithLedger();
  const { stdout } = await ledgerbar(folder, 'list', '--json');

  expect(JSON.parse(stdout)).toEqual({
    ok: false,
    code: 'no-ledger',
    message: `No ledger in ${folder} or above it. "ledgerbar init" creates one.`,
  });
});

it('describes a field in the same words in command help and to agents', async () => {
  const user = await userWithLedger();
  const { tools } = await (await connect(user)).client.listTools();
  const { signoff } = tools.find(({ name }) => name === 'todo_complete').inputSchema.properties;

  expect(signoff.description).toBe('The owner’s own words');
  expect((await ledgerbar(user.root, 'complete', '--help')).stdout).toMatch(/--signoff <text> +The owner’s own words/);
});
