import { oneLine } from '../../text/text';
import { parseTime, stampOf } from './dates';
import { unescapeLine } from './escape';
import { escapeProse, unescapeProse } from './prose';
import { findSection, isFiller, parseSections } from './sections';
import type { Language } from '../../text/language';
import { headings, type SectionName } from './words';

export interface NewCheckpoint {
  summary: string;
  next?: string;
  files?: string[];
  slug?: string;
}

export interface Checkpoint {
  /** The first line of each section, or empty. */
  goal: string;
  next: string;
  done: string;
  slug: string | undefined;
  /** From its `_Updated_` line. */
  at: number | undefined;
  /** The Markdown, without the preamble, filler and time. Empty until a checkpoint is written. */
  body: string;
}

const UPDATED = /^_Updated (.+)_\s*$/;
const TASK = /^Task: `([^`]+)`\s*$/;

export const taskLine = (slug: string): string => `Task: \`${slug}\``;
const slugIn = (lines: readonly string[]) => TASK.exec(lines.findLast((line) => TASK.test(line)) ?? '')?.[1];

/** The whole text of a checkpoint's sections, or empty. */
export interface CheckpointText {
  slug: string | undefined;
  summary: string;
  next: string;
  files: string;
}

/** Reads `now.md`, or the body of an earlier one that the log quotes. */
export function checkpointText(lines: readonly string[]): CheckpointText {
  const sections = parseSections(lines);
  const isText = (line: string) => line.trim() === '' || !(isFiller(line) || UPDATED.test(line) || TASK.test(line));
  const headed = sections.filter(({ name }) => name === 'currentGoal' || name === 'next' || name === 'keyFiles');
  // The log quotes a checkpoint without its escapes, so a heading in somebody's text must not end a section.
  function textOf(name: SectionName): string {
    const index = headed.findIndex((section) => section.name === name);
    return index < 0
      ? ''
      : unescapeProse(lines.slice(headed[index]?.start, headed[index + 1]?.headingLine).filter(isText));
  }
  return { slug: slugIn(lines), summary: textOf('currentGoal'), next: textOf('next'), files: textOf('keyFiles') };
}

export function parseCheckpoint(lines: readonly string[]): Checkpoint {
  const sections = parseSections(lines);
  const isContent = (line: string) => line.trim() !== '' && !isFiller(line) && !UPDATED.test(line);
  const firstLine = (name: SectionName) => {
    const section = findSection(sections, name);
    const content = section ? lines.slice(section.start, section.end).filter(isContent) : [];
    const first = content.find((line) => !line.trimStart().startsWith('>') && !TASK.test(line)) ?? '';
    return unescapeLine(first)
      .trim()
      .replace(/^[-*]\s+/, '');
  };
  const hasPreamble = /^# (Current context|当前上下文)/.test(lines[0] ?? '');
  const start = hasPreamble ? lines.findIndex((line, index) => index > 0 && !/^(>|\s*$)/.test(line)) : 0;
  const body = start < 0 ? [] : lines.slice(start).filter((line) => isContent(line) || line.trim() === '');
  const isWritten = body.some((line) => isContent(line) && !line.startsWith('## '));

  return {
    goal: firstLine('currentGoal'),
    next: firstLine('next'),
    done: firstLine('done'),
    slug: slugIn(lines),
    at: parseTime(UPDATED.exec(lines.findLast((line) => UPDATED.test(line)) ?? '')?.[1]),
    body: isWritten ? unescapeProse(body) : '',
  };
}

export function checkpointLines(checkpoint: NewCheckpoint, time: number, language: Language): string[] {
  const { summary, next, files, slug } = checkpoint;
  const section = (name: SectionName, content: string[]) => [`## ${headings[name][language]}`, '', ...content, ''];
  return [
    ...section('currentGoal', escapeProse(summary)),
    ...(slug ? [taskLine(slug), ''] : []),
    ...(next ? section('next', escapeProse(next)) : []),
    ...(files?.length
      ? section(
          'keyFiles',
          files.map((path) => `- \`${oneLine(path)}\``),
        )
      : []),
    `_Updated ${stampOf(time)}_`,
  ];
}
