import type { Language } from '../text/language';
import type { Message } from '../text/message';
import type { SettingsFault } from '../settings/settings';
import type { Settings } from '../settings/schema';
import type { MessageRow } from '../workspace/model/messages';
import type { Agent } from '../workspace/model/roster';
import type { RepoChange, RepoSummary, TaskAddress } from '../workspace/model/types';
import type { ListPatch } from './list-feed';
import type { Windowing } from './system';

/** `everyday` is a key or an editing shortcut that other programs need. */
export type ShortcutProblem = 'taken' | 'everyday';

export interface PanelState {
  repos: RepoSummary[];
  settings: Settings;
  settingsFaults: SettingsFault[];
  language: Language;
  platform: NodeJS.Platform;
  version: string;
  homeFolder: string;
  windowing: Windowing;
  canLaunchAtLogin: boolean;
  /** It runs from a place that will be gone later, so agents cannot be connected to it. */
  mustBeMoved: boolean;
  /** The system did not show the latest notification. */
  hasNotificationFailed: boolean;
  shortcutProblem: ShortcutProblem | undefined;
  /** As of when this state was sent. */
  isFocused: boolean;
  scan?: { folders: number; found: number };
  /** When the owner last had the panel in front of them, before this time. */
  lastLookedAt: number | undefined;
  /** Open items by repository. Both revisions grow with each change. */
  parked: { revision: number; counts: Record<string, number> };
  memoryRevision: number;
  /** Grows when the files of the review that `shell.watch-review` named may have moved. */
  reviewRevision: number;
  /** Grows whenever accepted work may have landed, or been accepted or dismissed. */
  landingRevision: number;
  /** By repository. Each grows when its plans and trackers change, or which of them are tracked or dismissed. */
  sourceRevisions: Record<string, number>;
}

/** Where the app asks the panel to go. With no task, agent or repository, to the inbox. */
export interface Destination {
  repo?: string;
  task?: TaskAddress;
  /** A session's id. */
  agent?: string;
  settings?: boolean;
}

/** What a page starts from. */
export interface Greeting {
  state: PanelState;
  agents: Agent[];
  messages: MessageRow[];
  destination: Destination | undefined;
}

export interface PanelEvents {
  state: PanelState;
  repos: RepoChange[];
  agents: ListPatch<Agent>;
  messages: ListPatch<MessageRow>;
  navigate: Destination;
  failure: Message;
}
