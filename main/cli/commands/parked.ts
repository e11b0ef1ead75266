import * as z from 'zod/mini';
import { call } from '../../operations/call';
import { about } from '../../operations/fields';
import { parkedOperations as operations } from '../../operations/parked/contract';
import { quickAddOperations } from '../../operations/quick-add/contract';
import { scanOperations } from '../../operations/scan/contract';
import { cleanTitle, type Item, KINDS } from '../../parked/item';
import { earlierLines, itemText } from '../../parked/lines';
import { similarItem } from '../../parked/similar';
import { type Command, command, declined } from '../command';
import { confirm, paint, readSecret, table } from '../terminal';

const ID = '20270102-0930';

function deciding(decision: string, summary: string): [string, Command] {
  const operation = { ...operations['parked.decide'], summary };
  const run: Command['run'] = (input, context) => call(operation, { ...input, decision }, context);
  return [
    `parked ${decision}`,
    command<unknown>(operation, { words: ['id'], hidden: ['decision'], examples: [`parked ${decision} ${ID}`], run }),
  ];
}

function itemTable(items: Item[], isAll: boolean): string[] {
  const byId = new Map(items.map((item) => [item.id, item]));
  return table(
    items.map((item) => {
      const similar = similarItem(item, (id) => byId.get(id));
      const asides = [...(similar ? [`similar to ${similar.id}`] : []), ...(isAll ? [item.project] : [])];
      return [
        ['bold', item.id],
        item.status === 'open' ? item.kind : item.status,
        [cleanTitle(item.title), ...asides.map((aside) => paint('dim', aside))].join('  '),
      ];
    }),
  );
}

/** `--all` is what the other commands call the tool's `scope: all`. */
const listing = {
  ...operations['parked.list'],
  input: z.extend(operations['parked.list'].input, {
    all: about('Of every repository', z.optional(z.boolean())),
  }),
};

/** An agent must say why it parks something. A person need not. */
const adding = {
  ...operations['parked.add'],
  input: z.extend(operations['parked.add'].input, {
    kind: about('Why it is parked, if not as a todo', z.optional(z.enum(KINDS))),
  }),
};

export const commands: Record<string, Command> = {
  parked: command(listing, {
    examples: ['parked', 'parked --all', 'parked --closed'],
    run: ({ all, ...input }, context) =>
      call(operations['parked.list'], all ? { ...input, scope: 'all' } : input, context),
    print: ({ items, isAll, unreadable }) => [
      ...itemTable(items, isAll),
      ...(items.length + unreadable.length > 0 ? [] : ['Nothing is parked.']),
      ...unreadable.map((fault) => paint('red', `Not loaded: ${fault}`)),
    ],
  }),
  'parked add': command(adding, {
    words: ['title...'],
    examples: ['parked add "Try the new bundler"', 'parked add "Drop Node 20" --kind proposal'],
    run: (input, context) => call(operations['parked.add'], { kind: 'todo', ...input }, context),
  }),
  'parked show': command(operations['parked.show'], {
    words: ['id'],
    examples: [`parked show ${ID}`],
    print: ({ item, similar }) => [
      itemText(item),
      ...earlierLines(item),
      ...(similar ? [`similar to ${similar.id}: ${similar.title}`] : []),
    ],
  }),
  'parked update': command(operations['parked.update'], {
    words: ['id'],
    examples: [`parked update ${ID} --note "After the release"`],
  }),
  ...Object.fromEntries([
    deciding('approve', 'Make a proposal a to-do.'),
    deciding('reject', 'Turn a proposal down.'),
    deciding('done', 'Mark an item done.'),
    deciding('drop', 'Give an item up.'),
    deciding('reopen', 'Open a closed item again.'),
  ]),
  'parked merge': command(operations['parked.merge'], {
    words: ['id', 'into'],
    examples: [`parked merge ${ID} 20270101-1745`],
  }),
  'parked delete': command(operations['parked.delete'], {
    words: ['id'],
    asks: true,
    examples: [`parked delete ${ID}`],
    run: async (input, context, isAgreed) =>
      isAgreed || context.caller !== 'terminal' || (await confirm('Delete it for good?'))
        ? call(operations['parked.delete'], input, context)
        : declined(),
  }),
  'parked queue': command(operations['parked.queue'], { words: ['id'], examples: [`parked queue ${ID}`] }),
  'parked promote': command(quickAddOperations['parked.promote'], {
    words: ['id'],
    examples: [`parked promote ${ID}`],
  }),
  'parked key': command(scanOperations['scan.key'], {
    examples: ['parked key', 'parked key --remove'],
    hidden: ['key'],
    async run(input, context) {
      const endpoint = await call(scanOperations['scan.endpoint'], {}, context);
      if (!endpoint.ok) return endpoint;
      const key = input.remove ? undefined : await readSecret(`Key for ${endpoint.value.url}: `);
      return call(scanOperations['scan.key'], { ...input, key }, context);
    },
  }),
};
