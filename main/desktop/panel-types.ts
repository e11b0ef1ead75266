// The one module that the renderer takes its types from, so that moving a type changes one line here and none there.
export type { ListPatch } from './list-feed';
export type { Destination, PanelEvents, PanelState, ShortcutProblem } from './contract';
export type { PanelOperations } from './ipc';
export type { LandingChoice, LandingRequest } from '../git/landing-requests';
export type { ConnectionCheck } from '../hosts/check/check';
export type { Connection } from '../hosts/connection';
export type { Repair } from '../ledger/changes/repair';
export type { ChecklistName } from '../ledger/format/checklist';
export type { Delivery } from '../ledger/format/delivery';
export type { Part } from '../ledger/format/parts';
export type { Priority } from '../ledger/priority';
export type { Conflict } from '../ledger/real-conflicts';
export type { State } from '../ledger/states';
export type { Answer, Collision } from '../memory/merge';
export type { Section, Span } from '../memory/outline';
export type { Failure, InputOf, OutputOf, Reply } from '../operations/define';
export type { RemovableRow } from '../operations/landing/contract';
export type { OpenedSource } from '../operations/source-views/contract';
export type { SourceItem, Tool } from '../sources/types';
export type { DiffLine } from '../text/diff-line';
export type { Settings } from '../settings/schema';
export type { Language } from '../text/language';
export type { Advice, Message } from '../text/message';
export type { MessageRow } from '../workspace/model/messages';
export type { ParkedRow } from '../workspace/model/parked-rows';
export type { SourceSummary } from '../workspace/model/source-list';
export type { Agent, Waiting } from '../workspace/model/roster';
export type {
  Moment,
  Related,
  RepoChange,
  RepoSummary,
  RepoView,
  Stale,
  TaskAddress,
  TaskRow,
} from '../workspace/model/types';
export type { Activity } from '../workspace/queries/activity';
export type { Hit } from '../workspace/queries/search';
export type { SignedEntry } from '../workspace/queries/signed-progress';
export type { SourceWaitRow } from '../workspace/queries/source-waits';
export type { TaskDetail } from '../workspace/queries/task-detail';
export type { LandingRow } from '../workspace/queries/unlanded';
