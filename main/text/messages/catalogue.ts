import { agentsMessages } from './agents';
import { checkMessages } from './check';
import { commitMessages } from './commit';
import { desktopMessages } from './desktop';
import { editMessages } from './edit';
import { filesMessages } from './files';
import { generalMessages } from './general';
import { hostsMessages } from './hosts';
import { importMessages } from './import';
import { inputMessages } from './input';
import { landingMessages } from './landing';
import { ledgerMessages } from './ledger';
import { mailMessages } from './mail';
import { memoryMessages } from './memory';
import { parkedMessages } from './parked';
import { problemsMessages } from './problems';
import { reposMessages } from './repos';
import { reviewMessages } from './review';
import { sampleMessages } from './sample';
import { settingsMessages } from './settings';
import { sourceFileMessages } from './source-files';
import { startMessages } from './start';
import { terminalMessages } from './terminal';

/**
 * Every refusal and problem, by id. Ids start with their area, as in `ledger.no-such-task`.
 * It is built on first use, since most commands and hooks word no message and should not pay for it.
 */
export const buildCatalogue = () => ({
  ...generalMessages(),
  ...filesMessages(),
  ...settingsMessages(),
  ...reposMessages(),
  ...ledgerMessages(),
  ...editMessages(),
  ...problemsMessages(),
  ...commitMessages(),
  ...reviewMessages(),
  ...landingMessages(),
  ...parkedMessages(),
  ...memoryMessages(),
  ...mailMessages(),
  ...agentsMessages(),
  ...hostsMessages(),
  ...checkMessages(),
  ...sourceFileMessages(),
  ...importMessages(),
  ...startMessages(),
  ...sampleMessages(),
  ...terminalMessages(),
  ...inputMessages(),
  ...desktopMessages(),
});
