// How each host's model calls its host's own tools. A host that is named here runs the scenario of loop.test.js.

const patch = (body) => ({ tool: 'apply_patch', input: `*** Begin Patch\n${body}\n*** End Patch\n` });

/** For a host that changes a file only once its agent has read it. */
const readAndEdit = (readTool, editTool) => (path, from, to) => [
  { tool: readTool, input: { file_path: path } },
  { tool: editTool, input: { file_path: path, old_string: from, new_string: to } },
];

/**
 * `create` and `replace` take a whole path, and give a list of steps. `shell` gives one step, and so does `listTask`,
 * for a host with a task list that Ledgerbar follows.
 */
export const DRIVERS = {
  claude: {
    create: (path, line) => [{ tool: 'Write', input: { file_path: path, content: `${line}\n` } }],
    replace: readAndEdit('Read', 'Edit'),
    shell: (command) => ({ tool: 'Bash', input: { command } }),
    listTask: (subject) => ({ tool: 'TaskCreate', input: { subject, description: 'Later' } }),
  },
  codex: {
    create: (path, line) => [patch(`*** Add File: ${path}\n+${line}`)],
    replace: (path, from, to) => [patch(`*** Update File: ${path}\n@@\n-${from}\n+${to}`)],
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
    listTask: (step) => ({ tool: 'update_plan', input: { plan: [{ step, status: 'pending' }] } }),
  },
  dsh: {
    create: (path, line) => [{ tool: 'write', input: { file_path: path, content: `${line}\n` } }],
    replace: readAndEdit('read', 'edit'),
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
    listTask: (content) => ({ tool: 'todo_write', input: { todos: [{ content, status: 'pending' }] } }),
  },
  opencode: {
    create: (filePath, line) => [{ tool: 'write', input: { filePath, content: `${line}\n` } }],
    replace: (filePath, oldString, newString) => [
      { tool: 'read', input: { filePath } },
      { tool: 'edit', input: { filePath, oldString, newString } },
    ],
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
    listTask: (content) => ({ tool: 'todowrite', input: { todos: [{ content, status: 'pending', priority: 'low' }] } }),
  },
  gemini: {
    create: (path, line) => [{ tool: 'write_file', input: { file_path: path, content: `${line}\n` } }],
    replace: (path, from, to) => [
      { tool: 'replace', input: { file_path: path, instruction: 'Change it', old_string: from, new_string: to } },
    ],
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  },
  copilot: {
    create: (path, line) => [{ tool: 'create', input: { path, file_text: `${line}\n` } }],
    replace: (path, from, to) => [{ tool: 'edit', input: { path, old_str: from, new_str: to } }],
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
  },
};
