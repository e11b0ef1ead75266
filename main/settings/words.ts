import type { Expected } from './schema';

/** Completes "It must be …". */
export function expectedText(expected: Expected): string {
  switch (expected.kind) {
    case 'onOff':
      return 'true or false, without quotes';
    case 'number':
      return `a number from ${expected.least} to ${expected.most}`;
    case 'choice':
      return `one of ${expected.choices.map((choice) => `"${choice}"`).join(', ')}`;
    case 'time':
      return 'a time such as "22:00"';
    case 'text':
      return 'text of at most 1000 characters';
    case 'address':
      return 'an http or https address with no password in it';
    case 'folderName':
      return 'the name of one folder';
    case 'spelling':
      return `spelled "${expected.name}"`;
  }
}
