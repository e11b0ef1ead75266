#!/usr/bin/env bash
# Runs a command on a private Linux desktop: X server, window manager, tray host,
# notification daemon and unlocked keyring, with an empty HOME.
#   scripts/private-desktop.sh npx playwright test
# With --install, it only installs the system packages that the desktop needs.
set -euo pipefail

packages=(xvfb xauth openbox xfce4-panel xfconf dunst dbus dbus-x11 gnome-keyring libsecret-1-0 libsecret-1-dev pkg-config
  libnotify4 libgtk-3-0 libnss3 libasound2 libgbm1 xdotool wmctrl x11-utils systemd imagemagick
  fonts-inter fonts-noto-cjk fonts-noto-color-emoji)

if [[ ${1:-} != --inside ]]; then
  "$(dirname "$0")/install-packages.sh" 'The private desktop of the tests' "${packages[@]}"
  [[ ${1:-} != --install ]] || exit 0
  home=$(mktemp -d)
  trap 'rm -rf "$home"' EXIT
  mkdir -m 700 "$home/run"
  # The daemons' chatter goes to a log; the command keeps the real output on descriptors 8 and 9.
  env -u XDG_CONFIG_HOME -u XDG_STATE_HOME -u XDG_DATA_HOME -u XDG_CACHE_HOME -u CLAUDE_CONFIG_DIR \
    -u LEDGERBAR_HOME -u TODO_ROOT -u WAYLAND_DISPLAY -u XDG_SESSION_TYPE -u NODE_EXTRA_CA_CERTS \
    HOME="$home" XDG_RUNTIME_DIR="$home/run" NO_AT_BRIDGE=1 \
    xvfb-run -a -s '-screen 0 1440x900x24' dbus-run-session -- "$0" --inside "$@" \
    8>&1 9>&2 >"$home/desktop.log" 2>&1
  exit
fi
shift

panel_config=$HOME/.config/xfce4/xfconf/xfce-perchannel-xml
mkdir -p "$panel_config"
cat >"$panel_config/xfce4-panel.xml" <<'XML'
<channel name="xfce4-panel" version="1.0">
  <property name="configver" type="int" value="2"/>
  <property name="panels" type="array">
    <value type="int" value="1"/>
    <property name="panel-1" type="empty">
      <property name="position" type="string" value="p=6;x=0;y=0"/>
      <property name="length" type="uint" value="100"/>
      <property name="size" type="uint" value="30"/>
      <property name="plugin-ids" type="array"><value type="int" value="1"/></property>
    </property>
  </property>
  <property name="plugins" type="empty"><property name="plugin-1" type="string" value="systray"/></property>
</channel>
XML

trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
exec 7<&0
{
  openbox &
  dunst &
  xfce4-panel --disable-wm-check &
  printf test | gnome-keyring-daemon --foreground --unlock --components=secrets &
} 7<&- 8>&- 9>&-

for name in org.kde.StatusNotifierWatcher org.freedesktop.Notifications org.freedesktop.secrets; do
  for _ in {1..1200}; do busctl --user status "$name" >/dev/null 2>&1 && continue 2; sleep 0.05; done
  echo "desktop: $name did not start" >&9
  exit 1
done

"$@" <&7 >&8 2>&9
