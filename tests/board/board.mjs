// Starts tokin-board with a home of its own, and runs a suite's tests.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {fileURLToPath} from 'node:url';

import {Client} from './client.mjs';

export const root = fileURLToPath(new URL('../..', import.meta.url));
const build = process.env.TOKIN_BUILD ?? join(root, 'build');
export const scratch = mkdtempSync(join(tmpdir(), 'tokin-board-'));
const running = new Set();

export const MATE_IN_3 = 'sfen 3sks3/9/4S4/9/9/8B/9/9/9 b S 1';

export async function startBoard(
    {home = mkdtempSync(join(scratch, 'home')), flags = ['--no-browser'], env} = {}) {
    const engine = ['--engine', join(build, 'src/tokin'), '--option', 'USI_Hash=1', '--jobs', '1'];
    const child = spawn(
        join(build, 'tools/board/tokin-board'),
        ['--port', '0', '--home', home, ...engine, ...flags],
        {env: {...process.env, LC_ALL: 'C', ...env}});
    let errors = '';
    child.stderr.on('data', bytes => errors += bytes);
    const ended = once(child, 'close');
    const [line] = await Promise.race([once(child.stdout, 'data'), ended]);
    assert.match(`${line}`, /^http:/, errors);
    const board = Object.assign(new Client(`${line}`.trim()), {
        home,
        async stop(signal = 'SIGTERM') {
            running.delete(board);
            child.kill(signal);
            const [status] = await ended;
            assert.equal(status, signal === 'SIGTERM' ? 0 : null, errors);
        }
    });
    running.add(board);
    return board;
}

// An argument picks the tests whose names hold it.
export async function runTests(tests, afterEach = () => {}) {
    const chosen = Object.entries(tests).filter(([name]) => name.includes(process.argv[2] ?? ''));
    for (const [i, [name, run]] of chosen.entries()) {
        const faults = [];
        for (const step
                 of [run, afterEach, () => Promise.all([...running].map(each => each.stop()))])
            await Promise.resolve().then(step).catch(error => faults.push(error));
        faults.forEach(fault => console.error(fault));
        console.log(`${faults.length ? 'not ok' : 'ok'} ${i + 1} - ${name}`);
        if (faults.length) process.exitCode = 1;
    }
    console.log(`1..${chosen.length}`);
    rmSync(scratch, {recursive: true});
}
