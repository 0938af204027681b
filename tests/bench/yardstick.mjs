// How many nodes a search needs to find the move that two engines agree on after a long one. Needs
// xz and the public games. Usage:
//     node tests/bench/yardstick.mjs make SET POSITIONS NODES ENGINE ENGINE
//     node tests/bench/yardstick.mjs measure SET NODES ENGINE...
//
// An ENGINE is a program and its options, as in build/bin/tokin,EvalDir=petite,FV_SCALE=24.
// `make` keeps the undecided positions of professional games on which the two agree, and a second
// run goes on from SET. `measure` counts the nodes after which an engine keeps to the agreed move,
// or twice NODES if it never does. It compares each engine with the first. Intervals are 95%.
import {parseInfo} from '../support/usi.mjs';

import {using} from './measure.mjs';
import {estimate, refuse, resumable, rowsOf, sample} from './survey.mjs';

const [task, set, ...words] = process.argv.slice(2);
const decided = 1000;     // centipawns
const fewestNodes = 500;  // finding a move any sooner is luck
// Each engine ignores the other's.
const plain = {
    USI_Hash: 8,
    USI_OwnBook: false,
    BookFile: 'no_book',
    PvInterval: 0
};

/**
 * @template T
 * @param {string} description
 * @param {(engine: import('../support/usi.mjs').Engine) => Promise<T>} work
 * @returns {Promise<T>}
 */
function withEngine(description, work) {
    const [command, ...options] = description.split(',');
    const given = Object.fromEntries(options.map(option => option.split('=')));
    return using(command, {...plain, ...given}, work);
}

/**
 * Every report of one search from an empty table, and its move.
 * @param {import('../support/usi.mjs').Engine} engine
 * @param {string} moves
 * @param {number} nodes
 */
async function search(engine, moves, nodes) {
    await engine.send('isready').until(/^readyok/);
    engine.send('usinewgame', `position startpos moves ${moves}`, `go nodes ${nodes}`);
    const lines = await engine.until(/^bestmove/);
    engine.lines.length = engine.taken = 0;
    const reports = lines.map(parseInfo).filter(report => report.pv.length > 0);
    return {reports, move: lines.at(-1).split(' ')[1]};
}

/**
 * @param {number} wanted
 * @param {number} nodes
 * @param {import('../support/usi.mjs').Engine[]} engines
 */
async function make(wanted, nodes, engines) {
    const once = resumable(set, {nodes, engines: words.slice(2)});
    let tried = 0;
    let kept = 0;
    for (const {id, before} of sample('pro-')) {
        if (kept >= wanted) break;
        const row = await once(id, async () => {
            const [one, other] = await Promise.all(engines.map(e => search(e, before, nodes)));
            const [kind, score] = one.reports.at(-1)?.score.split(' ') ?? [];
            const isOpen = kind === 'cp' && Math.abs(score) < decided;
            return isOpen && one.move === other.move ? {before, best: one.move} : {};
        });
        tried++;
        kept += row.best ? 1 : 0;
    }
    console.log(`${kept} positions kept of ${tried}`);
}

/**
 * @param {import('../support/usi.mjs').Engine} engine
 * @param {{before: string, best: string}[]} positions
 * @param {number} nodes
 */
async function trials(engine, positions, nodes) {
    const rows = [];
    for (const {before, best} of positions) {
        const {reports, move} = await search(engine, before, nodes);
        const settled = reports[reports.findLastIndex(report => report.pv[0] !== best) + 1];
        const needed = move === best ? Math.max(settled?.nodes ?? nodes, fewestNodes) : 2 * nodes;
        rows.push({found: move === best, cost: Math.log(needed), depth: reports.at(-1).depth});
    }
    return rows;
}

/**
 * @param {number} nodes
 * @param {string[]} engines
 */
async function measure(nodes, engines) {
    const positions = rowsOf(set).filter(row => row.best);
    console.log(`${positions.length} positions\n`);
    console.log('| Engine | Depth | Found, % | Nodes | Of the first\'s |\n|---|---|---|---|---|');
    let first;
    for (const description of engines) {
        const rows = await withEngine(description, engine => trials(engine, positions, nodes));
        first ??= rows;
        const mean = name => estimate(rows.map(row => Number(row[name]))).mean;
        const change = estimate(rows.map((row, i) => row.cost - first[i].cost));
        const ratio = Math.exp(change.mean);
        console.log(
            `| ${description} | ${mean('depth').toFixed(1)} | ${
                (100 * mean('found')).toFixed(1)} ` +
            `| ${Math.exp(mean('cost')).toFixed(0)} ` +
            `| ${ratio.toFixed(2)} ± ${(ratio * change.error).toFixed(2)} |`);
    }
}

const [count, limit] = words.map(Number);
if (task === 'make' && words.length === 4 && count >= 2 && limit >= 1)
    await withEngine(words[2], one => withEngine(words[3], two => make(count, limit, [one, two])));
else if (task === 'measure' && words.length >= 2 && count >= fewestNodes)
    await measure(count, words.slice(1));
else
    refuse(
        'Usage: yardstick.mjs make SET POSITIONS NODES ENGINE ENGINE | measure SET NODES ENGINE...');
