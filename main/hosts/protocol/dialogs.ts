// What a permission request asks, in words for the owner. Nothing that would be allowed is left out.
import type { CallIdentity } from '../../agents/events';
import type { Dialog } from '../../agents/waiting/wait';
import { type Fields, fieldsIn, textIn } from './fields';

const SUBJECT_KEYS = ['command', 'file_path', 'notebook_path', 'path', 'url', 'query', 'pattern', 'plan'];
const QUESTION_TOOLS = ['AskUserQuestion', 'request_user_input'];
const LINE_MARKS = new Map([
  ['old_string', '-'],
  ['new_string', '+'],
  ['content', '+'],
]);

const subjectKey = (input: Fields) => SUBJECT_KEYS.find((key) => textIn(input[key])) ?? '';
const listIn = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsIn) : []);

export function identityOf(sent: Fields): CallIdentity {
  const input = fieldsIn(sent.tool_input);
  return { tool: textIn(sent.tool_name), subject: textIn(input[subjectKey(input)]), subagent: textIn(sent.agent_id) };
}

function argumentLines([key, value]: [string, unknown]): string[] {
  if (value === false || value === '' || value === null) return [];
  if (typeof value !== 'string') return [`${key}: ${JSON.stringify(value)}`];
  const mark = LINE_MARKS.get(key);
  return mark ? value.split('\n').map((line) => `${mark} ${line}`) : [`${key}: ${value}`];
}

function questionDialog(questions: Fields[]): Dialog {
  const text = questions.map(({ question }) => textIn(question)).join('\n');
  const options = questions.length === 1 ? listIn(questions[0]?.options).map(({ label }) => textIn(label)) : [];
  return { reason: 'question', text, options };
}

export function dialogOf(sent: Fields): Dialog {
  const { tool, subject } = identityOf(sent);
  const input = fieldsIn(sent.tool_input);
  if (QUESTION_TOOLS.includes(tool)) return questionDialog(listIn(input.questions));
  const others = Object.entries(input).filter(([key]) => key !== subjectKey(input));
  const detail = others.flatMap(argumentLines).join('\n');
  return { reason: 'permission', tool, text: subject || tool, ...(detail && { detail }) };
}
