import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { Command, MenuEntry } from './menu';

const shapeOf = (entries: MenuEntry[]): string =>
  entries.map(({ type = 'item', submenu }) => (submenu ? `(${shapeOf(submenu)})` : type)).join();

/** Electron 41 never frees a menu, so one is built for each shape, and is then changed in place. */
export class LiveMenu {
  menu: Electron.Menu | undefined;
  readonly #byShape = new Map<string, Electron.Menu>();
  readonly #commands = new WeakMap<Electron.MenuItem, Command | undefined>();

  constructor(private readonly run: (command: Command) => void) {}

  readonly #click = (item: Electron.MenuItem): void => {
    const command = this.#commands.get(item);
    if (command) this.run(command);
  };

  #template(entries: MenuEntry[]): MenuItemConstructorOptions[] {
    return entries.map(({ type, submenu }) =>
      submenu ? { label: '', submenu: this.#template(submenu) } : { label: '', type, click: this.#click },
    );
  }

  #fill(items: Electron.MenuItem[], entries: MenuEntry[]): void {
    for (const [index, item] of items.entries()) {
      const { label = '', visible = true, command, submenu = [] } = entries[index] ?? {};
      Object.assign(item, { label, visible });
      this.#commands.set(item, command);
      this.#fill(item.submenu?.items ?? [], submenu);
    }
  }

  update(entries: MenuEntry[]): Electron.Menu {
    const shape = shapeOf(entries);
    this.menu = this.#byShape.get(shape) ?? Menu.buildFromTemplate(this.#template(entries));
    this.#byShape.set(shape, this.menu);
    this.#fill(this.menu.items, entries);
    return this.menu;
  }
}
