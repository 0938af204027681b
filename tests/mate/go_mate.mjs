// "go mate", as a GUI sees it.
import assert from 'node:assert/strict';

import {runTests} from '../support/usi.mjs';
import {answers, notices, scored, script, start} from '../usi/common.mjs';

import {replayMate} from './referee.mjs';

// Ito Kanju, Shogi Zuko (1755), number 2: mate in 21.
const zuko2 = '9/9/3B3G1/6+p1n/7+p1/7k1/5BL1p/7G1/7+R+r b N2P2g4s2n3l13p 1';
const mateInFive = '9/9/9/9/l8/g8/9/K1B6/+R8 w rnl 1';
const tooHard = 'position sfen 9/9/9/9/4k4/9/9/9/9 b 2B2G2S4N4L9P2r2g2s9p 1';

async function mateOf(sfen, ...options) {
    const lines = await script(...options, `position sfen ${sfen}`, 'go mate 100000');
    assert.equal(answers(lines).length, 1);
    const moves = lines.at(-1).split(' ').slice(1);
    replayMate(sfen, moves);
    assert.deepEqual(scored(lines).at(-1).pv, moves);
    assert.equal(scored(lines).at(-1).score, `mate ${moves.length}`);
    return moves;
}

async function answerTo(...commands) {
    return answers(await script(...commands)).join('\n');
}

await runTests({
    async 'a mate may need a promotion declined'() {
        const moves = await mateOf('5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1');
        assert.deepEqual([moves[0], moves.length], ['4a2c', 5]);
    },

    async 'a line does not stop while a piece can be interposed'() {
        const sfen = '8k/R7s/g5N2/1R7/8L/4+b4/9/9/9 b b3g3s3n3l18p 1';
        assert.throws(() => replayMate(sfen, ['1e1b', '5f1b', '8d8a+']), /not end in mate/);
        assert.equal((await mateOf(sfen)).length, 13);
    },

    async 'a pawn drop that would mate, and perpetual check, are no mates'() {
        for (const sfen of ['7nk/9/8G/9/9/9/9/9/9 b P 1', '8k/9/7R1/9/9/9/9/9/K8 b 2g 1'])
            assert.equal(
                await answerTo(`position sfen ${sfen}`, 'go mate 100000'), 'checkmate nomate');
        assert.notEqual((await mateOf('8k/9/7+R1/9/9/9/9/9/9 b GP 1'))[0], 'P*1b');
    },

    async 'the line is the shortest, on one thread or sixteen'() {
        for (const threads of [1, 16])
            assert.equal(
                (await mateOf(zuko2, `setoption name Threads value ${threads}`)).length, 21);
    },

    async 'MateShortest off gives the first proof'() {
        const nodes = async value => scored(await script(
                                                `setoption name MateShortest value ${value}`,
                                                `position sfen ${zuko2}`, 'go mate 100000'))
                                         .at(-1)
                                         .nodes;
        assert.ok(await nodes(false) < await nodes(true));
        assert.equal((await mateOf(mateInFive)).length, 5);
        await mateOf(mateInFive, 'setoption name MateShortest value false');
    },

    async 'the number is milliseconds, and what is too hard is a timeout'() {
        assert.equal(await answerTo(tooHard, 'go mate 30'), 'checkmate timeout');
    },

    async 'an endless search reports progress, and answers stop with a timeout'() {
        for (const go of ['go mate infinite', 'go mate']) {
            const engine = start().send(tooHard, go);
            await engine.until(/^info depth \d+ seldepth \d+ nodes \d+ nps \d+ hashfull \d+ time/);
            assert.deepEqual(
                answers(await engine.send('stop').until(/^checkmate/)), ['checkmate timeout']);
            assert.deepEqual(await engine.send('quit').exit(), []);
        }
    },

    async 'an endless search answers as soon as it knows'() {
        const engine = start().send(`position sfen ${mateInFive}`, 'go mate infinite');
        replayMate(mateInFive, (await engine.until(/^checkmate/)).at(-1).split(' ').slice(1));
        await engine.send('quit').exit();
    },

    async 'a stop during the shortening gives the proof in hand'() {
        const sfen = '9/9/9/9/4k4/9/9/9/9 b 2R2B4G4S4N4L18p 1';
        const engine = start().send(`position sfen ${sfen}`, 'go mate infinite');
        await engine.until(/ score mate /);
        const lines = await engine.send('stop').until(/^checkmate/);
        replayMate(sfen, lines.at(-1).split(' ').slice(1));
        assert.match(notices(lines)[0], /no time to rule out a shorter mate/);
        await engine.send('quit').exit();
    },

    async 'a refused position gets an answer that claims nothing'() {
        assert.equal(await answerTo('position sfen nonsense', 'go mate 1000'), 'checkmate timeout');
    },

    async 'an ordinary search is the same after the solver has used its table'() {
        const search = ['position startpos', 'go nodes 3000'];
        const best = lines => [scored(lines).at(-1).pv, scored(lines).at(-1).score];
        assert.deepEqual(
            best(await script(tooHard, 'go mate nodes 20000', ...search)),
            best(await script(...search)));
    },
});
