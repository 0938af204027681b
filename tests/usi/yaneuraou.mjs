// Settings that were written for YaneuraOu.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {copyFileSync, mkdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';

import {build, Engine, runTests, tokin} from '../support/usi.mjs';

import {bestMove, mateInOne, notices, scored, scriptOn, smallHash, start} from './common.mjs';

const set = (name, value) => `setoption name ${name} value ${value}`;
const scriptIn = (folder, ...commands) =>
    scriptOn(new Engine(tokin, {folder}).send(smallHash), ...commands);
const isFromBook = lines => lines.some(line => line.startsWith('info string book move'));

function writeBook(folder, moves) {
    mkdirSync(folder, {recursive: true});
    const path = join(folder, 'user_book1.db');
    writeFileSync(
        path, `sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1\n${moves}\n`);
    return path;
}

await runTests({
    async 'a book is found in book, or in a BookDir that comes before or after its name'(folder) {
        writeBook(join(folder, 'book'), '9i9h');
        writeBook(join(folder, 'other'), '1i1h');
        const file = set('BookFile', 'user_book1.db');
        const other = set('BookDir', 'other');
        for (const [move, ...settings] of [
                 ['9i9h', file], ['1i1h', file, other], ['1i1h', other, file]])
            assert.equal(bestMove(await scriptIn(folder, ...settings, 'go depth 1')), move);

        const late = await scriptIn(
            join(folder, 'book'), set('BookFile', 'other/user_book1.db'), set('BookDir', '..'),
            'go depth 1');
        assert.deepEqual([notices(late), bestMove(late)], [[], '1i1h']);
        const missing =
            await scriptIn(folder, set('BookFile', 'none.db'), other, 'isready', 'isready');
        assert.equal(notices(missing).length, 1);
        assert.match(missing[0], /BookFile: other.none\.db/);
    },

    async 'books of each format are played, and a .ybb stands in for a .db'(folder) {
        const path = writeBook(join(folder, 'source'), '9i9h none 5 20 3');
        for (const [written, named] of [['ybb', 'db'], ['sbk', 'sbk'], ['bin', 'bin']]) {
            execFileSync(
                join(build, 'bin', 'tokin-book'),
                ['export', path, '--out', join(folder, `a.${written}`)]);
            assert.equal(
                bestMove(await scriptIn(folder, set('BookFile', `a.${named}`), 'go depth 1')),
                '9i9h');
        }
    },

    async 'the limits of the book go by their names in YaneuraOu'(folder) {
        const book = set('BookFile', writeBook(folder, '9i9h none -20 9 1\n1i1h none -90 9 1000'));
        const play = (...settings) =>
            scriptIn(folder, book, set('Seed', 1), ...settings, 'go depth 1');
        const anyScore = set('BookEvalBlackLimit', -99999);
        assert.ok(!isFromBook(await play(set('BookEvalWhiteLimit', -99999))));
        assert.equal(bestMove(await play(anyScore)), '9i9h');
        assert.equal(bestMove(await play(anyScore, set('BookEvalDiff', 99999))), '1i1h');
        assert.equal(
            bestMove(await play(set('BookEvalBlackLimit', -50), set('BookEvalDiff', 999))), '9i9h');
        assert.ok(!isFromBook(await play(anyScore, set('BookMoves', 0))));
    },

    async 'other names are taken but not listed, and options without effect say so'(folder) {
        const lines =
            await scriptIn(folder, 'usi', set('NetworkDelay2', 1120), set('IgnoreBookPly', true));
        assert.ok(!lines.some(line => /name (BookDir|BookMoves|NetworkDelay2) /.test(line)));
        assert.deepEqual(
            notices(lines), ['info string IgnoreBookPly: not needed, as move numbers never count']);
    },

    async 'ConsiderationMode sends every line'() {
        const count = async mode => scored(await scriptOn(
                                               start(), set('PvInterval', 1e6),
                                               set('ConsiderationMode', mode), 'go depth 3'))
                                        .length;
        assert.deepEqual([await count(false), await count(true)], [2, 3]);
    },

    async 'MinimumThinkingTime holds a move back'() {
        const lines = await scriptOn(
            start(), set('SlowMover', 1), set('MinimumThinkingTime', 420), 'isready',
            'go btime 9000 wtime 9000');
        assert.ok(scored(lines).at(-1).time >= 150);
    },

    async 'engine_options.txt overrides the GUI'(folder) {
        const copy = join(folder, 'tokin');
        copyFileSync(tokin, copy);
        writeBook(join(folder, 'my books'), '9i9h');
        writeFileSync(
            join(folder, 'engine_options.txt'),
            '\ufeff# mine\r\nBookFile=user_book1.db\r\nBookDir "my books"\r\n\r\nThreads 0\r\n' +
                'DepthLimit 5\r\noption name DepthLimit type spin default 2 min 0 max 9\r\n');
        const lines = await scriptOn(
            new Engine(copy), smallHash, set('DepthLimit', 4), 'isready', set('DepthLimit', 3),
            'go');
        assert.deepEqual([bestMove(lines), scored(lines).at(-1).depth], ['9i9h', 2]);
        assert.match(notices(lines).join(), /txt: Threads: '0' is not.*DepthLimit is 2.*last word/);
    },

    async 'Stochastic_Ponder thinks a move earlier, and answers for the real position'() {
        for (const release of ['ponderhit', 'stop']) {
            const engine = start().send(
                set('Stochastic_Ponder', true), 'position startpos moves 7g7f',
                'go ponder btime 0 wtime 0 byoyomi 100', 'isready');
            await engine.until(/^readyok/);
            await new Promise(resolve => setTimeout(resolve, 200));
            assert.deepEqual(scored(engine.lines), []);
            assert.match(
                bestMove(await engine.send(release).until(/^bestmove/)), /^\d[abc]\d[a-d]$/);
        }
        // A search of the opponent's position that ends by itself gives way to the real one.
        const engine = start().send(
            set('Stochastic_Ponder', true), `${mateInOne} moves 5i5h 5a4a 5h5i 4a5a`,
            'go ponder depth 2');
        await engine.until(/score mate 1 /);
        assert.equal(bestMove(await engine.send('ponderhit').until(/^bestmove/)), 'G*5b');
    },
});
