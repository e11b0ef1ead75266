import type { ConnectionCheck, Part, Remedy } from '../hosts/check/check';
import { listOf } from '../text/format';
import { paint } from './terminal';

const PARTS: Record<Part, string> = { settings: 'settings', launcher: 'launcher', server: 'MCP server', hook: 'hook' };

const REMEDIES: Record<Remedy, (host: string) => string> = {
  connect: (host) => `Run "ledgerbar connect ${host}".`,
  'disconnect-first': (host) => `Run "ledgerbar disconnect ${host}", then "ledgerbar connect ${host}".`,
  'edit-file': () => 'Mend that file, then check again.',
};

function hostLines({ host, name, working, faults, isOutdated }: ConnectionCheck): string[] {
  if (faults.length === 0) {
    const answered = `${paint('green', 'ok')}     ${name}: ${listOf(working.map((part) => PARTS[part]))} answered`;
    return isOutdated ? [answered, `       The connection can be updated. ${REMEDIES.connect(host)}`] : [answered];
  }
  const remedies = new Set(faults.map(({ remedy }) => REMEDIES[remedy](host)));
  const details = [...faults.flatMap(({ problem }) => problem.split('\n')), ...remedies];
  return [`${paint('red', 'error')}  ${name}`, ...details.map((line) => `       ${line}`)];
}

export function checkLines(checks: ConnectionCheck[]): string[] {
  return checks.length > 0 ? checks.flatMap(hostLines) : ['No agent is connected. Run "ledgerbar connect".'];
}
