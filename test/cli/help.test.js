import { expect, it } from 'vitest';
import { flagsOf } from '../../main/cli/arguments';
import { groups } from '../../main/cli/commands';
import { commandHelp } from '../../main/cli/help';

const loaded = await Promise.all(groups.map(({ load }) => load()));
const commands = Object.assign({}, ...loaded.map((group) => group.commands));

const shownFlags = ({ operation, hidden = [] }) => flagsOf(operation.input).filter(({ key }) => !hidden.includes(key));
const helpOf = (name) => commandHelp(name, commands[name], shownFlags(commands[name]), []).join('\n');

it('lists the choices of a word, as it does those of a flag', () => {
  expect(helpOf('status')).toMatch(/state +todo, doing, blocked, review/);
  expect(helpOf('landing ask')).toMatch(/land +commit, merge, pr/);
  expect(helpOf('show')).not.toContain('Choices');
});

it('says which hosts cannot be started', () => {
  expect(helpOf('start')).toContain('Not dsh or cursor');
});

it.each(Object.keys(commands))('%s describes each flag, and its examples give those that it requires', (name) => {
  const { operation, examples, words = [] } = commands[name];
  const flags = shownFlags(commands[name]).filter(({ key }) => !words.includes(key) && !words.includes(`${key}...`));
  const required = flags.filter(({ isRequired }) => isRequired).map((flag) => `--${flag.name}`);

  expect(flags.filter(({ description }) => !description)).toEqual([]);
  expect(required.filter((flag) => examples.some((example) => !example.includes(flag)))).toEqual([]);
  expect(operation.summary, 'a field is not named as code spells it').not.toMatch(/\b[a-z]+[A-Z]/);
});
