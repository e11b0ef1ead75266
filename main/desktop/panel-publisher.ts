import { ChangeFeed } from '../workspace/model/change-feed';
import type { Workspace } from '../workspace/model/workspace';
import type { PanelEvents, PanelState } from './contract';

interface PublisherOptions {
  workspace: Workspace;
  state: () => PanelState;
  send: <Name extends keyof PanelEvents>(name: Name, payload: PanelEvents[Name]) => void;
}

/** Tells the page what has changed. A hidden panel is sent nothing, and catches up in one step when it is shown. */
export class PanelPublisher {
  readonly #feed = new ChangeFeed();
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
      ...(['list', 'agents', 'parked'] as const).map((name) => workspace.on(name, this.stateChanged)),
    ];
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      this.setShown(false);
    };
  }

  readonly stateChanged = (): void => {
    this.#isOutdated = true;
    if (this.#isShown) this.#sending ??= setImmediate(() => this.catchUp());
  };

  setShown(isShown: boolean): void {
    this.#isShown = isShown;
    if (isShown) this.catchUp();
    else this.#cancel();
  }

  /** Sends at once whatever the page has not been told. */
  catchUp(): void {
    this.#cancel();
    if (!this.#isOutdated) return;
    this.#isOutdated = false;
    const changes = this.#feed.take();
    if (changes.length > 0) this.options.send('repos', changes);
    this.options.send('state', this.options.state());
  }

  #cancel(): void {
    clearImmediate(this.#sending);
    this.#sending = undefined;
  }
}
