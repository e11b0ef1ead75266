// Backlog.md, which has a Markdown file with YAML front matter for each task.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { cannotRead, ignoring, MISSING } from '../fs/errors';
import { assertWithinLimit } from '../fs/read';
import { priorityNamed } from '../ledger/priority';
import { splitLines } from '../text/lines';
import { message } from '../text/message';
import { byteLength } from '../text/text';
import { type Fault, faultFrom, reach, type Reading, readSourceText } from './files';
import { BACKLOG_FOLDERS, BACKLOG_TASK } from './find';
import { sourceLimits } from './limits';
import { frontMatterEnd, outlineOf } from './outline';
import {
  assertItemCount,
  criteriaIn,
  type Fields,
  isFields,
  paragraphs,
  stateNamed,
  textOf,
  valuesOf,
} from './records';
import type { SourceFile, SourceItem } from './types';
import { parseDocument } from './yaml-on-demand.cjs';

const MARKER = /^<!-- [A-Z_:]+:(BEGIN|END) -->\s*$/;

/** Backlog.md once wrote `task-7` and now writes `TASK-7`, and takes them and `task-007` for the same. */
const idOf = (value: unknown): string =>
  textOf(value)
    .toLowerCase()
    .replace(/(?<=[-.])0+(?=\d)/g, '');

function fieldsIn(yaml: string, path: string): Fields {
  const limit = sourceLimits.frontMatterCharacters;
  if (yaml.length > limit) throw cannotRead(path, message('sources.long-front-matter', { limit }));
  // The failsafe schema keeps a title such as `1.10` as it is written.
  const document = parseDocument(yaml, { schema: 'failsafe', logLevel: 'error' });
  // Backlog.md accepts `assignee: @name`, which YAML would have quoted.
  const error = document.errors.find(({ code }) => code !== 'BAD_SCALAR_START');
  if (error) throw cannotRead(path, message('sources.not-yaml', { line: error.linePos?.[0].line ?? 1 }));
  const fields: unknown = document.toJS();
  if (!isFields(fields) || !textOf(fields.id) || !textOf(fields.title)) {
    throw cannotRead(path, message('sources.not-a-task'));
  }
  return fields;
}

/** The text under each heading of the second level, by its name in lower case. What is above the first is under `''`. */
function sectionsIn(lines: string[]): Map<string, string> {
  const headings = outlineOf(lines).headings.filter(({ level }) => level === 2);
  const names = new Map(headings.map(({ start, text }) => [start, text.toLowerCase()]));
  const sections = new Map<string, string>();
  let name = '';
  // Between a pair of markers, a heading is part of the text.
  let isBetweenMarkers = false;
  for (const [index, line] of lines.entries()) {
    const marker = MARKER.exec(line)?.[1];
    const heading = isBetweenMarkers ? undefined : names.get(index);
    if (marker) isBetweenMarkers = marker === 'BEGIN';
    else if (heading !== undefined) name = heading;
    else sections.set(name, `${sections.get(name) ?? ''}${line}\n`);
  }
  return sections;
}

function itemOf(text: string, path: string): SourceItem {
  const lines = splitLines(text);
  const bodyStart = frontMatterEnd(lines);
  const fields = fieldsIn(lines.slice(0, Math.max(0, bodyStart - 1)).join('\n'), path);
  const sections = sectionsIn(lines.slice(bodyStart));
  const id = idOf(fields.id);
  // A reference may leave out the prefix.
  const referenceOf = (value: unknown) =>
    idOf(/^\d/.test(textOf(value)) ? id.replace(/[\d.]+$/, '') + textOf(value) : value);
  return {
    id,
    title: textOf(fields.title),
    state: stateNamed(fields.status),
    path,
    parent: referenceOf(fields.parent_task_id),
    description: paragraphs(sections.get(''), sections.get('description')),
    criteria: criteriaIn(paragraphs(sections.get('acceptance criteria'), sections.get('definition of done'))),
    priority: priorityNamed(textOf(fields.priority)),
    dependsOn: valuesOf(fields.dependencies).map(referenceOf),
  };
}

export function readBacklog(top: string, { path }: SourceFile): Reading {
  const faults: Fault[] = [];
  function attempt<T>(at: string, step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      faults.push(faultFrom(`${path}/${at}`, error));
      return undefined;
    }
  }

  const files = BACKLOG_FOLDERS.flatMap((folder) => {
    const names = attempt(folder, () => ignoring(MISSING, () => readdirSync(reach(top, folder)))) ?? [];
    return names.filter((name) => BACKLOG_TASK.test(name)).map((name) => ({ folder, at: `${folder}/${name}` }));
  });
  assertItemCount(path, files.length);

  let bytes = 0;
  const items = files.flatMap(({ folder, at }) => {
    const text = attempt(at, () => readSourceText(join(top, at), sourceLimits.markdownBytes));
    bytes += byteLength(text ?? '');
    assertWithinLimit(path, bytes, sourceLimits.trackerBytes);
    const item = text === undefined ? undefined : attempt(at, () => itemOf(text, `${path}/${at}`));
    // Whatever a project calls its last state, only finished tasks are moved to this folder.
    if (item && folder === 'completed' && item.state !== 'dropped') item.state = 'done';
    return item ?? [];
  });
  const { compare } = new Intl.Collator('en', { numeric: true });
  return { items: items.sort((a, b) => compare(a.id, b.id)), faults };
}
