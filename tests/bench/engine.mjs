// Measures Tokin side by side with Debian's Fairy-Stockfish. For Linux, on an idle machine.
// Usage: node tests/bench/engine.mjs [speed] [perft] [threads] [native] [launch] [memory]
import {execFileSync} from 'node:child_process';
import {join} from 'node:path';

import {source, tokin} from '../support/usi.mjs';

import {compare, hashMegabytes, launchTime, peakMemory, searchSpeed, secondsFor, using} from './measure.mjs';

const fairy = process.env.FAIRY ?? '/usr/games/fairy-stockfish';

async function perftSpeed(engine) {
    let lines;
    const seconds = await secondsFor(async () => {
        lines = await engine.send('position startpos', 'go perft 5').until(/^Nodes searched/);
    });
    return Number(lines.at(-1).match(/\d+/)[0]) / seconds / 1e6;
}

function buildNative() {
    const folder = join(source, 'build-native');
    execFileSync('meson', ['setup', folder, source, '-Dc_args=-march=native']);
    execFileSync('ninja', ['-C', folder, 'src/tokin']);
    return join(folder, 'src', 'tokin');
}

const speedOf = (command, threads = 1) => () => using(command, {Threads: threads}, searchSpeed);
const perftOf = command => () => using(command, {}, perftSpeed);

const benchmarks = {
    speed: () => compare('search, k nodes/s', speedOf(tokin), 'Fairy-Stockfish', speedOf(fairy)),
    perft: () => compare('perft 5, M leaves/s', perftOf(tokin), 'Fairy-Stockfish', perftOf(fairy)),
    threads: () => compare('two threads, k nodes/s', speedOf(tokin, 2), 'one', speedOf(tokin)),
    native: () =>
        compare('search, k nodes/s', speedOf(tokin), '-march=native', speedOf(buildNative())),
    launch: () => compare(
        'launch to readyok, ms', () => launchTime(tokin), 'Fairy-Stockfish',
        () => launchTime(fairy)),
    async memory() {
        for (const threads of [1, 2, 8]) {
            const beyond = await using(tokin, {Threads: threads}, peakMemory) - hashMegabytes;
            console.log(`peak memory beyond the hash, Threads ${threads}: ${beyond.toFixed(1)} MB`);
        }
    },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
const unknown = chosen.find(name => !Object.hasOwn(benchmarks, name));
if (unknown) {
    console.error(`'${unknown}' is not one of ${Object.keys(benchmarks).join(', ')}`);
    process.exit(2);
}
for (const name of chosen) await benchmarks[name]();
