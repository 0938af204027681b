// Puts each level into positions from amateurs' and professionals' games, and compares its move
// with the person's. For Linux; needs xz and the public games. Usage: node
// tests/bench/levels_vs_people.mjs RESULTS [POSITIONS [NODES]]
//
// Each group gives POSITIONS positions (200), each from another game, at a random ply from 20 on
// where the judge gives the mover 5% to 95%. The judge is Tokin at NODES nodes (30000), which
// searches anew after each move. A move's loss is the points of win rate by which it falls short of
// the judge's own, so it is understated for levels that search nearly as much. Intervals are 95%.
// RESULTS keeps each position as it is done, and a second run goes on from there.
import {execFileSync} from 'node:child_process';
import {createHash} from 'node:crypto';
import {appendFileSync, existsSync, readdirSync, readFileSync, truncateSync} from 'node:fs';
import {join} from 'node:path';

import {Engine, parseInfo, source, tokin} from '../support/usi.mjs';

const [results, positions = 200, nodes = 30000] = process.argv.slice(2);
const folder = process.env.GAMES ?? join(source, '..', 'shared', 'data', 'games');
const groups = {
    amateurs: 'amateur-',
    professionals: 'pro-'
};
const levels = [...Array(20).keys()];
const firstPly = 20;

/** @param {string | Buffer} data */
const digest = data => createHash('sha256').update(data).digest('hex');

/** @param {string} message */
function refuse(message) {
    console.error(message);
    process.exit(2);
}

/**
 * One position of each game, in an order that is random but always the same.
 * @param {string} prefix of the group's files
 * @returns {{id: string, before: string, played: string}[]}
 */
function sample(prefix) {
    const files = readdirSync(folder).filter(name => name.startsWith(prefix));
    if (files.length === 0) refuse(`${folder} has no ${prefix}* files`);
    const text =
        execFileSync('xz', ['-dcf', ...files], {cwd: folder, maxBuffer: 1 << 30}).toString();
    const games = new Set(text.split('\n').map(line => line.split('\t')[0]));
    return [...games]
        .filter(game => game.startsWith('startpos moves '))
        .flatMap(game => {
            const moves = game.split(' ').slice(2);
            if (moves.length <= firstPly) return [];
            const id = digest(game).slice(0, 16);
            const ply = firstPly + parseInt(id.slice(8), 16) % (moves.length - firstPly);
            return [{id, before: moves.slice(0, ply).join(' '), played: moves[ply]}];
        })
        .sort((a, b) => a.id < b.id ? -1 : 1);
}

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

/** @returns {Map<string, object>} what earlier runs did, by the position's id */
function resume() {
    const head = JSON.stringify({engine: digest(readFileSync(tokin)), nodes: Number(nodes)}) + '\n';
    if (!existsSync(results)) appendFileSync(results, head);
    const text = readFileSync(results, 'utf8');
    if (!text.startsWith(head)) refuse(`${results} is not of this engine and this node limit`);
    // A run that was killed may have left half a line.
    const whole = text.slice(0, text.lastIndexOf('\n') + 1);
    truncateSync(results, Buffer.byteLength(whole));
    const rows = whole.split('\n').slice(1, -1).map(line => JSON.parse(line));
    return new Map(rows.map(row => [row.id, row]));
}

/** @param {number[]} values */
function meanWithInterval(values) {
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
    const error = 1.96 * Math.sqrt(squares / (values.length - 1) / values.length);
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
const done = resume();
const engine =
    new Engine().send('setoption name USI_Hash value 4', 'setoption name USI_OwnBook value false');
for (const [group, prefix] of Object.entries(groups)) {
    const rows = [];
    for (const position of sample(prefix)) {
        if (rows.length >= positions) break;
        let row = done.get(position.id);
        if (!row) {
            row = {id: position.id, ...await compare(engine, position)};
            appendFileSync(results, JSON.stringify(row) + '\n');
        }
        if (row.losses) rows.push(row);
    }
    report(group, rows);
}
await engine.endInput();
