// Holds Tokin against a YaneuraOu that is built for a network's shape. For Linux, on an idle
// machine. Usage: node tests/bench/networks.mjs values YANEURAOU NETWORK [SEED [GAMES]]
//        node tests/bench/networks.mjs speed YANEURAOU FOLDER
// NETWORK is a folder with an nn.bin, or the architecture of a random network, as YaneuraOu's build
// names it. `values` compares the kept positions, and every seventh of the games in the list GAMES,
// and prints a line for tests/eval/samples/yaneuraou-values.txt.
import {execFileSync} from 'node:child_process';
import {existsSync, mkdtempSync, readFileSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {basename, join, resolve} from 'node:path';

import {build, Engine, source, tokin} from '../support/usi.mjs';

import {compare, hashMegabytes, launchTime, peakMemory, searchSpeed, using} from './measure.mjs';

const [task, yaneuraou, network, seed = '0', games] = process.argv.slice(2);
const plain = {
    BookFile: 'no_book',
    NetworkDelay: 0,
    NetworkDelay2: 0,
    MinimumThinkingTime: 1,
    RoundUpToFullSecond: false
};
const linesOf = path => readFileSync(path, 'utf8').trim().split('\n');

async function valuesOf(command, options, ask, positions) {
    const engine = new Engine(command);
    for (const [name, value] of Object.entries({USI_Hash: 1, Threads: 1, FV_SCALE: 4, ...options}))
        engine.send(`setoption name ${name} value ${value}`);
    await engine.send('isready').until(/^readyok/);
    engine.send(...positions.flatMap(position => [`position ${position}`, ask]), 'isready');
    const lines = await engine.until(/^readyok/);
    await engine.send('quit').exit();
    return lines.flatMap(line => line.match(/^(?:eval =|Network:) (-?\d+)/)?.[1] ?? []);
}

function everySeventh(game) {
    const [start, moves = ''] = game.split('\t')[0].split(' moves ');
    const list = moves.trim().split(' ');
    return list.flatMap((_, i) => i % 7 == 6 ? `${start} moves ${list.slice(0, i).join(' ')}` : []);
}

async function compareValues() {
    const isRandom = !existsSync(network);
    const folder = isRandom ? mkdtempSync(join(tmpdir(), 'tokin-')) : resolve(network);
    if (isRandom)
        execFileSync(join(build, 'tests/eval/make-network'), [network, seed, `${folder}/nn.bin`]);
    const kept = linesOf(join(source, 'tests/eval/samples/positions.sfen')).map(s => `sfen ${s}`);
    const positions = [...kept, ...(games ? linesOf(games).flatMap(everySeventh) : [])];
    const named = isRandom ? {EvalArch: network} : {};
    const theirs = await valuesOf(yaneuraou, {...plain, EvalDir: folder}, 'e', positions);
    const ours = await valuesOf(tokin, {...named, EvalDir: folder}, 'eval', positions);
    if (isRandom) rmSync(folder, {recursive: true});
    const wrong = positions.filter((_, i) => theirs[i] === undefined || theirs[i] !== ours[i]);
    console.error(
        `${network}: ${wrong.length} of ${positions.length} differ; ` +
            `${new Set(theirs).size} distinct values`,
        wrong.slice(0, 1));
    console.log(basename(network), seed, ...theirs.slice(0, kept.length));
    process.exitCode = wrong.length > 0 ? 1 : 0;
}

async function compareSpeed() {
    const ours = {EvalDir: resolve(network), FV_SCALE: 24};
    const theirs = {...ours, ...plain};
    for (const Threads of [1, 2]) {
        await compare(
            `Threads ${Threads}, k nodes/s`, () => using(tokin, {...ours, Threads}, searchSpeed),
            'YaneuraOu', () => using(yaneuraou, {...theirs, Threads}, searchSpeed));
        const beyond = await using(tokin, {...ours, Threads}, peakMemory) - hashMegabytes;
        console.log(`peak memory beyond the hash, Threads ${Threads}: ${beyond.toFixed(1)} MB`);
    }
    await compare(
        'launch to readyok, ms', () => launchTime(tokin, ours), 'YaneuraOu',
        () => launchTime(yaneuraou, theirs));
}

if (!['values', 'speed'].includes(task) || !network) {
    console.error('usage: networks.mjs values|speed YANEURAOU NETWORK [SEED [GAMES]]');
    process.exit(2);
}
await (task === 'values' ? compareValues : compareSpeed)();
