// Only Backlog.md needs the YAML parser, which takes milliseconds to load. `import()` would make every reader wait.
exports.parseDocument = (text, options) => require('yaml').parseDocument(text, options);
