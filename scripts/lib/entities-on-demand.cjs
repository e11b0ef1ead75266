// Stands in for `entities` in the build. That package unpacks its table of HTML entities as it loads, which takes
// milliseconds, and markdown-it needs the table only for the rare text that has one.
exports.decodeHTMLStrict = (text) => require('entities/decode').decodeHTMLStrict(text);
