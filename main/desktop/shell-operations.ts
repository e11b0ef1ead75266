import { app, clipboard } from 'electron';
import * as z from 'zod/mini';
import { resumeCommand } from '../hosts/resume';
import { refusal } from '../text/refusal';
import { MemoryPlaces } from '../memory/places';
import { type Context, define, PANEL } from '../operations/define';
import { endpointOf, storeKey } from '../parked/scan/keychain';
import { requireSettings, SCAN_ENDPOINT } from '../settings/settings';
import { defaultSettings, type Settings } from '../settings/schema';
import type { DesktopParts } from './parts';
import { diagnostics } from './diagnostics';
import { fileInCheckout, openInEditor, openLink } from './editor';

function forPanel<Shape extends z.core.$ZodShape, Output>(
  summary: string,
  shape: Shape,
  run: (input: z.output<z.ZodMiniObject<Shape, z.core.$strict>>, context: Context) => Output,
) {
  return define({
    summary,
    input: z.strictObject(shape),
    callers: PANEL,
    run: async (input, context): Promise<Awaited<Output>> => await run(input, context),
  });
}

const size = z.number().check(z.gte(0), z.lte(20_000));
/** A ledger gives paths from its root, and git from the top of the checkout. */
const inRepository = { root: z.string(), path: z.string(), isFromTop: z.optional(z.boolean()) };

/** Only the names are checked here. Saving checks the values, and says in plain words what a setting takes. */
const anyValue: z.ZodMiniType = z.optional(z.unknown());
const anySettings = Object.fromEntries(Object.keys(defaultSettings).map((name) => [name, anyValue])) as {
  [Name in keyof Settings]: z.ZodMiniOptional<z.ZodMiniType<Settings[Name], Settings[Name]>>;
};

/** What the panel asks of the app itself. */
export function shellOperations(desktop: DesktopParts) {
  const { panel, preferences, importer, attention } = desktop;
  return {
    'shell.start': forPanel('The state to start from, and where to go first.', {}, () => desktop.greetPage()),
    'shell.showing': forPanel(
      'Say what is on screen.',
      { repo: z.optional(z.string()), agent: z.optional(z.string()), inbox: z.boolean() },
      (input) => {
        attention.showing = input;
      },
    ),
    'shell.watch-memory': forPanel(
      'Follow the memory files on screen.',
      { repo: z.optional(z.string()) },
      ({ repo }, context) => {
        const places = new MemoryPlaces(preferences.current, context.env);
        return desktop.memory.follow(repo ? places.watchedFolders(desktop.workspace.require(repo).checkout.root) : []);
      },
    ),
    'shell.watch-review': forPanel(
      'Follow the files of the review on screen.',
      { task: z.optional(z.strictObject({ root: z.string(), slug: z.string() })) },
      ({ task }) => {
        if (task) desktop.workspace.require(task.root);
        desktop.review.follow(task);
      },
    ),
    'shell.paste-key': forPanel(
      'Move the scan’s key from the clipboard to the keychain, past the page.',
      {},
      async (_input, { home }) => {
        const key = (await clipboard.readText()).trim();
        if (!/^[!-~]{8,500}$/.test(key)) throw refusal('desktop.no-key-copied');
        await storeKey(endpointOf(requireSettings(home, SCAN_ENDPOINT)), key);
        clipboard.clear();
      },
    ),
    'shell.remove-key': forPanel('Take the scan’s key out of the keychain.', {}, (_input, { home }) =>
      storeKey(endpointOf(requireSettings(home, SCAN_ENDPOINT)), undefined),
    ),
    'shell.copy-resume': forPanel(
      'Copy the command that resumes an agent’s session.',
      { id: z.string() },
      ({ id }, context) => clipboard.writeText(resumeCommand(id, context)),
    ),
    'shell.copy-diagnostics': forPanel('Copy facts for a bug report.', {}, () =>
      clipboard.writeText(diagnostics(desktop)),
    ),
    'shell.hide': forPanel('Hide the panel.', {}, () => panel.hide()),
    'shell.quit': forPanel('Quit the app.', {}, () => app.quit()),
    'shell.move-app': forPanel('Move the app to Applications on macOS.', {}, () => app.moveToApplicationsFolder()),
    'shell.resize': forPanel('Resize the panel.', { width: size, height: size }, (to) =>
      panel.resize(to.width, to.height),
    ),
    'shell.grow': forPanel('Grow the panel for a review, or restore it.', { isGrown: z.boolean() }, ({ isGrown }) =>
      panel.grow(isGrown),
    ),
    'shell.add': forPanel('Add repositories from a dialog.', {}, () => importer.fromDialog()),
    'shell.suggest-folders': forPanel('Offer folders that are worth a scan.', {}, () => importer.suggest()),
    'shell.add-offered': forPanel('Add a repository that was offered.', { path: z.string() }, ({ path }) =>
      importer.fromOffer(path),
    ),
    'shell.scan': forPanel(
      'Scan offered folders, or those chosen in a dialog.',
      { folders: z.optional(z.array(z.string())) },
      ({ folders }) => importer.fromScan(folders),
    ),
    'shell.cancel-scan': forPanel('Stop the scan.', {}, () => importer.cancelScan()),
    'shell.edit': forPanel(
      'Open a file in the editor.',
      { ...inRepository, line: z.optional(z.int().check(z.gte(1))) },
      ({ root, path, isFromTop, line }) =>
        openInEditor(fileInCheckout(root, path, isFromTop), preferences.current.editor, line),
    ),
    'shell.link': forPanel('Open a web link.', { url: z.string() }, ({ url }) => openLink(url)),
    'shell.copy': forPanel('Copy text.', { text: z.string() }, ({ text }) => clipboard.writeText(text)),
    'settings.update': forPanel('Change settings.', anySettings, (change) => preferences.update(change)),
  };
}
