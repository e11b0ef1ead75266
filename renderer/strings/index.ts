// Each file beside this one holds one area's text in both languages, so that a phrase and its translation change together.
import type { Language } from '../../main/desktop/panel-types';
import * as activity from './activity';
import * as agents from './agents';
import * as alarms from './alarms';
import * as common from './common';
import * as diff from './diff';
import * as editing from './editing';
import * as imports from './import';
import * as keys from './keys';
import * as landing from './landing';
import * as ledger from './ledger';
import * as memory from './memory';
import * as messages from './messages';
import * as parked from './parked';
import * as records from './records';
import * as repositories from './repositories';
import * as sample from './sample';
import * as settings from './settings';
import * as shell from './shell';
import * as sources from './sources';
import * as start from './start';
import * as task from './task';
import * as verdict from './verdict';
import * as welcome from './welcome';

const textIn = (language: Language) => ({
  ...common[language],
  ...shell[language],
  ...repositories[language],
  ...ledger[language],
  ...task[language],
  ...activity[language],
  ...keys[language],
  agents: agents[language],
  alarms: alarms[language],
  diff: diff[language],
  editing: editing[language],
  imports: imports[language],
  firstRun: welcome[language],
  landing: landing[language],
  messages: messages[language],
  parked: parked[language],
  memory: memory[language],
  records: records[language],
  sample: sample[language],
  settings: settings[language],
  sources: sources[language],
  start: start[language],
  verdict: verdict[language],
});

export const strings = { en: textIn('en'), zh: textIn('zh') };
