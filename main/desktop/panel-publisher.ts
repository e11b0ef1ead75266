import { MINUTE_MS } from '../text/format';
import { ChangeFeed } from '../workspace/model/change-feed';
import type { MessageRow } from '../workspace/model/messages';
import type { Agent } from '../workspace/model/roster';
import type { Workspace } from '../workspace/model/workspace';
import type { Greeting, PanelEvents, PanelState } from './contract';
import { ListFeed } from './list-feed';

interface PublisherOptions {
  workspace: Workspace;
  state: () => PanelState;
  send: <Name extends keyof PanelEvents>(name: Name, payload: PanelEvents[Name]) => void;
}

/** Tells the page what has changed. A hidden panel is sent nothing, and catches up in one step when it is shown. */
export class PanelPublisher {
  readonly #feed = new ChangeFeed();
  // Every tool call moves an agent's time and its messages' deadline. The panel shows the one to the minute, and not the other.
  readonly #agents = new ListFeed<Agent>((agent) => ({ ...agent, at: Math.floor(agent.at / MINUTE_MS) }));
  readonly #messages = new ListFeed<MessageRow>((message) => ({ ...message, changesAt: undefined }));
  #isShown = false;
  #isOutdated = false;
  #sending: NodeJS.Immediate | undefined;

  constructor(private readonly options: PublisherOptions) {}

  /** Returns the way to stop. */
  start(): () => void {
    const { workspace } = this.options;
    const subscriptions = [
      workspace.on('changed', (repository, slugs) => {
        this.#feed.add(repository, slugs);
        this.stateChanged();
      }),
      ...(['list', 'parked', 'sources'] as const).map((name) => workspace.on(name, this.stateChanged)),
      workspace.on('agents', this.#sendSoon),
    ];
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      this.setShown(false);
    };
  }

  readonly stateChanged = (): void => {
    this.#isOutdated = true;
    this.#sendSoon();
  };

  readonly #sendSoon = (): void => {
    if (this.#isShown) this.#sending ??= setImmediate(() => this.catchUp());
  };

  /** For a page that starts afresh. Later patches build on these. */
  wholeLists(): Pick<Greeting, 'agents' | 'messages'> {
    const { agents, messages } = this.options.workspace;
    this.#agents.take(agents);
    this.#messages.take(messages);
    return { agents, messages };
  }

  setShown(isShown: boolean): void {
    this.#isShown = isShown;
    if (isShown) this.catchUp();
    else this.#cancel();
  }

  /** Sends at once whatever the page has not been told. */
  catchUp(): void {
    this.#cancel();
    this.#sendState();
    this.#sendLists();
  }

  #sendState(): void {
    if (!this.#isOutdated) return;
    this.#isOutdated = false;
    const changes = this.#feed.take();
    if (changes.length > 0) this.options.send('repos', changes);
    this.options.send('state', this.options.state());
  }

  #sendLists(): void {
    const { workspace, send } = this.options;
    const agents = this.#agents.take(workspace.agents);
    if (agents) send('agents', agents);
    const messages = this.#messages.take(workspace.messages);
    if (messages) send('messages', messages);
  }

  #cancel(): void {
    clearImmediate(this.#sending);
    this.#sending = undefined;
  }
}
