import { findProgram } from '../fs/find-program';
import { fieldsOf, type Git } from './runner';

/** The settings that name a program to sign with, and git's default for each. */
const PROGRAMS = { 'gpg.openpgp.program': 'gpg', 'gpg.x509.program': 'gpgsm', 'gpg.ssh.program': 'ssh-keygen' };
const KEY_COMMAND = 'gpg.ssh.defaultkeycommand';

/** Settings under which signing runs only what the owner's global or system config names, whatever the repository's does. */
export async function signingSettings(git: Git): Promise<Record<string, string>> {
  const fields = await fieldsOf(git, ['config', '--list', '--null', '--show-scope']);
  const owners = new Map<string, string>();
  let hasKeyCommand = false;
  for (let index = 0; index < fields.length; index += 2) {
    const [key = '', ...value] = (fields[index + 1] ?? '').split('\n');
    const isOwners = fields[index] === 'global' || fields[index] === 'system';
    // `gpg.program` is an older name for the same setting.
    if (isOwners) owners.set(key === 'gpg.program' ? 'gpg.openpgp.program' : key, value.join('\n'));
    if (key === KEY_COMMAND) hasKeyCommand = true;
  }
  const settings: Record<string, string> = {};
  for (const [key, usual] of Object.entries(PROGRAMS)) {
    settings[key] = owners.get(key) ?? findProgram(usual) ?? usual;
  }
  // A setting cannot be taken away, so the repository's command gives way to one that finds no key.
  if (hasKeyCommand) settings[KEY_COMMAND] = owners.get(KEY_COMMAND) ?? 'false';
  return settings;
}
