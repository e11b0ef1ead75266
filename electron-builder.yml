appId: app.ledgerbar
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: release
icon: resources/icons/icon.png
publish: null
electronLanguages: [en-US, en, zh-CN, zh_CN]

# Everything is bundled but keytar, which uses Node-API and so needs no rebuild.
npmRebuild: false
files:
  - dist/**
  - resources/plugins/**
  - '!node_modules/**'
  - node_modules/keytar/{package.json,lib/keytar.js,build/Release/keytar.node}
# The launcher runs the commands on an installed Node where it can, and Node cannot read the archive.
asarUnpack: ['**/*.node', 'dist/{cli,commands,hook,mcp,shared}/**', 'resources/plugins/**']
extraResources:
  - { from: resources/bin/ledgerbar, to: bin/ledgerbar }
  - { from: resources/bin/ledgerbar, to: bin/todo-context }
  - { from: LICENSE, to: LICENSE.txt }
  - { from: dist/THIRD-PARTY-NOTICES.txt, to: THIRD-PARTY-NOTICES.txt }

electronFuses:
  # The command line, the hooks and the MCP server run this way.
  runAsNode: true
  # This also unsets NODE_EXTRA_CA_CERTS, which the launcher therefore passes on under another name.
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

linux:
  # scripts/lib/deb.js makes the deb.
  target: [AppImage, tar.gz]
  # `ledgerbar` is the command line.
  executableName: ledgerbar-app
  # A native Wayland window cannot be placed or kept on top.
  executableArgs: [--ozone-platform=x11]
  syncDesktopName: true
  category: Development
  synopsis: Sign off your coding agents' work from the tray

mac:
  target: dmg
  # An ad-hoc signature, which notifications need. It has no team, so the hardened runtime would refuse Electron's libraries.
  identity: '-'
  hardenedRuntime: false
  category: public.app-category.developer-tools
  extendInfo:
    LSUIElement: true

win:
  target: nsis
