import { agentOperations } from './agents/contract';
import { alarmOperations } from './alarms/contract';
import { briefOperations } from './briefs/contract';
import { claimOperations } from './claims/contract';
import { commitOperations } from './commit/contract';
import { connectOperations } from './connect/contract';
import { doctorOperations } from './doctor/contract';
import { importOperations } from './import/contract';
import { landingOperations } from './landing/contract';
import { memoryOperations } from './memory/contract';
import { memoryEditorOperations } from './memory-editor/contract';
import { messageOperations } from './messages/contract';
import { overviewOperations } from './overview/contract';
import { panelOperations } from './panel/contract';
import { parkedOperations } from './parked/contract';
import { planOperations } from './plan/contract';
import { quickAddOperations } from './quick-add/contract';
import { readingOperations } from './reading/contract';
import { repoOperations } from './repos/contract';
import { resumeOperations } from './resume/contract';
import { reviewOperations } from './review/contract';
import { sampleOperations } from './sample/contract';
import { scanOperations } from './scan/contract';
import { searchOperations } from './search/contract';
import { sourceOperations } from './sources/contract';
import { sourceViewOperations } from './source-views/contract';
import { startOperations } from './start/contract';
import { taskOperations } from './tasks/contract';
import { workOperations } from './work/contract';

/** Every contract, by name. Validation, tool schemas, command help and the panel's types all come from these. */
export const operations = {
  ...agentOperations,
  ...alarmOperations,
  ...briefOperations,
  ...claimOperations,
  ...commitOperations,
  ...connectOperations,
  ...doctorOperations,
  ...importOperations,
  ...landingOperations,
  ...memoryOperations,
  ...memoryEditorOperations,
  ...messageOperations,
  ...overviewOperations,
  ...panelOperations,
  ...parkedOperations,
  ...planOperations,
  ...quickAddOperations,
  ...readingOperations,
  ...repoOperations,
  ...resumeOperations,
  ...reviewOperations,
  ...sampleOperations,
  ...scanOperations,
  ...searchOperations,
  ...sourceOperations,
  ...sourceViewOperations,
  ...startOperations,
  ...taskOperations,
  ...workOperations,
};

export type Operations = typeof operations;
