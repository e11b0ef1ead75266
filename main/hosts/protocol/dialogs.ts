// What a permission request asks, in words for the owner. Nothing that would be allowed is left out.
import type { CallIdentity } from '../../agents/events';
import type { Dialog } from '../../agents/waiting/wait';
import { type Fields, fieldsIn, textIn } from './fields';

const SUBJECT_KEYS = ['command', 'file_path', 'notebook_path', 'path', 'url', 'query', 'pattern'];
const QUESTION_TOOLS = ['AskUserQuestion', 'request_user_input', 'ask_user', 'ExitPlanMode'];
const LINE_MARKS = new Map([
  ['old_string', '-'],
  ['new_string', '+'],
  ['content', '+'],
]);

const subjectKey = (input: Fields) => SUBJECT_KEYS.find((key) => textIn(input[key])) ?? '';
const subjectOf = (input: Fields) => textIn(input[subjectKey(input)]);
const listIn = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsIn) : []);

export function identityOf(sent: Fields): CallIdentity {
  const input = fieldsIn(sent.tool_input);
  const tool = textIn(sent.tool_name);
  // A question's input has gained the answers by the time that its call ends.
  const subject = QUESTION_TOOLS.includes(tool) ? '' : subjectOf(input) || JSON.stringify(Object.entries(input).sort());
  return { tool, subject, subagent: textIn(sent.agent_id) };
}

function argumentLines([key, value]: [string, unknown]): string[] {
  if (value === false || value === null) return [];
  if (typeof value !== 'string') return [`${key}: ${JSON.stringify(value)}`];
  const mark = LINE_MARKS.get(key);
  return mark ? value.split('\n').map((line) => `${mark} ${line}`) : [`${key}: ${value}`];
}

function questionDialog(input: Fields): Dialog {
  const questions = listIn(input.questions);
  const text = questions.map(({ question }) => textIn(question)).join('\n') || textIn(input.plan);
  const options = questions.length === 1 ? listIn(questions[0]?.options).map(({ label }) => textIn(label)) : [];
  return { reason: 'question', text, options };
}

export function dialogOf(sent: Fields): Dialog {
  const tool = textIn(sent.tool_name);
  const input = fieldsIn(sent.tool_input);
  if (QUESTION_TOOLS.includes(tool)) return questionDialog(input);
  const others = Object.entries(input).filter(([key]) => key !== subjectKey(input));
  const detail = others.flatMap(argumentLines).join('\n');
  return { reason: 'permission', tool, text: subjectOf(input) || tool, ...(detail && { detail }) };
}
