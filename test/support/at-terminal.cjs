// Makes a command take its pipes for a terminal. Under a real pseudo-terminal, a test could not see it being killed.
const fs = require('node:fs');

const { fstatSync } = fs;
fs.fstatSync = (descriptor, ...rest) => {
  const stats = fstatSync(descriptor, ...rest);
  if (descriptor <= 1) stats.isCharacterDevice = () => true;
  return stats;
};
process.stdin.isTTY = true;
process.stdout.isTTY = true;
