// The book, the levels and learning, through the finished program.
import assert from 'node:assert/strict';
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';

import {runTests} from '../support/usi.mjs';

import {bestMove, declarable, notices, scored, scriptOn, startWithBook as start} from './common.mjs';

const script = (...commands) => scriptOn(start(), ...commands);
const set = (name, value) => `setoption name ${name} value ${value}`;
const onClock = 'go btime 60000 wtime 60000 nodes 3000';
const bestMoves = lines =>
    lines.filter(line => line.startsWith('bestmove')).map(line => line.split(' ')[1]);

// Its moves are ones that no search would choose.
function oddBook(folder) {
    const path = join(folder, 'odd.db');
    writeFileSync(
        path,
        'sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1\n' +
            '9i9h none 9 1 1\n1i1h none 0 1 1\n');
    return set('BookFile', path);
}

// Each side is an engine and its "go". The result has no loser if the limit ends the game.
async function playGame(sides, limit = 400) {
    const moves = [];
    sides.forEach(([engine]) => engine.send('usinewgame'));
    for (let side = 0; moves.length < limit; side = 1 - side) {
        const [engine, go] = sides[side];
        const move = bestMove(
            await engine.send(`position startpos moves ${moves.join(' ')}`, go).until(/^bestmove/));
        if (move === 'resign') {
            engine.send('gameover lose');
            return {moves, loser: side};
        }
        moves.push(move);
    }
    return {moves};
}

await runTests({
    async 'a book move comes with a score and a line of its own'(folder) {
        const lines = await script(oddBook(folder), set('BookVariety', 0), onClock);
        assert.equal(bestMove(lines), '9i9h');
        assert.equal(scored(lines).at(-1).pv[0], '9i9h');
    },

    async 'a book move is announced, with the candidates'(folder) {
        const path = join(folder, 'counted.db');
        writeFileSync(
            path,
            'sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1\n' +
                '5g5f none none 0 1\n1i1h none 0 1 6\n9i9h 3c3d 9 1 3\n#forbidden 5i5h\n');
        const lines = await script(set('BookFile', path), set('BookVariety', 0), onClock);
        assert.deepEqual(lines.slice(-6, -2), [
            'info string book move 9i9h; played: 9i9h 30%, 1i1h 60%, 5g5f 10%',
            'info multipv 1 score cp 9 pv 9i9h 3c3d', 'info multipv 2 score cp 0 pv 1i1h',
            'info multipv 3 pv 5g5f'
        ]);
        const later =
            await script(set('BookFile', path), onClock, 'position startpos moves 5i5h', onClock);
        assert.equal(later.filter(line => line.includes('book move')).length, 1);
    },

    async 'the book never cuts analysis short, and can be turned off'(folder) {
        const deep = 'go btime 600000 wtime 600000 nodes 20000';
        const settings = [
            ['USI_OwnBook', false], ['BookFile', 'no_book'], ['BookMaxPly', 0], ['MultiPV', 2],
            ['USI_AnalyseMode', true]
        ];
        for (const setting of settings) {
            const lines = await script(oddBook(folder), set(...setting), deep);
            assert.equal(scored(lines).at(-1).nodes, 20000, setting[0]);
        }
        assert.equal(scored(await script('go nodes 20000')).at(-1).nodes, 20000);
        assert.ok(scored(await script(deep)).at(-1).nodes < 20000);
        const engine = start().send(oddBook(folder), set('SkillLevel', 3), 'go infinite');
        assert.ok(
            scored(await engine.until(/^info depth 12 /)).every(line => line.pv[0] !== '9i9h'));
    },

    async 'a seed repeats the choices, and none varies them'(folder) {
        const choices = async seed => bestMoves(
            await script(oddBook(folder), set('Seed', seed), ...Array(40).fill('go depth 1')));
        const first = await choices(5);
        assert.deepEqual(new Set(first), new Set(['9i9h', '1i1h']));
        assert.deepEqual(await choices(5), first);
        assert.notDeepEqual(await choices(0), await choices(0));
    },

    async 'a bad book or learning file is named, and the last good one stays'(folder) {
        const letter = join(folder, 'letter');
        writeFileSync(letter, 'Dear Sir\n');
        const lines = await script(
            oddBook(folder), set('BookFile', letter), set('LearnFile', letter),
            set('BookFile', process.env.WINELOADER ? 'NUL' : '/dev/zero'), onClock,
            'gameover lose');
        assert.equal(notices(lines).length, 3);
        assert.match(notices(lines).join(), /BookFile.*letter.*LearnFile.*letter.*not an ordinary/);
        assert.match(bestMove(lines), /9i9h|1i1h/);
        assert.equal(readFileSync(letter, 'utf8'), 'Dear Sir\n');
    },

    async 'a lost book line is not played again, by any engine on the file'(folder) {
        const setup =
            [oddBook(folder), set('BookVariety', 0), set('LearnFile', join(folder, 'lessons'))];
        const played = [];
        for (const result of ['win', 'lose', 'lose', 'draw'])
            played.push(bestMove(await script(...setup, onClock, `gameover ${result}`)));
        assert.deepEqual(played.slice(0, 3), ['9i9h', '9i9h', '1i1h']);
        assert.doesNotMatch(played[3], /9i9h|1i1h/);
    },

    async 'a wrong guess in pondering is not blamed for the mate that came instead'(folder) {
        const path = join(folder, 'lessons');
        const before = 'position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves';
        await script(
            set('LearnFile', path), `${before} 5i5h`, 'go ponder btime 9000 wtime 9000', 'stop',
            `${before} G*5b`, onClock, 'gameover lose');
        assert.equal(readFileSync(path, 'utf8'), '');
    },

    async 'a deep result outlasts the process, but not into analysis'(folder) {
        const learn = set('LearnFile', join(folder, 'lessons'));
        const deep = scored(await script(learn, 'go depth 12')).at(-1);
        const recalled = scored(await script(learn, 'go depth 2')).at(-1);
        assert.deepEqual(
            [recalled.depth, recalled.score, recalled.pv[0]], [12, deep.score, deep.pv[0]]);
        assert.equal(
            scored(await script(learn, set('USI_AnalyseMode', true), 'go depth 2')).at(-1).depth,
            2);
    },

    async 'it does not lose the same game twice'(folder) {
        const pupil = start().send(set('ResignValue', 3000));
        const sides = [[pupil, 'go depth 1'], [start(), 'go depth 5']];
        const first = await playGame(sides);
        assert.equal(first.loser, 0);
        pupil.send(set('LearnFile', join(folder, 'lessons')));
        assert.deepEqual(await playGame(sides), first);
        const third = await playGame(sides);
        assert.ok(first.moves.slice(0, -4).some((move, i) => move !== third.moves[i]));
    },

    async 'eight engines on one learning file lose nothing'(folder) {
        const path = join(folder, 'lessons');
        await Promise.all(Array.from(
            {length: 8}, () => script(set('LearnFile', path), 'go depth 1', 'gameover lose')));
        assert.equal(
            readFileSync(path, 'utf8').match(/^tokin-lesson-1 \d+ regret .* 1$/gm).length, 8);
    },

    async 'higher levels beat lower ones, which resign'() {
        const level =
            (n, seed) => [start().send(set('SkillLevel', n), set('Seed', seed)), 'go depth 4'];
        for (const [upper, lower] of [[7, 0], [14, 7], [19, 11]])
            assert.equal((await playGame([level(lower, 1), level(upper, 2)])).loser, 0);
    },

    async 'no level loses by perpetual check, whichever side would complete it'() {
        const cases = [
            [
                '6+R1k/9/7pp/9/9/9/PP7/SG7/KN7 w - 1 moves' +
                    ' 1a1b 3a3b 1b1a 3b3a'.repeat(2) + ' 1a1b 3a3b 1b1a',
                '3b3a'
            ],
            [
                '8k/6+R2/7pp/9/9/9/PP7/SG7/KN7 b - 1 moves' +
                    ' 3b3a 1a1b 3a3b 1b1a'.repeat(2) + ' 3b3a 1a1b',
                '3a3b'
            ],
        ];
        for (const [sfen, foul] of cases) {
            const commands = [];
            for (let level = 0; level <= 20; level++)
                for (let seed = 30; seed < 40; seed++)
                    commands.push(set('SkillLevel', level), set('Seed', seed), 'go nodes 1');
            const played = bestMoves(await script(`position sfen ${sfen}`, ...commands));
            assert.equal(played.length, 210);
            assert.ok(!played.includes(foul) && !played.includes('resign'), foul);
        }
    },

    async 'a book move that loses by perpetual check is not played'(folder) {
        const path = join(folder, 'foul.db');
        writeFileSync(path, 'sfen 8k/9/6+Rpp/9/9/9/PP7/SG7/KN7 b - 1\n3c3a none 900 1 1\n');
        const once = 'position sfen 8k/9/6+Rpp/9/9/9/PP7/SG7/KN7 b - 1';
        assert.equal(bestMove(await script(set('BookFile', path), once, onClock)), '3c3a');
        writeFileSync(path, 'sfen 8k/5+R3/7pp/9/9/9/PP7/SG7/KN7 b - 1\n4b3a none 900 1 1\n');
        const fourth = 'position sfen 6+R1k/9/7pp/9/9/9/PP7/SG7/KN7 w - 1 moves' +
            ' 1a1b 3a3b 1b1a 3b3a'.repeat(2) + ' 1a1b 3a4b 1b1a';
        assert.notEqual(bestMove(await script(set('BookFile', path), fourth, onClock)), '4b3a');
    },

    async 'a level holds in a timed game, whatever MultiPV and searchmoves say'() {
        for (const level of [3, 16]) {
            const setup = [set('USI_OwnBook', false), set('SkillLevel', level), set('Seed', 1)];
            const go = 'go btime 600000 wtime 600000';
            const plain = scored(await script(...setup, go)).at(-1);
            const several = scored(await script(...setup, set('MultiPV', 2), go)).at(-1);
            assert.deepEqual([several.nodes, several.pv], [plain.nodes, plain.pv]);
            assert.equal(
                scored(await script(...setup, `${go} searchmoves 1g1f 9g9f`)).at(-1).nodes,
                plain.nodes);
        }
    },

    async 'the lowest level declares, and plays on when it gives ten pieces'() {
        assert.equal(bestMove(await script(set('SkillLevel', 0), declarable, onClock)), 'win');
        const bare = 'position sfen 4k4/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1 moves ' +
            '5a4b 7g7f 4b3b 2g2f 9c9d 2f2e 8c8d 3i3h';
        assert.notEqual(bestMove(await script(set('SkillLevel', 0), bare, onClock)), 'resign');
        const stripped =
            'position startpos moves 7g7f 3c3d 2g2f 2b7g+ 8h7g 8b2b 7g2b+ 3a4b 2b2a 4a3b 2a3b 5a6b 3b4b 6b7b 2f2e 6a5b 4b5b';
        assert.equal(bestMove(await script(set('SkillLevel', 5), stripped, onClock)), 'resign');
    },
});
