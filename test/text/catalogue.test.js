import ts from 'typescript';
import { expect, it } from 'vitest';
import { wordMessage } from '../../main/text/message';
import { buildCatalogue } from '../../main/text/messages/catalogue';

const FILE = 'main/text/messages/catalogue.ts';
const program = ts.createProgram([FILE], {
  strict: true,
  types: [],
  lib: ['lib.esnext.d.ts'],
  module: ts.ModuleKind.Preserve,
});
const checker = program.getTypeChecker();

/** Values of a parameter's type, with every member of a union. None has a letter, unless the type spells it out. */
function samplesOf(type) {
  if (type.isUnion()) return type.types.flatMap(samplesOf);
  if (type.isLiteral()) return [type.value];
  if (type.flags & ts.TypeFlags.BooleanLiteral) return [checker.typeToString(type) === 'true'];
  if (type.flags & ts.TypeFlags.Undefined) return [undefined];
  if (type.flags & ts.TypeFlags.Number) return [1, 2];
  if (checker.isArrayType(type)) return [samplesOf(checker.getTypeArguments(type)[0])];
  return ['§'];
}

/** Every combination of samples for the parameters that an entry declares. */
function paramsOf(entry) {
  const [wording] = checker.getTypeOfSymbol(checker.getTypeOfSymbol(entry).getProperty('en')).getCallSignatures();
  let combinations = [{}];
  for (const param of checker.getTypeOfSymbol(wording.parameters[0]).getProperties()) {
    const samples = samplesOf(checker.getTypeOfSymbol(param));
    combinations = combinations.flatMap((params) => samples.map((value) => ({ ...params, [param.name]: value })));
  }
  return combinations;
}

const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(FILE)));
const builder = checker.getTypeOfSymbol(exported.find(({ name }) => name === 'buildCatalogue'));
const entries = builder.getCallSignatures()[0].getReturnType().getProperties();
const worded = entries.flatMap((entry) =>
  paramsOf(entry).map((params) => {
    const told = { id: entry.name, params };
    return { id: entry.name, en: wordMessage(told, 'en'), zh: wordMessage(told, 'zh') };
  }),
);
const matching = (pattern) => worded.filter(({ en, zh }) => pattern.test(en) || pattern.test(zh));

it('words every entry in both languages, whatever its parameters', () => {
  expect(new Set(worded.map(({ id }) => id))).toEqual(new Set(Object.keys(buildCatalogue())));
  expect(matching(/^$|undefined|NaN|\[object/)).toEqual([]);
});

it('has Chinese wherever the English has words of its own', () => {
  expect(worded.filter(({ en, zh }) => /[a-z]/i.test(en) && !/\p{Script=Han}/u.test(zh))).toEqual([]);
});

it('names no flag, command or tool, which are for each front end to advise', () => {
  const naming = matching(/(?<![\w-])--[a-z]|(?<![\w./-])ledgerbar [a-z]|\b(todo|memory)_[a-z]|\b[a-z]+_items?\b/);
  // Only the command line and the tools are given arguments that can be mistyped.
  expect(naming.filter(({ id }) => !/^(cli|mcp)\./.test(id))).toEqual([]);
});
