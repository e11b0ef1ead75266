import { execFileSync } from 'node:child_process';

// What the desktop itself sees of the app.
export const tool = (program, ...args) =>
  execFileSync(program, args.map(String), { encoding: 'utf8', stdio: 'pipe' }).trim();
const bus = (...args) => JSON.parse(tool('busctl', '--user', '--json=short', ...args) || '{}').data;

const WATCHER = ['org.kde.StatusNotifierWatcher', '/StatusNotifierWatcher', 'org.kde.StatusNotifierWatcher'];
const MENU = ['/com/canonical/dbusmenu', 'com.canonical.dbusmenu'];

function trayItem() {
  const [, name, path] = /^([^/]+)(.*)/.exec(bus('get-property', ...WATCHER, 'RegisteredStatusNotifierItems').at(-1));
  return { name, path: path || '/StatusNotifierItem' };
}

export function trayProperty(property) {
  try {
    const { name, path } = trayItem();
    return JSON.stringify(bus('get-property', name, path, 'org.kde.StatusNotifierItem', property));
  } catch {
    return '';
  }
}

function menuItems() {
  const flatten = ([id, properties, children]) => [
    { id, label: properties.visible?.data === false ? undefined : properties.label?.data },
    ...children.flatMap(({ data }) => flatten(data)),
  ];
  try {
    return flatten(bus('call', trayItem().name, ...MENU, 'GetLayout', 'iias', '--', 0, -1, 0)[1]).filter(
      ({ label }) => label,
    );
  } catch {
    return [];
  }
}

export const trayLabels = () => menuItems().map(({ label }) => label);

export function clickTrayItem(label) {
  const { id } = menuItems().find((item) => item.label === label);
  bus('call', trayItem().name, ...MENU, 'Event', 'isvu', id, 'clicked', 's', '', 0);
}

export const notificationsShown = () => Number(tool('dunstctl', 'count', 'displayed'));

/** The newest notification that has been closed. */
export function lastNotification() {
  const [{ summary, body }] = JSON.parse(tool('dunstctl', 'history')).data[0];
  return { title: summary.data, body: body.data };
}

/** Undefined while the panel is hidden. */
export function panelWindow() {
  const id = tool('wmctrl', '-l')
    .split('\n')
    .find((line) => line.endsWith(' Ledgerbar'))
    ?.split(' ')[0];
  if (!id) return undefined;
  const info = tool('xwininfo', '-id', id);
  const [x, y, width, height] = ['upper-left X', 'upper-left Y', 'Width', 'Height'].map((name) =>
    Number(new RegExp(`${name}: +(-?\\d+)`).exec(info)[1]),
  );
  return { x, y, width, height, isOnTop: tool('xprop', '-id', id, '_NET_WM_STATE').includes('ABOVE') };
}

export function drag([x, y], [right, down]) {
  const moves = [0.2, 0.4, 0.7, 1].flatMap((part) => [
    'mousemove',
    Math.round(x + right * part),
    Math.round(y + down * part),
    'sleep',
    0.15,
  ]);
  tool(
    'xdotool',
    'mousemove',
    x,
    y,
    'sleep',
    0.2,
    'mousedown',
    1,
    'sleep',
    0.2,
    'mousemove',
    x + 8,
    y,
    'sleep',
    0.2,
    ...moves,
    'mouseup',
    1,
  );
}
