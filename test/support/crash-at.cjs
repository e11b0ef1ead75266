// Preloaded: kills the process just before its Nth change to the file system, or half-way through it for a write.
const fs = require('node:fs');

let stepsLeft = Number(process.env.CRASH_AT);
const { writeSync } = fs;
for (const name of ['mkdirSync', 'openSync', 'writeFileSync', 'renameSync', 'unlinkSync', 'rmdirSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    const [target, content] = args;
    const onlyReads =
      name === 'openSync' && (content === 'r' || (typeof content === 'number' && !(content & fs.constants.O_WRONLY)));
    if (!onlyReads && --stepsLeft === 0) {
      if (name === 'writeFileSync' && typeof target === 'number')
        writeSync(target, content.slice(0, content.length >> 1));
      process.kill(process.pid, 'SIGKILL');
    }
    return real(...args);
  };
}
