// The export of beads, which has a JSON object on each line.
import type { Priority } from '../ledger/priority';
import { splitLines } from '../text/lines';
import { message } from '../text/message';
import { unlessFailed } from '../text/refusal';
import { type Fault, faultAt, type Reading, readSourceText } from './files';
import { sourceLimits } from './limits';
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

const PRIORITY_BY_NUMBER: Priority[] = ['urgent', 'high', 'normal', 'low', 'low'];

/** Agents often leave the field for criteria empty, and list them in the description. */
const CRITERIA_IN_PROSE = /^[#* ]{0,8}acceptance criteria[:* ]{0,4}\n\n?((?:.+\n?)+)/im;

/** An export also holds deleted issues, templates, and records of other kinds, such as memories. */
const isIssue = (record: Fields): boolean =>
  record.status !== 'tombstone' && record.is_template !== true && (record._type ?? 'issue') === 'issue';

function itemOf(issue: Fields, path: string, line: number): SourceItem {
  const links = valuesOf(issue.dependencies).filter(isFields);
  const linked = (type: string) => links.filter((link) => link.type === type).map((link) => textOf(link.depends_on_id));
  const state = stateNamed(issue.status);
  const description = paragraphs(issue.description, issue.design, issue.notes);
  const asksPerson = valuesOf(issue.labels).includes('human') || issue.await_type === 'human';
  return {
    id: textOf(issue.id),
    title: textOf(issue.title),
    state,
    path,
    line,
    parent: linked('parent-child')[0],
    description,
    criteria: criteriaIn(textOf(issue.acceptance_criteria) || (CRITERIA_IN_PROSE.exec(description)?.[1] ?? '')),
    priority: PRIORITY_BY_NUMBER[Number.parseInt(textOf(issue.priority))],
    dependsOn: linked('blocks'),
    awaitsPerson: asksPerson && state !== 'done' && state !== 'dropped',
  };
}

const updatedAt = (issue: Fields): number => Date.parse(textOf(issue.updated_at));

export function readBeads(file: string, { path }: SourceFile): Reading {
  const issues = new Map<string, { issue: Fields; line: number }>();
  const faults: Fault[] = [];
  for (const [index, text] of splitLines(readSourceText(file, sourceLimits.trackerBytes)).entries()) {
    if (text.trim() === '') continue;
    assertItemCount(path, issues.size + faults.length);
    const line = index + 1;
    const issue = unlessFailed((): unknown => JSON.parse(text.trim()));
    if (issue === undefined) {
      faults.push(faultAt(path, message('sources.not-json'), line));
    } else if (!isFields(issue) || (isIssue(issue) && !(textOf(issue.id) && textOf(issue.title)))) {
      faults.push(faultAt(path, message('sources.not-a-task'), line));
    } else {
      // A merge can leave two versions of an issue.
      const earlier = issues.get(textOf(issue.id));
      const isOutdated = earlier && updatedAt(earlier.issue) > updatedAt(issue);
      if (!isOutdated) issues.set(textOf(issue.id), { issue, line });
    }
  }
  const kept = [...issues.values()].filter(({ issue }) => isIssue(issue));
  return { items: kept.map(({ issue, line }) => itemOf(issue, path, line)), faults };
}
