import assert from 'node:assert/strict';

import {Engine, parseInfo} from '../support/usi.mjs';

export const smallHash = 'setoption name USI_Hash value 2';
export const declarable =
    'position sfen +R8/2+NK1+R+P+P1/+P+PPS+P4/6g+b1/7p1/3g5/3+b1g+p1+p/5p3/5k+p2 b G3S3N3L7Pl 1';
export const mateInOne = 'position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1';

// The book's choices are random, and its searches short. Tests of it start the engine with it.
export const startWithBook = () => new Engine().send(smallHash);
export const start = () => startWithBook().send('setoption name USI_OwnBook value false');

// All that the engine prints for a piped script.
export async function scriptOn(engine, ...commands) {
    const lines = await engine.send(...commands).endInput();
    assert.equal(engine.errors, '');
    return lines;
}

export const script = (...commands) => scriptOn(start(), ...commands);

export const notices = lines => lines.filter(line => /^info string (?!book move)/.test(line));
export const answers = lines => lines.filter(line => /^(bestmove|checkmate|readyok)/.test(line));
export const scored = lines => lines.filter(line => / score /.test(line)).map(parseInfo);
export const bestMove = lines => lines.findLast(line => line.startsWith('bestmove')).split(' ')[1];
export const firstWords = lines => answers(lines).map(line => line.split(' ')[0]);
