// Preloaded: kills the process just before its Nth change to the file system, or half-way through it for a write.
// With CRASH_ON, only changes whose call and paths match that pattern count. With PAUSE, it stops instead of dying.
const fs = require('node:fs');

let stepsLeft = Number(process.env.CRASH_AT ?? 1);
const wanted = new RegExp(process.env.CRASH_ON ?? '');
const { writeSync } = fs;

function interrupt(name, [target, content]) {
  if (process.env.PAUSE) {
    writeSync(2, 'paused\n');
    process.kill(process.pid, 'SIGSTOP');
    return;
  }
  if (name === 'writeFileSync' && typeof target === 'number') writeSync(target, content.slice(0, content.length >> 1));
  process.kill(process.pid, 'SIGKILL');
}

for (const name of [
  'mkdirSync',
  'openSync',
  'writeFileSync',
  'linkSync',
  'renameSync',
  'rmSync',
  'unlinkSync',
  'rmdirSync',
]) {
  const real = fs[name];
  fs[name] = (...args) => {
    const [target, content] = args;
    const onlyReads =
      name === 'openSync' && (content === 'r' || (typeof content === 'number' && !(content & fs.constants.O_WRONLY)));
    if (!onlyReads && wanted.test(`${name} ${target} ${content}`) && --stepsLeft === 0) interrupt(name, args);
    return real(...args);
  };
}
