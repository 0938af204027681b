// Stopping, pondering, quitting and the order of answers, as GUIs and scripts bring them about.
import assert from 'node:assert/strict';
import {setTimeout as pause} from 'node:timers/promises';

import {runTests} from '../support/usi.mjs';

import {answers, bestMove, declarable, firstWords, mateInOne, scored, script, start} from './common.mjs';

// A search on this clock would outlast the tests' patience, so one that ends was ended on purpose.
const hours = 'btime 90000000 wtime 90000000 binc 9000000 winc 9000000';
const hasDepth = depth => new RegExp(`^info depth ${depth} `);

await runTests({
    async 'piped searches run in order and to the end, with or without quit'() {
        const commands = [
            'go depth 7', 'position startpos moves 7g7f', 'go nodes 9000', 'go movetime 20.5', 'd'
        ];
        for (const ending of [[], ['quit', 'moves']]) {
            const lines = await script(...commands, ...ending);
            const finals = scored(lines.filter((_, i) => lines[i + 1]?.startsWith('bestmove')));
            assert.deepEqual([finals.length, finals[0].depth, finals[1].nodes], [3, 7, 9000]);
            assert.equal(lines.at(-1), 'Status: White to move');
        }
    },

    async 'quit ends the program though its input stays open'() {
        assert.deepEqual(await start().send('quit').exit(), []);
        assert.equal(scored(await start().send('go depth 7', 'quit').exit()).at(-1).depth, 7);
        for (const go of [`go ${hours}`, 'go infinite', 'go ponder', 'go', 'go infinite depth 99'])
            assert.deepEqual(firstWords(await start().send(go, 'quit').exit()), ['bestmove'], go);
    },

    async 'stop cuts short even a search that quit waits for'() {
        assert.deepEqual(
            firstWords(await start().send('go depth 99', 'quit', 'stop').exit()), ['bestmove']);
        assert.match((await script('go perft 30', 'stop')).at(-1), /perft: stopped/);
    },

    async 'the end of input waits for a clock, and stops an open search'() {
        const lines = await script('isready', 'go btime 10000 wtime 10000 byoyomi 200');
        assert.deepEqual(firstWords(lines), ['readyok', 'bestmove']);
        assert.ok(scored(lines).at(-1).depth > 1);
        for (const go of ['go infinite', `go ponder ${hours}`, 'go'])
            assert.deepEqual(firstWords(await script(go)), ['bestmove'], go);
    },

    async 'each side is timed by its own clock'() {
        const whiteFirst =
            'position sfen lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1';
        assert.match(bestMove(await script('go btime 300 wtime 9000000000 byoyomi 0')), /^\d[g-i]/);
        assert.match(
            bestMove(await script(whiteFirst, 'go wtime 300 winc 0 btime 9000000000 binc 0')),
            /^\d[a-c]/);
        for (const clock
                 of ['byoyomi 50', 'btime -900 wtime -900 byoyomi 1000 movestogo 5',
                     'btime 0 wtime 0'])
            assert.match(bestMove(await script(`go ${clock}`)), /^\d[g-i]/, clock);
    },

    async 'stop, ponderhit and gameover say nothing when idle'() {
        assert.deepEqual(
            await script('stop', 'ponderhit', 'gameover', 'gameover win', 'isready'), ['readyok']);
    },

    async 'a finished search holds its answer under infinite and ponder'() {
        const cases = [
            [declarable, 'go infinite', 'stop', 'win'],
            [declarable, 'go ponder', 'ponderhit', 'win'],
            [mateInOne, 'go infinite', 'stop', 'G*5b'], [mateInOne, 'go', 'stop', 'G*5b'],
            [mateInOne, `go ponder ${hours}`, 'ponderhit', 'G*5b'],
            [mateInOne, 'go infinite nodes 100', 'gameover lose', 'G*5b']
        ];
        for (const [position, go, release, move] of cases) {
            const engine = start().send(position, go);
            await engine.until(/score mate 1 /);
            await pause(50);
            assert.deepEqual(answers(await engine.send('isready').until(/readyok/)), ['readyok']);
            assert.equal(bestMove(await engine.send(release).until(/bestmove/)), move);
            await engine.endInput();
        }
    },

    async 'isready is answered during a search, and options wait for its end'() {
        const engine =
            start().send(`go ponder ${hours}`, 'setoption name MultiPV value 2', 'isready');
        assert.deepEqual(firstWords(await engine.until(/readyok/)), ['readyok']);
        await engine.until(/^info depth /);
        assert.ok(
            scored(await engine.send('stop').until(/bestmove/)).every(info => info.multipv === 1));
        assert.equal(scored(await engine.send('go depth 1').endInput()).at(-1).multipv, 2);
    },

    async 'ponderhit starts the clock, which it may bring along'() {
        for (const [go, hit] of [
                 ['go ponder byoyomi 50', 'ponderhit'],
                 ['go ponder', 'ponderhit btime 0 wtime 0 byoyomi 50']]) {
            const engine = start().send(go);
            await engine.until(hasDepth(3));
            await pause(100);
            assert.deepEqual(answers(engine.lines), []);
            await engine.send(hit).until(/bestmove/);
            await engine.endInput();
        }
    },

    async 'gameover brings the owed answer before readyok, and nothing after'() {
        for (const ending of [['gameover draw'], ['stop', 'gameover lose']]) {
            const engine = start().send(`go ${hours}`);
            await engine.until(hasDepth(3));
            const lines = await engine.send(...ending, 'isready').until(/readyok/);
            assert.deepEqual(firstWords(lines), ['bestmove', 'readyok']);
            assert.deepEqual(await engine.endInput(), []);
        }
    },

    async 'a new go ends a search that nothing else would'() {
        assert.deepEqual(
            firstWords(await start().send('go infinite', 'go depth 1', 'quit').exit()),
            ['bestmove', 'bestmove']);
    },

    async 'every go gets one answer, however its endings race'() {
        let seed = 1;
        const choose = choices => choices[(seed = seed * 48271 % 2147483647) % choices.length];
        const engine = start();
        for (let round = 0; round < 120; round++) {
            if (round % 30 === 0)
                engine.send(`setoption name Threads value ${[1, 2, 16, 3][round / 30]}`);
            engine.send(choose(
                ['position startpos', 'position startpos moves 7g7f 3c3d', mateInOne, declarable]));
            engine.send(choose([
                'go infinite', `go ponder ${hours}`, 'go ponder byoyomi 5', 'go movetime 2',
                'go depth 2'
            ]));
            for (const signal
                     of [choose(['ponderhit', 'stop', '']), choose(['stop', 'gameover win']),
                         choose(['ponderhit', 'stop', ''])]) {
                if (choose([true, false])) await pause(choose([0, 1, 3]));
                engine.send(signal);
            }
            const lines = await engine.send('isready').until(/readyok/);
            assert.deepEqual(firstWords(lines), ['bestmove', 'readyok'], `round ${round}`);
            assert.notEqual(bestMove(lines), 'resign');
        }
        assert.deepEqual(await engine.endInput(), []);
    },
});
