// What the benchmarks of the engine have in common.
import {readFileSync} from 'node:fs';

import {Engine, parseInfo} from '../support/usi.mjs';

const repeats = Number(process.env.REPEATS ?? 5);
export const hashMegabytes = 64;

const positions = [
    'startpos',
    'sfen l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1',
    'startpos moves 7g7f 8c8d 7i6h 3c3d 6h7g 7a6b 2g2f 3a4b 2f2e 4b3c 3i4h 4a3b 6i7h 5a4a',
    'startpos moves 7g7f 3c3d 2g2f 4c4d 3i4h 8b4b 5i6h 5a6b 6h7h 6b7b 5g5f 7b8b 4i5h 7a7b',
    'startpos moves 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d P*2c 2d2f 8e8f 8g8f 8b8f',
    'startpos moves 7g7f 8c8d 6i7h 8d8e 8h7g 3c3d 7i8h 2b7g+ 8h7g 3a2b 3i3h 2b3c 2g2f 7a6b',
];

async function launch(command, options) {
    const engine = new Engine(command);
    await engine.send('usi').until(/^usiok/);
    const all = {Hash: hashMegabytes, USI_Hash: hashMegabytes, Threads: 1, ...options};
    for (const [name, value] of Object.entries(all))
        engine.send(`setoption name ${name} value ${value}`);
    await engine.send('isready').until(/^readyok/);
    return engine;
}

export async function using(command, options, measure) {
    const engine = await launch(command, options);
    const result = await measure(engine);
    await engine.send('quit').exit();
    return result;
}

export async function secondsFor(work) {
    const started = performance.now();
    await work();
    return (performance.now() - started) / 1000;
}

export async function searchSpeed(engine) {
    let nodes = 0;
    let milliseconds = 0;
    for (const position of positions) {
        await engine.send('usinewgame', 'isready').until(/^readyok/);
        const lines =
            await engine.send(`position ${position}`, 'go movetime 500').until(/^bestmove/);
        const last = parseInfo(lines.findLast(line => line.includes(' nodes ')));
        nodes += last.nodes;
        milliseconds += last.time;
    }
    return nodes / milliseconds;
}

export async function launchTime(command, options) {
    let engine;
    const seconds = await secondsFor(async () => engine = await launch(command, options));
    await engine.send('quit').exit();
    return 1000 * seconds;
}

export async function peakMemory(engine) {
    await engine.send(`position ${positions[1]}`, 'go movetime 3000').until(/^bestmove/);
    const status = readFileSync(`/proc/${engine.process.pid}/status`, 'utf8');
    return Number(status.match(/VmHWM:\s*(\d+)/)[1]) / 1024;
}

// The two take turns, so that a change in the machine's speed falls on both.
export async function compare(what, ours, otherName, other) {
    const rows = [];
    for (let i = 0; i < repeats; i++) {
        const pair = [await ours(), await other()];
        rows.push([...pair, pair[0] / pair[1]]);
    }
    const median = column => rows.map(row => row[column]).sort((a, b) => a - b)[repeats >> 1];
    console.log(
        `${what}: ${median(0).toFixed(1)}, ${otherName} ${median(1).toFixed(1)}, ` +
        `ratio ${median(2).toFixed(2)}`);
}
