import { expect, it } from 'vitest';
import { checksIn } from '../../main/review/checks/command';
import { mayRunCheck } from '../../main/review/checks/tools';

const KINDS = {
  test: [
    ...['npm test', 'npm t', 'npm run test:unit -- -t refund', 'npm --prefix app test', 'pnpm -F api test', 'bun test'],
    ...['yarn workspace api test', 'yarn jest', 'npx -y vitest@4 run', 'node_modules/.bin/jest', 'node --test'],
    ...['python3.12 -m pytest -x', 'uv run --with ruff pytest', 'python manage.py test', 'bundle exec rspec'],
    ...['go test ./...', 'cargo +nightly test', './gradlew :app:testDebugUnitTest', 'mvn -q clean test', 'dotnet test'],
    ...['make -C api -j 4 check', 'CI=1 timeout 60 npm test', 'env A=b mix test', 'bash scripts/test.sh', './test.sh'],
    ...[
      'npx playwright test',
      'bash -lc "cd app && npm test"',
      'time npm test',
      'node test.js',
      'pnpm -w test',
      'npm -w api test',
      'python -u test.py',
    ],
  ],
  lint: ['npm run lint', 'npx eslint .', 'ruff check .', 'cargo clippy', 'go vet ./...', 'npx prettier --check .'],
  types: ['npx tsc --noEmit', 'npm run typecheck', 'pnpm type-check', 'mypy src', 'cargo check'],
  build: ['npm run build', 'make', 'go build ./...', 'cmake --build out', 'npx vite build', 'node scripts/build.js'],
};

it.each(Object.entries(KINDS))('knows the usual %s commands', (kind, commands) => {
  for (const command of commands) {
    expect(mayRunCheck(command), command).toBe(true);
    expect(checksIn(command), command).toMatchObject([{ kind, showsPass: true, showsFailure: true }]);
  }
});

it.each([
  ...['echo npm test', 'git commit -m "npm test"', 'grep -r pytest .', 'cat <<E\nnpm test\nE', '# npm test'],
  ...['npm install jest', 'npm run dev', 'yarn add vitest', 'pip install pytest', 'test -f a', '/usr/bin/test -f a'],
  ...['which tsc', 'command -v tsc', 'tsc --version', 'make clean', 'make -n test', 'cargo run test', 'cat test.sh'],
  ...['f() { npm test; }', 'npm test "', 'prettier --write .', 'node server.js test', 'constructor', 'ls test'],
])('finds no check in %j', (command) => expect(checksIn(command)).toEqual([]));

it.each([
  ['cd app && npm test 2>&1', true, true],
  ['(cd app; npm test) > log', true, true],
  ['npm test && echo fine', true, true],
  ['npm run lint && npm test', true, true],
  ['npm test || exit 1', true, true],
  ['cd app; npm test', true, true],
  ['echo y | npm test', true, true],
  ['set -euo pipefail; npm test | tail -5', true, true],
  ['set -o pipefail; npm test | grep ok', true, false],
  ['npm test && git commit -m done', true, false],
  ['npm test | tail -5', false, false],
  ['npm test || true', false, false],
  ['npm test && echo yes || echo no', false, false],
  ['true || npm test', false, false],
  ['npm test; echo $?', false, false],
  ['npm test\nls', false, false],
  ['(npm test; ls)', false, false],
  ['npm test &', false, false],
  ['! npm test', false, false],
  ['if npm test; then echo fine; fi', false, false],
  ['echo $(npm test)', false, false],
  ['out=$(npm test)', false, false],
  ['sh -c "npm test | cat"', false, false],
  ['[ -f a ] || exit 0; npm test', false, false],
])('in %j, success shows a pass: %s, and failure a failure: %s', (command, showsPass, showsFailure) => {
  expect(checksIn(command)).toMatchObject([{ showsPass, showsFailure }]);
});

it.each([
  ['TOKEN=hunter2 CI=1 npm test', 'TOKEN=… CI=1 npm test', 'npm test'],
  ['env DB="a hunter2" make test PIN=hunter2', 'env DB=… make test PIN=…', 'make test …'],
  ['pytest --password hunter2 --api-key=hunter2 -x', 'pytest --password … --api-key=… -x', 'pytest …'],
  ['pytest --db postgres://me:hunter2@db/a', 'pytest --db postgres://…@db/a', 'pytest …'],
  ['npm test -- ghp_hunter2hunter2', 'npm test -- …', 'npm test …'],
  ['export A=hunter2 && login hunter2 && npm test | tail -5', 'export … && login … && npm test | tail -5', 'npm test'],
  ['sh -c "A=hunter2 npm test"', '(A=… npm test)', 'npm test'],
])('keeps no secret of %j', (typed, command, name) => {
  const found = checksIn(typed);
  expect(found).toMatchObject([{ command, name }]);
  expect(JSON.stringify(found)).not.toContain('hunter2');
});
