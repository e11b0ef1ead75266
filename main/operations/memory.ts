import * as z from 'zod/mini';
import { ANYONE, type Context, define, PANEL } from './define';
import { anyText, between, flag, root, word } from './fields';

const handlers = () => import('../memory/memory');
const panel = () => import('../memory/editor');
const open = async (input: { root?: string }, context: Context) => (await handlers()).openMemory(input.root, context);

const TARGETS = 'Targets: project-memory, project-daily, user-memory.';
const target = z.string();
/** Chooses among sections or entries that are alike. */
const line = between(1, 10_000_000);
const writing = { root, target, expectedRevision: word, operationId: word };
const file = { root: z.string(), id: z.string() };
const answer = z.strictObject({
  line: z.int(),
  mine: z.array(z.string()),
  theirs: z.array(z.string()),
  keep: z.enum(['mine', 'theirs', 'both']),
});

export const memoryOperations = {
  'memory.status': define({
    summary: 'Say where memory is kept and how full it is.',
    input: z.strictObject({ root }),
    callers: ANYONE,
    run: async (input, context) => (await open(input, context)).status(),
  }),

  'memory.read': define({
    summary: `Read a memory file or one section. ${TARGETS}`,
    input: z.strictObject({
      root,
      target,
      date: word,
      section: word,
      line,
      sectionsOnly: flag,
      limit: between(1, 200_000),
    }),
    callers: ANYONE,
    run: async (input, context) => (await open(input, context)).read(input),
  }),

  'memory.search': define({
    summary: 'Find lines in memory.',
    input: z.strictObject({
      root,
      query: anyText,
      scope: z.optional(z.enum(['project', 'user', 'all'])),
      limit: between(1, 50),
      includeDaily: flag,
    }),
    callers: ANYONE,
    run: async (input, context) => (await open(input, context)).search(input),
  }),

  'memory.append': define({
    summary: `Add a one-line entry to memory. ${TARGETS}`,
    input: z.strictObject({ ...writing, text: anyText, section: z.optional(anyText), line, date: word }),
    callers: ANYONE,
    run: async (input, context) => (await open(input, context)).append(input),
  }),

  'memory.edit': define({
    summary: 'Replace or remove the entry that holds match.',
    input: z.strictObject({
      ...writing,
      section: anyText,
      match: anyText,
      line,
      replacement: z.optional(anyText),
      mode: z.optional(z.enum(['replace', 'remove'])),
    }),
    callers: ANYONE,
    run: async (input, context) => (await open(input, context)).edit(input),
  }),

  'memory.replace-section': define({
    summary: 'Replace a section’s own entries with the list in body. Its prose, tables and subsections stay.',
    input: z.strictObject({ ...writing, section: anyText, line, body: anyText }),
    callers: ANYONE,
    run: async (input, context) => (await open(input, context)).replaceSection(input),
  }),

  'memory.list-revisions': define({
    summary: 'List a memory file’s backups.',
    input: z.strictObject({ root, target, date: word }),
    callers: ANYONE,
    run: async (input, context) => (await open(input, context)).revisions(input),
  }),

  'memory.restore': define({
    summary: 'Bring a backup back. It needs expectedRevision, and backs the current text up first.',
    input: z.strictObject({ ...writing, date: word, name: z.string() }),
    callers: ANYONE,
    run: async (input, context) => (await open(input, context)).restore(input),
  }),

  'memory.prune': define({
    summary: 'Move old daily notes to the archive. It only previews unless dryRun is false.',
    input: z.strictObject({ root, beforeDays: between(1, 3650), dates: word, dryRun: flag, operationId: word }),
    callers: ANYONE,
    run: async (input, context) => (await open(input, context)).prune(input),
  }),

  'memory.files': define({
    summary: 'The memory files of one repository and the global ones, or of every repository.',
    input: z.strictObject({ root: z.string(), everywhere: z.boolean() }),
    callers: PANEL,
    run: async (input, context) => (await panel()).files(await open(input, context), input.everywhere),
  }),

  'memory.open': define({
    summary: 'One memory file, in blocks.',
    input: z.strictObject(file),
    callers: PANEL,
    run: async (input, context) => (await panel()).view(await open(input, context), input.id),
  }),

  'memory.save': define({
    summary: 'Replace some lines of a memory file, keeping what others have changed in it since base.',
    input: z.strictObject({
      ...file,
      base: z.string(),
      line: z.int().check(z.gte(1)),
      endLine: z.int(),
      text: z.string(),
      answers: z.optional(z.array(answer)),
    }),
    callers: PANEL,
    run: async (input, context) => (await panel()).save(await open(input, context), input),
  }),

  'memory.diff': define({
    summary: 'What restoring a backup would change.',
    input: z.strictObject({ ...file, name: z.string() }),
    callers: PANEL,
    run: async (input, context) => (await panel()).diff(await open(input, context), input.id, input.name),
  }),
};
