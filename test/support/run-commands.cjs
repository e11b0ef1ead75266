const { readFileSync } = require('node:fs');
const { runCommandLine } = require('../../dist/commands/main.cjs');

(async () => {
  for (const command of JSON.parse(readFileSync(0, 'utf8'))) process.exitCode ||= await runCommandLine(command);
})();
