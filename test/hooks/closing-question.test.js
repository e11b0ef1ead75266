import { expect, test } from 'vitest';
import { closingQuestion } from '../../main/agents/waiting/question';

test.for([
  'Should I use Postgres or SQLite?',
  '**Which table applies?**',
  'Shall I delete `old.db`? (yes/no)',
  'Which do you prefer?\n1. Stripe\n2. Adyen',
  'Two things are open:\n- Which currency?\n- Should refunds be partial?',
  'Which one? I recommend the first.',
  'Please confirm that I may drop the table.',
  '要用 Postgres 还是 SQLite？',
  '需要我删除旧表吗',
  '请确认是否删除旧表。',
])('a reply that ends on %j asks', (ending) => {
  expect(closingQuestion(`I read the code.\r\n\r\n${ending}\n`)).toBe(ending);
});

test.for([
  '',
  'Done.',
  'Why did it fail? The key had expired. I renewed it.',
  'What changed?\n\nThe totals are rounded.',
  '## What changed?\n- The totals',
  'Fixed. Is there anything else I can help with?',
  'Hello! How can I help you today?',
  'Let me know if you want any changes.',
  'The query is:\n```sql\nselect * from t where id = ?\n```',
  'The prompt now reads "Are you sure?"',
  'The customer wrote:\n> Where is my refund?',
  '已完成。还有其他需要吗？',
])('%j does not', (reply) => {
  expect(closingQuestion(reply)).toBeUndefined();
});
