import { app } from 'electron';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS } from '../text/format';
import { dayOf } from '../ledger/format/dates';

/** The day on which the sample's story ends. */
const LAST_DAY = Date.parse('2026-06-10');

/** Walked by hand, because `cpSync` cannot read from the app's archive. */
function copyTree(from: string, to: string, rewrite: (text: string) => string): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) copyTree(source, target, rewrite);
    else writeFileSync(target, rewrite(readFileSync(source, 'utf8')));
  }
}

/** Copies the sample repositories somewhere writable, dated so that they end yesterday. Earlier copies are kept. */
export function copySample(home: string, now: number): string[] {
  const source = join(app.getAppPath(), 'resources', 'sample-workspace');
  const shift = Date.parse(dayOf(now)) - DAY_MS - LAST_DAY;
  const redate = (text: string) => text.replace(/\b2026-\d\d-\d\d/g, (day) => dayOf(Date.parse(day) + shift));
  return readdirSync(source).map((name) => {
    const target = join(home, 'sample-workspace', name);
    if (!existsSync(target)) copyTree(join(source, name), target, redate);
    return target;
  });
}
