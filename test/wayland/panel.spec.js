import { test as base, expect } from '../e2e/support/app';
import { inMain } from '../support/in-main';
import { bin } from '../support/processes';
import { SCREEN, startSway } from './sway';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures it must supply from this pattern
  sway: async ({}, use) => {
    const sway = await startSway();
    await use(sway);
    await sway.stop();
  },
});

const MODES = [
  { name: 'native', ozone: 'wayland', shell: 'xdg_shell', canPin: false, hint: 'lets no window place itself' },
  { name: 'under XWayland', ozone: 'x11', shell: 'xwayland', canPin: true, hint: 'place the panel themselves' },
];

for (const { name, ozone, shell, canPin, hint } of MODES) {
  test(`the panel floats at its own size, and a key bound to the command toggles it, ${name}`, async ({
    sway,
    owner,
  }) => {
    Object.assign(owner.env, sway.env);
    const page = await owner.launch([`--ozone-platform=${ozone}`]);
    const floatsAt = (width, height) =>
      expect.poll(sway.panel).toMatchObject({ shell, type: 'floating_con', focused: true, rect: { width, height } });
    const hasFocus = () =>
      expect.poll(async () => (await owner.call('shell.start', {})).value.state.isFocused).toBe(true);
    await floatsAt(380, 560);
    await hasFocus();

    await owner.call('shell.grow', { isGrown: true });
    await expect.poll(() => sway.panel().rect.width).toBeGreaterThan(SCREEN.width / 2);
    await owner.call('shell.grow', { isGrown: false });
    await floatsAt(380, 560);
    await owner.resize(420, 640);
    await floatsAt(420, 640);

    const command = `env LEDGERBAR_HOME='${owner.home}' '${process.execPath}' '${bin()}' toggle`;
    sway.run('swaymsg', `bindsym F9 exec ${command}`);
    sway.run('wtype', '-k', 'F9');
    await expect.poll(sway.panel).toBeUndefined();
    sway.run('wtype', '-k', 'F9');
    await floatsAt(420, 640);

    const isResizable = () => inMain(owner.app, ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isResizable());
    await expect.poll(isResizable).toBe(true);

    await owner.button('Settings').click();
    await expect(page.getByText('bind a key to: ledgerbar toggle')).toBeVisible();
    await expect(page.getByText(hint)).toBeVisible();
    await expect(page.getByRole('checkbox', { name: /on top/i })).toBeEnabled({ enabled: canPin });
  });

  test(`opening the panel from another workspace brings it there, ${name}`, async ({ sway, owner }) => {
    Object.assign(owner.env, sway.env);
    await owner.launch([`--ozone-platform=${ozone}`]);
    await expect.poll(sway.panel).toMatchObject({ visible: true });
    sway.run('swaymsg', 'workspace 2');
    await expect.poll(sway.panel).toMatchObject({ visible: false });

    sway.run('env', `LEDGERBAR_HOME=${owner.home}`, process.execPath, bin(), 'open');
    await expect.poll(sway.panel).toMatchObject({ visible: true, focused: true, type: 'floating_con' });
  });
}
