import type { Context } from './define';
import { ledgerbarHome } from '../settings/home';

export function processContext(caller: Context['caller']): Context {
  return { caller, cwd: process.cwd(), env: process.env, home: ledgerbarHome(), now: Date.now };
}
