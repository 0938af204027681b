// Puts each level into positions from amateurs' and professionals' games, and compares its move
// with the person's. For Linux; needs xz and the public games. Usage: node
// tests/bench/levels_vs_people.mjs RESULTS [POSITIONS [NODES]]
//
// Each group gives POSITIONS positions (200), each from another game, at a random ply from 20 on
// where the judge gives the mover 5% to 95%. The judge is Tokin at NODES nodes (30000), which
// searches anew after each move. A move's loss is the points of win rate by which it falls short of
// the judge's own, so it is understated for levels that search nearly as much. Intervals are 95%.
// RESULTS keeps each position as it is done, and a second run goes on from there.
import {readFileSync} from 'node:fs';

import {Engine, parseInfo, tokin} from '../support/usi.mjs';

import {digest, estimate, refuse, resumable, sample} from './survey.mjs';

const [results, positions = 200, nodes = 30000] = process.argv.slice(2);
const groups = {
    amateurs: 'amateur-',
    professionals: 'pro-'
};
const levels = [...Array(20).keys()];

/**
 * The move, even where the engine would rather resign, and the mover's win rate.
 * @param {Engine} engine
 * @param {string} moves
 * @param {number} level
 * @returns {Promise<{move: string | undefined, rate: number}>}
 */
async function search(engine, moves, level) {
    engine.send(
        `setoption name SkillLevel value ${level}`, 'usinewgame',
        `position startpos moves ${moves}`, `go nodes ${level === 20 ? nodes : 1e6}`);
    const lines = await engine.until(/^bestmove/);
    const {score, pv} = parseInfo(lines.findLast(line => / score /.test(line)) ?? '');
    engine.lines.length = engine.taken = 0;
    if (!score) throw new Error(`no score after ${moves}: ${lines.join('\n')}`);
    const [kind, value] = score.split(' ');
    const rate = kind === 'cp' ? 100 / (1 + Math.exp(-value / 600)) : value[0] === '-' ? 0 : 100;
    return {move: pv[0], rate};
}

/**
 * Nothing if the game is decided already.
 * @param {Engine} engine
 * @param {{id: string, before: string, played: string}} position
 * @returns {Promise<{person?: number, losses?: number[], matches?: boolean[]}>}
 */
async function compare(engine, {id, before, played}) {
    const best = await search(engine, before, 20);
    if (best.rate < 5 || best.rate > 95) return {};
    engine.send(`setoption name Seed value ${1 + parseInt(id.slice(-7), 16)}`);
    const picks = [];
    for (const level of levels) picks.push((await search(engine, before, level)).move);
    const rates = new Map();
    for (const move of new Set([best.move, played, ...picks]))
        rates.set(move, 100 - (await search(engine, `${before} ${move}`, 20)).rate);
    const loss = move => Number(Math.max(rates.get(best.move) - rates.get(move), 0).toFixed(2));
    return {
        person: loss(played),
        losses: picks.map(loss),
        matches: picks.map(move => move === played)
    };
}

/** @param {number[]} values */
function meanWithInterval(values) {
    const {mean, error} = estimate(values);
    return `${mean.toFixed(1)} ± ${error.toFixed(1)}`;
}

/**
 * A level and the people had the same positions, so their difference has an interval of its own.
 * @param {string} group
 * @param {{person: number, losses: number[], matches: boolean[]}[]} rows
 */
function report(group, rows) {
    console.log(`\n${rows.length} positions of ${group}\n`);
    console.log('| Player | Mean loss | More than the people | Same move, % |\n|---|---|---|---|');
    console.log(`| ${group} | ${meanWithInterval(rows.map(row => row.person))} | | |`);
    for (const level of levels) {
        const columns = [
            row => row.losses[level], row => row.losses[level] - row.person,
            row => 100 * row.matches[level]
        ].map(figure => meanWithInterval(rows.map(figure)));
        console.log(`| level ${level} | ${columns.join(' | ')} |`);
    }
}

if (!results || !(positions >= 2) || !(nodes >= 1))
    refuse('Usage: levels_vs_people.mjs RESULTS [POSITIONS [NODES]]');
const once = resumable(results, {engine: digest(readFileSync(tokin)), nodes: Number(nodes)});
const engine =
    new Engine().send('setoption name USI_Hash value 4', 'setoption name USI_OwnBook value false');
for (const [group, prefix] of Object.entries(groups)) {
    const rows = [];
    for (const position of sample(prefix)) {
        if (rows.length >= positions) break;
        const row = await once(position.id, () => compare(engine, position));
        if (row.losses) rows.push(row);
    }
    report(group, rows);
}
await engine.endInput();
