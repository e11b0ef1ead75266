import { read, rewrite, write } from './folders';

// The original plugin's writes, written from its description and independently of Ledgerbar's code.
const unquoted = (text) => text.trim().replace(/^["']|["']$/g, '');
const parseValue = (text) =>
  /^\[.*\]$/.test(text) ? text.slice(1, -1).split(',').map(unquoted).filter(Boolean) : unquoted(text);
const formatValue = (value) =>
  Array.isArray(value) ? `[${value.map(formatValue).join(', ')}]` : JSON.stringify(value);

/** Changes a ledger as the original plugin would. */
export function originalPlugin(root) {
  const fileOf = (slug) => `_todo/tasks/${slug}.md`;
  const stamp = () => new Date().toISOString().slice(0, 19).replace('T', ' ');

  function readTask(slug) {
    const [, front, body] = /^---\n([^]*?)\n---\n([^]*)/.exec(read(root, fileOf(slug)));
    const pairs = [...front.matchAll(/^([A-Za-z_-]+):\s*(.*)$/gm)].map(([, key, value]) => [key, parseValue(value)]);
    return { keys: Object.fromEntries(pairs), body };
  }

  function writeTask(slug, keys, body) {
    const front = Object.entries(keys).map(([key, value]) => `${key}: ${formatValue(value)}`);
    write(root, fileOf(slug), ['---', ...front, '---', body].join('\n'));
  }

  function log(text) {
    rewrite(
      root,
      '_todo/context/log.md',
      (old) => `${old.trimEnd()}\n- ${stamp()} [#${old.split('[#').length}] ${text}\n`,
    );
  }

  return {
    keysOf: (slug) => readTask(slug).keys,
    status(slug, state) {
      const { keys, body } = readTask(slug);
      writeTask(slug, { ...keys, status: state }, body);
      const row = new RegExp(`^- \\[\\w+\\](?= (\\*\\*)?${slug}\\b)`, 'm');
      for (const view of ['tasks', 'todo']) {
        rewrite(root, `_todo/${view}.md`, (text) => text.replace(row, `- [${state}]`));
      }
      log(`todo_status ${slug} → ${state}`);
    },
    note(slug, note) {
      const { keys, body } = readTask(slug);
      const noted = body.replace(/## Progress\n[^]*?(?=\n## )/, (section) => {
        const kept = section.split('\n').filter((line) => !/^[(（].*[)）]$/.test(line.trim()));
        return `${kept.join('\n').trimEnd()}\n- ${stamp().slice(0, 10)} ${note}\n`;
      });
      writeTask(slug, keys, noted);
      log(note);
    },
  };
}
