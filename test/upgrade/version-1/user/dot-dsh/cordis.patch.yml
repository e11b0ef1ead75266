- insert:
    - id: other
      name: other

- insert:
    - id: ledgerbar
      name: "{{folder}}/user/ledgerbar/plugins/dsh/ledgerbar.mjs"
      config: {"command":"{{folder}}/user/ledgerbar/bin/ledgerbar","args":["hook","dsh"]}
