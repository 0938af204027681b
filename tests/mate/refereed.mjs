// Usage: node refereed.mjs SUITE
// Runs a suite written in C, then adds one test: the referee's replay of every line that it
// checked.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {mkdtempSync, readFileSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';

import {replayMate} from './referee.mjs';

const folder = mkdtempSync(join(tmpdir(), 'tokin-test-'));
const path = join(folder, 'lines.tsv');
const suite = spawnSync(resolve(process.argv[2]), {
    env: {...process.env, MATE_TEST_LINES: path},
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
});
assert.ifError(suite.error);
const results = suite.stdout.split('\n').filter(line => /^(not )?ok /.test(line));
process.exitCode = suite.status ?? 1;

let verdict = 'ok';
try {
    const lines = new Set(readFileSync(path, 'utf8').trim().split('\n'));
    for (const [sfen, moves] of [...lines].map(line => line.split('\t')))
        replayMate(sfen, moves.split(' '));
    console.error(`the referee replayed ${lines.size} lines`);
    assert.throws(() => replayMate('4k4/9/9/9/9/9/9/9/9 b G 1', ['G*5b']), /not end in mate/);
} catch (error) {
    console.error(error);
    verdict = 'not ok';
    process.exitCode = 1;
}
rmSync(folder, {recursive: true});
results.push(`${verdict} ${results.length + 1} - every line replays in the referee`);
console.log(`${results.join('\n')}\n1..${results.length}`);
