import { respondTo } from '../../main/agents/respond';

const TRAITS = { id: 'any', contextBytes: 10_000, hasResidentSection: false, folderVariables: [] };

/** A session that is served in this process, by a host that the product has never heard of. */
export function sessionOf({ root, env, home, now = Date.now }, id, traits) {
  const runtime = { cwd: root, env, home, now };
  return (event) => respondTo(event, { id, host: { ...TRAITS, ...traits } }, runtime);
}

export const editOf = (path) => ({ kind: 'file-edits', edits: [{ path, change: { kind: 'overwrite', text: '' } }] });

/** The same, with each step as a function that resolves to what the agent is told. */
export function workerOf(user, id, traits) {
  const respond = sessionOf(user, id, traits);
  const send = async (event) => (await respond(event)).text ?? '';
  const after = (call, hasFailed = false) => send({ kind: 'after-tool', call, hasFailed, isSubagent: false });
  return {
    send,
    after,
    start: (isAfterCompaction = false) => send({ kind: 'session-start', isAfterCompaction }),
    prompt: () => send({ kind: 'prompt', text: 'Go on', isFromOwner: true }),
    edit: (path = 'code.ts') => after(editOf(path)),
    shell: (command) => after({ kind: 'shell', command, description: '', language: 'bash', folder: '' }),
    /** Runs one of our tools, as its host would. */
    async tool(name, input) {
      await user.run(name === 'start' ? 'claim' : name, input, { session: id, cwd: user.root });
      return after({ kind: 'our-tool', name: `todo_${name}`, input });
    },
  };
}
