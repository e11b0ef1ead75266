import { briefOperations } from '../../operations/briefs/contract';
import { taskOperations as operations } from '../../operations/tasks/contract';
import { add, edit, findBrief } from '../briefs';
import { command } from '../command';

export const commands = {
  init: command(operations.init, { examples: ['init', 'init --language zh'] }),
  add: command(operations.add, {
    words: ['slug', 'title...'],
    examples: [
      'add refund-api "Design the refund API" --goal "Partial refunds work" --files src/refund.ts',
      'add refund-form "Refund form" --depends-on refund-api --subtasks "Layout" --subtasks "Validation"',
      'add - --priority high < brief.md',
      'add refund-log - < brief.md',
    ],
    arrange: findBrief,
    run: add,
  }),
  edit: command(
    { ...operations.edit, input: briefOperations['brief.edit'].input },
    {
      words: ['slug', 'brief'],
      examples: [
        'edit refund-form --subtasks "[x] Layout" --subtasks "Validation"',
        'edit refund-form --priority high',
        'edit refund-form --depends-on ""',
        'edit refund-form --goal - < goal.md',
        'edit refund-form - --base before.md < after.md',
      ],
      run: edit,
    },
  ),
  brief: command(briefOperations['brief.read'], {
    words: ['slug'],
    examples: ['brief refund-form > before.md'],
    print: ({ brief }) => brief,
  }),
  describe: command(operations.describe, {
    words: ['slug', 'description...'],
    examples: ['describe refund-api "Partial refunds, up to the amount paid"'],
  }),
  status: command(operations.status, {
    words: ['slug', 'state'],
    examples: ['status refund-api doing --from todo', 'status refund-api review'],
  }),
  note: command(operations.note, {
    words: ['note...'],
    examples: ['note "12 of 14 tests pass" --slug refund-api', 'note "All pass" --slug refund-api --state review'],
  }),
  checkpoint: command(operations.checkpoint, {
    words: ['summary...'],
    examples: ['checkpoint "The refund API is in review" --next "Wire the form" --slug refund-api'],
  }),
  complete: command(operations.complete, {
    words: ['slug'],
    examples: ['complete refund-api --evidence "14 tests pass" --signoff "Looks good, close it"'],
  }),
  archive: command(operations.archive, {
    words: ['slug'],
    examples: ['archive refund-form --reason "Out of scope" --evidence "No code written" --signoff "Drop it"'],
  }),
  remove: command(operations.remove, { words: ['slug'], examples: ['remove refund-form --reason "Added twice"'] }),
};
