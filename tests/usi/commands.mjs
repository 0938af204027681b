// The finished program, as a script sees it.
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import {copyFileSync, mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {Position} from 'tsshogi';

import {build, Engine, runTests, source, tokin} from '../support/usi.mjs';

import {answers, bestMove, declarable, mateInOne, notices, scored, script, smallHash, start} from './common.mjs';

const matsuri = 'l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1';
const table = join(source, 'eval', 'psq.bin');
const set = (name, value) => `setoption name ${name} value ${value}`;
const totals = lines => lines.filter(line => line.startsWith('Total:'));
const infoLine =
    /^info depth \d+ seldepth \d+ multipv \d+ score (cp|mate) -?\d+( lowerbound)? nodes \d+ nps \d+ hashfull \d+ time \d+ pv( \S+)+$/;

await runTests({
    async 'usi declares every option, and takes each default back'() {
        const lines = await script('usi');
        assert.match(lines[0], /^id name Tokin /);
        assert.equal(lines.at(-1), 'usiok');
        const options = lines.map(line => line.match(/^option name (\S+) type \w+ default (\S+)/))
                            .filter(Boolean);
        const names =
            'USI_Hash USI_Ponder Threads MultiPV EvalFile NetworkDelay NodesLimit DepthLimit ' +
            'MaxMovesToDraw EnteringKingRule DrawValueBlack DrawValueWhite ResignValue PvInterval LogFile';
        for (const name of names.split(' '))
            assert.ok(options.some(option => option[1] === name), name);
        const replayed = options.map(option => set(option[1], option[2]));
        const empties = ['setoption name EvalFile value ', 'setoption name LogFile'];
        assert.deepEqual(await script(...replayed, ...empties, smallHash, 'isready'), ['readyok']);
    },

    async 'input may have a BOM, CRLF, odd blanks, commands of the draft and no last newline'() {
        const text =
            '\ufeffisready\r\n\r\ndebug on\r\nregister later\n \tposition\u00a0startpos\tmoves 7g7f \r\nd';
        const lines = await start().endInput(text);
        assert.equal(lines[0], 'readyok');
        assert.ok(lines.some(line => line.endsWith('/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2')));
    },

    async 'info lines have the safe form, legal moves, and end with the best move'() {
        const lines = await script(`position sfen ${matsuri}`, 'go nodes 30000');
        lines.filter(line => line.startsWith('info depth'))
            .forEach(line => assert.match(line, infoLine));
        for (const info of scored(lines)) {
            const position = Position.newBySFEN(matsuri);
            info.pv.forEach(move => assert.ok(position.doMove(position.createMoveByUSI(move))));
        }
        assert.equal(scored([lines.at(-2)])[0].pv[0], bestMove(lines));
        assert.match(lines.at(-1), /^bestmove \S+( ponder \S+)?$/);
    },

    async 'a line that was cut short of a reply is marked as a bound'() {
        const engine = start().send(set('Tune.aspiration_window', 8));
        let bounds = 0;
        for (const moves = []; moves.length < 80 && bounds < 2;) {
            engine.send(`position startpos moves ${moves.join(' ')}`, 'go nodes 3000');
            const lines = await engine.until(/^bestmove/);
            const isBound = lines.at(-2).includes(' lowerbound ');
            assert.match(lines.at(-2), infoLine);
            assert.equal(isBound, scored(lines).at(-1).pv.length === 1);
            bounds += isBound;
            moves.push(bestMove(lines));
        }
        assert.ok(bounds > 0);
        await engine.endInput();
    },

    async 'a new game searches as a new process does'() {
        const outcome = lines => [scored(lines).at(-1).nodes, scored(lines).at(-1).pv];
        const first = await script('go depth 9');
        const later = await script(
            'position startpos moves 7g7f', 'go depth 8', 'usinewgame', 'position startpos',
            'go depth 9');
        assert.deepEqual(outcome(later), outcome(first));
    },

    async 'a bad position is named once, and go then resigns'() {
        const lines = await script(
            'position startpos moves 7g7f 歩', 'go depth 1', 'position startpos', 'go depth 1');
        assert.deepEqual(notices(lines), [`info string position: move 2: '???' is not a USI move`]);
        assert.equal(answers(lines)[0], 'bestmove resign');
        assert.notEqual(answers(lines)[1], 'bestmove resign');
    },

    async 'a bad option is named once, and the last good value stays'() {
        const bad = [
            set('multipv', 0), set('MultiPV', 'many'), set('USI_Ponder', 2),
            set('EnteringKingRule', 'x'), set('Contempt', 16), 'setoption'
        ];
        const lines = await script(set('USI_MultiPV', 3), ...bad, 'go depth 1');
        assert.equal(notices(lines).length, bad.length);
        assert.equal(
            notices(lines)[1], `info string MultiPV: 'many' is not a whole number from 1 to 832`);
        assert.deepEqual(scored(lines).map(info => info.multipv), [1, 2, 3]);
    },

    async 'a bad go value is named, and still answered'() {
        const lines = await script('go depth deep');
        assert.deepEqual(notices(lines), [`info string go: depth needs a number, not 'deep'`]);
        assert.notEqual(bestMove(lines), 'resign');
    },

    async 'an unknown word is named in every command'() {
        const commands = [
            'x1',
            'go x1 100',
            'go depth 1 x1',
            'go mate 10 x1',
            'go perft 1 x1',
            'go searchmoves 7g7f x1 depth 1',
            'usi x1',
            'isready x1',
            'usinewgame x1',
            'stop x1',
            'gameover x1',
            'gameover win x1',
            'd x1',
            'moves x1',
            'eval x1',
            'help x1',
            'bench x1',
            'quit x1',
            'position x1',
            'position startpos x1',
            'setoption x1',
            'setoption name x1',
            'ponderhit x1'
        ];
        for (const command of commands)
            assert.match(
                notices(await script(command)).join('\n'), /^info string .*x1.*$/, command);
        assert.equal(notices(await script(...Array(500).fill('prose'))).length, 11);
    },

    async 'the limits beside an unknown word still hold'() {
        assert.equal(scored(await script('go rtime 100 depth 5')).at(-1).depth, 5);
    },

    async 'help lists the commands'() {
        const listed = (await script('help')).map(line => line.split(' ')[0]);
        for (
            const command of
            'usi isready setoption usinewgame position go stop ponderhit gameover d moves eval bench quit'
                .split(' '))
            assert.ok(listed.includes(command), command);
    },

    async 'a settled position brings no flood of like lines'() {
        for (const setup
                 of [[mateInOne], [mateInOne, set('MultiPV', 2)], [set('MaxMovesToDraw', 1)]]) {
            const lines = scored(await script(...setup, 'go depth 128 nodes 100000'));
            assert.ok(lines.length < 60, `${setup}: ${lines.length}`);
        }
    },

    async 'a hash that cannot be had leaves the one there is'() {
        const lines = await script('isready', set('USI_Hash', 1 << 20), 'isready', 'go depth 2');
        assert.deepEqual(
            notices(lines), ['info string USI_Hash: no memory for 1048576 MB; using 2 MB']);
        assert.notEqual(bestMove(lines), 'resign');
    },

    async 'weights that cannot be loaded are named, and never replaced in silence'(folder) {
        const good = join(folder, '評価 関数.bin');
        const cut = join(folder, 'cut.bin');
        copyFileSync(table, good);
        writeFileSync(cut, readFileSync(table).subarray(0, 100));
        const bad = [cut, join(folder, 'none'), folder, '-', join(source, 'meson.build')];
        const lines = await script(
            `position sfen ${matsuri}`, 'eval', set('EvalFile', good), 'eval', set('EvalFile', cut),
            'isready', ...bad.flatMap(path => [set('EvalFile', path), 'eval', 'go depth 1']),
            set('EvalFile', '<empty>'), 'eval');
        const [builtIn, loaded, ...rest] = totals(lines);
        assert.notEqual(loaded, builtIn);
        assert.deepEqual(rest, [builtIn]);
        assert.deepEqual(answers(lines), ['readyok', ...bad.map(() => 'bestmove resign')]);
        assert.equal(notices(lines).length, 2 + 2 * bad.length);
        assert.match(notices(lines)[1], /EvalFile: .*cut.bin: truncated/);
    },

    async 'a folder with an nn.bin is searched alike at any FV_SCALE, which scales the scores'(
        folder) {
        execFileSync(
            join(process.env.TOKIN_NATIVE ?? build, 'tests', 'eval', 'make-network'),
            ['kp_32x2_32_32', '3', join(folder, 'nn.bin')]);
        const runAt = scale => script(
            set('FV_SCALE', scale), set('EvalDir', folder), set('EvalFile', '<empty>'), 'isready',
            'go depth 4', 'eval');
        const [usual, halved] = [await runAt(0), await runAt(32)];
        assert.deepEqual(
            notices(usual), [`info string network: K-P 32x2-32-32, FV_SCALE 16, from ${folder}`]);
        const [first, second] = [scored(usual).at(-1), scored(halved).at(-1)];
        assert.deepEqual([second.nodes, second.pv], [first.nodes, first.pv]);
        const [large, small] = [first, second].map(info => Number(info.score.split('cp ')[1]));
        assert.ok(Math.abs(large) > 50 && Math.abs(large - 2 * small) <= 2);
        const value = Number(usual.at(-1).match(/^Network: (-?\d+)$/)[1]);
        assert.ok(totals(usual)[0].startsWith(`Total: ${Math.trunc(value * 100 / 90)} `));

        writeFileSync(join(folder, 'eval_options.txt'), 'FV_SCALE 16\r\nDepthLimit 2\r\nOdd 1\r\n');
        const overruled = await runAt(32);
        assert.equal(overruled.at(-1), usual.at(-1));
        assert.equal(scored(overruled).at(-1).depth, 2);
        assert.match(notices(overruled)[1], /eval_options.txt: Odd: no such option/);
    },

    async 'the bare program works anywhere, and finds weights beside itself'(folder) {
        mkdirSync(join(folder, 'engine'));
        copyFileSync(tokin, join(folder, 'engine', 'tokin'));
        copyFileSync(table, join(folder, 'engine', 'mine.bin'));
        const engine = new Engine(join(folder, 'engine', 'tokin'), {folder});
        const lines =
            await engine.send(smallHash, 'go depth 2', set('EvalFile', 'mine.bin'), 'bench 1')
                .endInput();
        assert.match(notices(lines).join(), /^info string network: plain 0x2, from [^,]*$/);
        assert.ok(lines.some(line => line.startsWith('depth 1, plain 0x2')));
    },

    async 'the log holds both sides of the talk'(folder) {
        const log = join(folder, 'log');
        const engine = start().send(set('LogFile', log), 'isready');
        await engine.until(/readyok/);
        await engine.send('isready').endInput();
        assert.match(readFileSync(log, 'utf8'), /> isready\n< readyok\n$/);
    },

    async 'a side with no move resigns, and a won declaration is made'() {
        const stuck = await script(
            'position sfen BRBRSSSGG/nPPPPPPPP/n8/n8/n8/ll7/kl7/9/K8 b 10P2gsl 1', 'go depth 3');
        assert.deepEqual([scored(stuck)[0].score, bestMove(stuck)], ['mate -0', 'resign']);
        assert.equal(bestMove(await script(declarable, 'go byoyomi 1000')), 'win');
        for (const rule of ['NoEnteringKing', 'TryRule'])
            assert.notEqual(
                bestMove(await script(set('EnteringKingRule', rule), declarable, 'go depth 2')),
                'win');
    },

    async 'searchmoves takes any legal move, and says when none is'() {
        const position = 'position startpos moves 6i7h 3c3d 9g9f 9c9d 7g7f';
        assert.equal(bestMove(await script(position, 'go nodes 100000 searchmoves 2b8h')), '2b8h');
        assert.equal(bestMove(await script(position, 'go searchmoves 1c1d 1c1d depth 2')), '1c1d');
        const none = await script(position, 'go depth 2 searchmoves 7g7f');
        assert.match(notices(none).join('\n'), /^info string searchmoves: '7g7f' is illegal.*$/);
        assert.equal(bestMove(none), 'resign');
    },

    async 'MultiPV lists all 593 moves'() {
        const position = 'position sfen 8R/kSS1S1K2/4B4/9/9/9/9/9/3L1L1L1 b RB4GS4NL18P 1';
        const lines = await script(set('MultiPV', 600), position, 'go depth 1');
        assert.equal(new Set(scored(lines).map(info => info.pv[0])).size, 593);
    },

    async 'a forced move is searched like any other'() {
        const forced =
            scored(await script('position sfen 8k/9/9/9/9/9/9/g7+p/KL7 b 2R2B 1', 'go depth 4'))
                .at(-1);
        assert.deepEqual([forced.depth, forced.pv[0]], [4, '9i9h']);
        assert.match(forced.score, /^(cp \d{3,}|mate \d+)$/);
    },

    async 'a game drawn by repetition scores as a draw, and still gets a move'() {
        const position = 'position startpos moves' +
            ' 2h3h 8b7b 3h2h 7b8b'.repeat(3);
        const lines = await script(set('DrawValueBlack', -30), position, 'd', 'go depth 3');
        assert.ok(lines.includes('Status: draw by repetition'));
        assert.equal(scored(lines).at(-1).score, 'cp -30');
        assert.notEqual(bestMove(lines), 'resign');
    },

    async 'a game of thousands of plies is no trouble'() {
        const position = 'position startpos moves' +
            ' 2h3h 8b7b 3h2h 7b8b'.repeat(5000) + ' 7g7f';
        assert.match(bestMove(await script(position, 'go depth 3')), /^\d[a-c]/);
    },

    async 'the limits, resigning and the pace of lines follow their options'() {
        assert.equal(scored(await script(set('DepthLimit', 3), 'go depth 9')).at(-1).depth, 3);
        assert.equal(scored(await script(set('NodesLimit', 5000), 'go')).at(-1).nodes, 5000);
        assert.deepEqual(
            scored(await script(set('PvInterval', 1e7), 'go depth 6')).map(info => info.depth),
            [1, 6]);
        const behind = 'position sfen 4k4/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1';
        assert.equal(
            bestMove(await script(set('ResignValue', 500), behind, 'go depth 2')), 'resign');
        assert.equal(
            scored(await script(set('MaxMovesToDraw', 2), behind, 'go depth 4')).at(-1).score,
            'cp 0');
    },

    async 'd, moves, eval and perft describe the position'() {
        const lines = await script(mateInOne + ' moves G*5b', 'd', declarable, 'd');
        for (const line
                 of ['Check: from 5b', 'Status: Black wins by checkmate',
                     'Declaration: would win (CSARule27)',
                     'Impasse Black: king entered, 10 of 10 pieces, 35 of 28 points'])
            assert.ok(lines.includes(line), line);
        assert.equal((await script('moves'))[0].split(' ').length, 30);
        assert.match((await script('eval')).join('\n'), /r:-\d+ .*R:\+\d+ .*Total: -?\d+ /s);
        const perft = await script('go perft 2');
        assert.deepEqual([perft.length, perft.at(-1)], [31, 'Nodes searched: 900']);
        assert.ok(perft.includes('7g7f: 30'));
    },

    async 'bench counts the same nodes as a command and as an argument'() {
        const count = lines => lines.at(-1).match(/^(\d+) nodes \d+ nps$/)[1];
        const asArgument = await new Engine(tokin, {arguments: ['bench', '5']}).exit();
        assert.equal(
            count(await script(set('Threads', 3), 'go depth 4', 'bench 5')), count(asArgument));
    },

    async 'a wrong call exits with 2'() {
        for (const call of [['frobnicate'], ['bench', 'x'], ['bench', '1', '2']])
            assert.equal(spawnSync(tokin, call).status, 2);
        assert.match(spawnSync(tokin, ['--version']).stdout.toString(), /^tokin \d/);
        assert.match(spawnSync(tokin, ['--help']).stdout.toString(), /Examples/);
    },

    async 'a line past the limit is refused, and the next is answered'() {
        const padding = ' '.repeat(16 << 20);
        const lines = await script(
            `x${padding}`, 'isready', `position startpos${padding} moves 7g7f`,
            `go${padding}depth 3`);
        assert.equal(notices(lines).filter(line => /longer than the limit/.test(line)).length, 3);
        assert.deepEqual(answers(lines), ['readyok', 'bestmove resign']);
    },

    async 'a closed pipe ends the program'() {
        const unheard = start();
        unheard.process.stdout.destroy();
        await unheard.send('go infinite').exit(1);
    },
});
