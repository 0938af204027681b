// What the benchmarks over positions of public games have in common.
import {execFileSync} from 'node:child_process';
import {createHash} from 'node:crypto';
import {appendFileSync, existsSync, readdirSync, readFileSync, truncateSync} from 'node:fs';
import {join} from 'node:path';

import {source} from '../support/usi.mjs';

const folder = process.env.GAMES ?? join(source, '..', 'shared', 'data', 'games');
const firstPly = 20;

/** @param {string | Buffer} data */
export const digest = data => createHash('sha256').update(data).digest('hex');

/** @param {string} message */
export function refuse(message) {
    console.error(message);
    process.exit(2);
}

/**
 * One position of each game, in an order that is random but always the same.
 * @param {string} prefix of the group's files
 * @returns {{id: string, before: string, played: string}[]}
 */
export function sample(prefix) {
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
 * A run that was killed may have left half a line, which does not count.
 * @param {string} file
 * @returns {any[]} its rows, after the settings
 */
export function rowsOf(file) {
    return readFileSync(file, 'utf8').split('\n').slice(1, -1).map(line => JSON.parse(line));
}

/**
 * Keeps each row in `file` as it is done, so that a second run goes on from there.
 * @param {string} file
 * @param {object} settings which the earlier run must have had too
 * @returns {(id: string, work: () => Promise<object>) => Promise<any>}
 */
export function resumable(file, settings) {
    const head = JSON.stringify(settings) + '\n';
    if (!existsSync(file)) appendFileSync(file, head);
    const text = readFileSync(file, 'utf8');
    if (!text.startsWith(head)) refuse(`${file} was made with other engines or limits`);
    truncateSync(file, Buffer.byteLength(text.slice(0, text.lastIndexOf('\n') + 1)));
    const done = new Map(rowsOf(file).map(row => [row.id, row]));
    return async (id, work) => {
        if (!done.has(id)) {
            done.set(id, {id, ...await work()});
            appendFileSync(file, JSON.stringify(done.get(id)) + '\n');
        }
        return done.get(id);
    };
}

/**
 * The mean, and how far its 95% interval reaches.
 * @param {number[]} values
 */
export function estimate(values) {
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
    return {mean, error: 1.96 * Math.sqrt(squares / (values.length - 1) / values.length)};
}
