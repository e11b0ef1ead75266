import { app, powerMonitor } from 'electron';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { launcherPath } from '../hosts/launcher';
import { isPassingPlace } from '../hosts/passing-place';
import { countOf, onWaitsChanged, waitsIn } from '../workspace/queries/waits';
import { MINUTE_MS } from '../text/format';
import { reasonOf } from '../text/refusal';
import type { Context } from '../operations/define';
import { readBack } from '../operations/read-back';
import { watchLandings } from '../workspace/watch/watch-landings';
import { SourceWatch } from '../workspace/watch/watch-sources';
import { watchWorkspace, type WorkspaceWatch } from '../workspace/watch/watch-workspace';
import { Workspace } from '../workspace/model/workspace';
import { RepositoryImporter } from './repository-importer';
import { ReviewWatch } from './review-watch';
import type { AppLog } from './app-log';
import { Attention } from './attention';
import type { Destination, Greeting, PanelState } from './contract';
import { serveIpc } from './ipc';
import { MemoryWatch } from './memory-watch';
import { startNotifier } from './notifier';
import { PanelPublisher } from './panel-publisher';
import { PanelWindow, windowing } from './panel-window';
import type { DesktopParts } from './parts';
import { Preferences } from './preferences';
import type { Request } from './request';
import { JsonStore } from './json-store';
import { strings } from './strings';
import { canLaunchAtLogin } from './system';
import type { Command } from './tray/menu';
import type { StatusTray } from './tray/tray';
import { AppWorker } from './worker/app-worker';

/** The panel is painted first, and a burst of changes rebuilds the menu once. */
const TRAY_WAIT_MS = 30;

/** The running app: it owns each part, and passes events between them. */
export class Desktop implements DesktopParts {
  readonly worker: AppWorker;
  readonly preferences: Preferences;
  readonly workspace: Workspace;
  readonly context: Context;
  readonly attention: Attention;
  readonly panel: PanelWindow;
  readonly importer: RepositoryImporter;
  readonly review = new ReviewWatch(
    (review) => this.worker.run('operation', { name: 'panel.work', input: { ...review } }),
    () => this.#publisher.stateChanged(),
  );
  readonly memory = new MemoryWatch(
    () => this.#publisher.stateChanged(),
    (error) => this.#log(error),
  );
  readonly #tray: StatusTray;
  readonly #sources: SourceWatch;
  readonly #windowState: JsonStore;
  readonly #stops: (() => unknown)[] = [];
  readonly #stopIpc: () => void;
  readonly #started: Promise<void>;
  readonly #publisher: PanelPublisher;
  #watch: WorkspaceWatch | undefined;
  #trayTimer: NodeJS.Timeout | undefined;
  #trayClock: NodeJS.Timeout | undefined;
  /** Held until the page has asked for it. */
  #firstDestination: Destination | undefined;
  #hasPage = false;
  #hasNotificationFailed = false;
  #landingRevision = 0;

  constructor(
    home: string,
    readonly log: AppLog,
    tray: StatusTray,
  ) {
    this.#tray = tray;
    const now = () => Date.now();
    const { env } = process;
    this.worker = new AppWorker({
      file: join(app.getAppPath(), 'dist', 'app', 'worker.js'),
      home,
      onWritten: (written) => readBack(this.workspace)(written),
    });
    this.preferences = new Preferences(home, this.worker, {
      shortcut: () => this.#attempt(this.panel.toggle()),
      change: () => {
        this.panel.pin(this.preferences.current.alwaysOnTop);
        this.workspace.updateStaleness();
        this.#publisher.stateChanged();
        this.#updateTraySoon();
      },
    });
    this.preferences.apply();
    this.workspace = new Workspace({
      home,
      env,
      now,
      thresholds: () => this.preferences.current,
      askGit: (top, files, since) => this.worker.run('uncommittedSince', { top, files, since }),
    });
    this.context = {
      caller: 'panel',
      cwd: homedir(),
      env,
      home,
      now,
      workspace: this.workspace,
    };
    this.#sources = new SourceWatch(this.workspace, {
      summarise: (question) => this.worker.run('summariseSources', question),
      tracked: (root) => this.worker.run('trackedRefs', root),
      failed: this.#log,
    });
    this.#publisher = new PanelPublisher({
      workspace: this.workspace,
      state: () => this.#state(),
      send: (name, payload) => this.panel.send(name, payload),
    });
    this.#windowState = new JsonStore(home, 'window', this.worker);
    this.attention = new Attention(this.#windowState, now);
    this.panel = new PanelWindow(this.#windowState, {
      focus: () => {
        this.attention.arrive();
        this.#publisher.stateChanged();
        this.#reread();
        this.#prepareForReview();
      },
      blur: () => {
        this.attention.leave().catch(this.#log);
        this.#publisher.stateChanged();
      },
      shown: (isShown) => {
        this.#watch?.setShown(isShown);
        this.#publisher.setShown(isShown);
        this.review.setShown(isShown);
      },
      failed: this.#log,
    });
    this.panel.pin(this.preferences.current.alwaysOnTop);
    const { panel, worker } = this;
    this.importer = new RepositoryImporter({
      panel,
      worker,
      text: () => strings[this.preferences.language],
      progressed: this.#publisher.stateChanged,
    });
    this.#stopIpc = serveIpc(this);
    this.#started = this.#start();
    tray.onCommand((command) => this.#attempt(this.#run(command)));
  }

  async #start(): Promise<void> {
    const { workspace, preferences, attention } = this;
    await workspace.readList().catch(this.#log);
    this.#updateTray();
    powerMonitor.on('resume', this.#reread).on('unlock-screen', this.#reread);
    const watch = watchWorkspace(workspace, this.#log);
    this.#watch = watch;
    watch.setShown(this.panel.window.isVisible());
    watch.ready.then(() => this.#renewLauncher()).catch(this.#log);
    this.#sources.start();
    this.#stops.push(
      () => this.#sources.stop(),
      () => powerMonitor.off('resume', this.#reread).off('unlock-screen', this.#reread),
      this.#publisher.start(),
      workspace.on('changed', this.#updateTraySoon),
      workspace.on('list', this.#updateTraySoon),
      onWaitsChanged(workspace, this.#updateTraySoon),
      watch.stop,
      watchLandings(workspace, {
        check: () => this.worker.runOperation('landing.check', {}),
        changed: () => {
          this.#landingRevision++;
          this.#publisher.stateChanged();
        },
        failed: this.#log,
      }),
      () => this.memory.stop(),
      () => this.review.follow(undefined),
      startNotifier({
        workspace,
        preferences,
        store: new JsonStore(this.context.home, 'notified', this.worker),
        isOnScreen: (repo, agent) => attention.isOnScreen(repo, agent),
        open: (destination) => this.#attempt(this.open(destination)),
        delivered: (wasShown) => {
          this.#hasNotificationFailed = !wasShown;
          this.#publisher.stateChanged();
        },
        failed: this.#log,
      }),
    );
  }

  /** After an upgrade or a move, the hosts' launcher must lead to this copy of the app. */
  async #renewLauncher(): Promise<void> {
    if (existsSync(launcherPath(this.context.home))) await this.worker.run('renewConnections', undefined);
  }

  readonly #log = (error: unknown): void => this.log.write(error);

  /** For what the owner asked for outside the panel: a failure is shown in it. */
  #attempt(work: Promise<unknown>): void {
    work.catch(async (error: unknown) => {
      this.#log(error);
      await this.panel.show();
      this.panel.send('failure', reasonOf(error));
    });
  }

  readonly #reread = (): void => {
    const reading = this.#started.then(() => {
      this.preferences.reload();
      this.#sources.refresh();
      return this.workspace.refresh();
    });
    reading.catch(this.#log);
  };

  /** Starting the worker takes longer than reading a review, so it is done while the owner is still choosing one. */
  #prepareForReview(): void {
    const hasReviews = this.workspace.repositories.some((repository) => repository.summary().counts.review > 0);
    if (hasReviews) this.worker.run('prepareForReview', undefined).catch(this.#log);
  }

  #state(): PanelState {
    const { current: settings, faults: settingsFaults, language, shortcutProblem } = this.preferences;
    return {
      repos: this.workspace.repositories.map((repository) => repository.summary()),
      settings,
      settingsFaults,
      language,
      platform: process.platform,
      version: app.getVersion(),
      homeFolder: homedir(),
      windowing: windowing(),
      canLaunchAtLogin: canLaunchAtLogin(process.platform, app.isPackaged),
      mustBeMoved: isPassingPlace(app.getAppPath(), process.platform),
      hasNotificationFailed: this.#hasNotificationFailed,
      shortcutProblem,
      isFocused: this.panel.window.isFocused(),
      scan: this.importer.scan,
      lastLookedAt: this.attention.lastLookedAt,
      parked: { revision: this.workspace.parkedRevision, counts: this.workspace.parkedCounts },
      memoryRevision: this.memory.revision,
      reviewRevision: this.review.revision,
      landingRevision: this.#landingRevision,
      sourceRevisions: Object.fromEntries(this.workspace.repositories.map((each) => [each.root, each.sourceRevision])),
    };
  }

  #updateTray(): void {
    this.#trayTimer = undefined;
    const { workspace, preferences, context } = this;
    const waits = waitsIn(workspace);
    this.#tray.update(workspace.repositories, waits, strings[preferences.language], context.now());
    // The menu says how long each has waited.
    clearTimeout(this.#trayClock);
    if (countOf(waits) > 0) this.#trayClock = setTimeout(this.#updateTraySoon, MINUTE_MS);
  }

  readonly #updateTraySoon = (): void => {
    this.#trayTimer ??= setTimeout(() => this.#updateTray(), TRAY_WAIT_MS);
  };

  async greetPage(): Promise<Greeting> {
    await this.#started;
    const destination = this.#firstDestination;
    this.#hasPage = true;
    this.#firstDestination = undefined;
    return { state: this.#state(), ...this.#publisher.wholeLists(), destination };
  }

  async open(destination?: Destination): Promise<void> {
    if (!this.#hasPage) {
      this.#firstDestination = destination ?? this.#firstDestination;
    } else if (destination) {
      // The page must know of a new repository before it is sent there.
      this.#publisher.catchUp();
      this.panel.send('navigate', destination);
    }
    await this.panel.show();
  }

  async #run(command: Command): Promise<void> {
    switch (command.run) {
      case 'open':
        return this.open(command.destination);
      case 'toggle':
        return this.panel.toggle();
      case 'quit':
        return app.quit();
      case 'snooze': {
        const snoozedUntil = this.context.now() + command.forMs;
        await this.worker.runOperation('repos.update', { root: command.root, snoozedUntil });
        return;
      }
      case 'add': {
        await this.panel.show();
        const repo = await this.importer.fromDialog();
        if (repo) await this.open({ repo });
      }
    }
  }

  /** A launch, first or later. */
  handle({ action, paths }: Request): void {
    const work = this.#started.then(async () => {
      const repo = await this.importer.paths(paths);
      if (action === 'open') await this.open(repo ? { repo } : undefined);
      else if (action !== 'hidden') await this.#run({ run: action });
    });
    this.#attempt(work);
  }

  async stop(): Promise<void> {
    await this.#started;
    this.importer.cancelScan();
    await Promise.allSettled([...this.#stops.map((stop) => stop()), this.attention.leave(), this.preferences.stop()]);
    clearTimeout(this.#trayTimer);
    clearTimeout(this.#trayClock);
    this.panel.stop();
    // The page goes on asking for as long as it lives, which includes the wait for the last saves.
    this.#stopIpc();
    this.#tray.stop();
    await this.#windowState.settled();
    await this.worker.stop();
  }
}
