import type { Message } from '../text/message';
import type { Param } from '../text/messages/entry';
import type { Flag } from './arguments';

/** An operation names a bad field by its key, which may not be what the command calls it. */
export function withFlagNames(told: Message, flags: Flag[]): Message {
  const params = Object.entries(told.params ?? {}).map(([name, param]): [string, Param | Message] => {
    if (typeof param === 'object' && 'id' in param) return [name, withFlagNames(param, flags)];
    const flag = told.id === 'input.field' && name === 'field' ? flags.find(({ key }) => key === param) : undefined;
    return [name, flag?.name ?? param];
  });
  return { ...told, params: Object.fromEntries(params) };
}
