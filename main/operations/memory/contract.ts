import * as z from 'zod/mini';
import type { Memory } from '../../memory/memory';
import { ANYONE, contracts, type Result, returns } from '../define';
import { about, anyText, between, flag, root, word } from '../fields';

const TARGETS = 'Targets: project-memory, project-daily, user-memory.';
const target = about('Which memory', z.string());
const section = about('Its heading', anyText);
const line = about('Chooses among alike sections or entries', between(1, 10_000_000));
const date = about('Of a daily note, YYYY-MM-DD', word);
const operationId = about('Makes a retry harmless', word);
const writing = { root, target, expectedRevision: about('Refuse unless it is still this', word), operationId };

export const memoryOperations = contracts('memory', {
  'memory.status': {
    summary: 'Say where memory is kept and how full it is.',
    input: z.strictObject({ root }),
    callers: ANYONE,
    effect: 'reads',
    output: returns<Result<Memory['status']>>(),
  },

  'memory.read': {
    summary: `Read a memory file or one section. ${TARGETS}`,
    input: z.strictObject({
      root,
      target,
      date,
      section: about('Only this heading', word),
      line,
      sectionsOnly: about('List the headings', flag),
      limit: about('In characters', between(1, 200_000)),
    }),
    callers: ANYONE,
    effect: 'reads',
    output: returns<Result<Memory['read']>>(),
  },

  'memory.search': {
    summary: 'Find lines in memory.',
    input: z.strictObject({
      root,
      query: about('Words to find', anyText),
      scope: about('Whose memory', z.optional(z.enum(['project', 'user', 'all']))),
      limit: about('Most lines', between(1, 50)),
      includeDaily: about('Daily notes too', flag),
    }),
    callers: ANYONE,
    effect: 'reads',
    output: returns<Result<Memory['search']>>(),
  },

  'memory.append': {
    summary: `Add a one-line entry to memory. ${TARGETS}`,
    input: z.strictObject({
      ...writing,
      text: about('The entry', anyText),
      section: about('Its heading', z.optional(anyText)),
      line,
      date,
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Result<Memory['append']>>(),
  },

  'memory.edit': {
    summary: 'Replace or remove the entry that holds the text to match.',
    input: z.strictObject({
      ...writing,
      section,
      match: about('Text in the entry', anyText),
      line,
      replacement: about('The new entry', z.optional(anyText)),
      mode: about('What to do', z.optional(z.enum(['replace', 'remove']))),
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Result<Memory['edit']>>(),
  },

  'memory.replace-section': {
    summary: 'Replace a section’s own entries with a list. Its prose, tables and subsections stay.',
    input: z.strictObject({ ...writing, section, line, body: about('A Markdown list', anyText) }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Result<Memory['replaceSection']>>(),
  },

  'memory.list-revisions': {
    summary: 'List a memory file’s backups.',
    input: z.strictObject({ root, target, date }),
    callers: ANYONE,
    effect: 'reads',
    output: returns<Result<Memory['revisions']>>(),
  },

  'memory.restore': {
    summary: 'Bring a backup back. It needs the revision that was last read, and backs the current text up first.',
    input: z.strictObject({ ...writing, date, name: about('Of the backup', z.string()) }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Result<Memory['restore']>>(),
  },

  'memory.prune': {
    summary: 'Move old daily notes to the archive. It only previews unless the dry run is set to false.',
    input: z.strictObject({
      root,
      beforeDays: about('Older than this many days', between(1, 3650)),
      dates: about('Only these, with commas', word),
      dryRun: about('Only preview', flag),
      operationId,
    }),
    callers: ANYONE,
    effect: 'writes',
    output: returns<Result<Memory['prune']>>(),
  },
});
