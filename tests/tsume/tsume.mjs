// tokin-tsume, as a user runs it. The referee replays every line that it prints as JSON.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {importKIF, Position} from 'tsshogi';

import {replayMate} from '../mate/referee.mjs';
import {build, Engine, runTests, source} from '../support/usi.mjs';

const tsume = join(build, 'tools', 'tsume', 'tokin-tsume');
const samples = join(source, 'tests', 'tsume', 'samples');
const usual = ['--threads', '1', '--hash', '8', '--time', '0'];

const twoGolds = '9/4k4/9/4P4/9/9/9/9/9 b 2G 1';
const sacrifice = '3sks3/9/4S4/9/9/8B/9/9/9 b S 1';
const threat = '4k4/9/4P4/9/9/9/9/9/9 w G 1';
const brinkmate = '5+Rnpk/9/9/7R1/9/9/9/9/9 b - 1';
const tooHard = '9/9/9/9/4k4/9/9/9/9 b 2B2G2S4N4L9P 1';
// Ito Kanju, Shogi Zuko (1755), number 2.
const zuko2 = '9/9/3B3G1/6+p1n/7+p1/7k1/5BL1p/7G1/7+R+r b N2P 1';

function run([command, ...words], input) {
    return spawnSync(tsume, [command, ...usual, ...words], {input, encoding: 'utf8', cwd: samples});
}

function text(words, input) {
    const result = run(words, input);
    assert.equal(result.status, 0, result.stderr);
    return result.stdout;
}

function refusal(status, ...words) {
    const result = run(words);
    assert.equal(result.status, status, result.stderr);
    return result.stderr;
}

function sfenAfter(sfen, moves) {
    const position = Position.newBySFEN(sfen);
    for (const move of moves) assert(position.doMove(position.createMoveByUSI(move)));
    return position.sfen;
}

function replayAll(answer) {
    const quiet = 'complete' in answer;
    const rules = {quiet, composed: !quiet};
    const mates = list => (list ?? []).filter(each => each.verdict === 'mate');
    if (answer.line) replayMate(answer.sfen, answer.line, rules);
    for (const branch of mates(answer.branches))
        replayMate(answer.sfen, [...answer.line.slice(0, branch.ply - 1), ...branch.line], rules);
    for (const defence of mates(answer.moves))
        replayMate(sfenAfter(answer.sfen, [defence.move]), defence.line);
    return answer;
}

const answers = (words, input) =>
    text([...words, '--json'], input).trim().split('\n').map(JSON.parse).map(replayAll);
const answer = (...words) => answers(words)[0];
const found = ({branches}, kind) =>
    branches.filter(each => each.kind === kind).map(each => `${each.ply} ${each.move}`).sort();

await runTests({
    'a solution comes in each notation'() {
        const solve = notation =>
            text(['solve', '7kl/9/5+P3/9/9/9/9/9/9 b GS 1', '--notation', notation]);
        assert.match(solve('western'), /^Mate in 3: S\*3b K-[12]b G\*2c\n$/);
        assert.match(
            solve('japanese'), /^Mate in 3: ▲３二銀 △[１２]二玉 ▲２三金\n$/);
        assert.match(solve('usi'), /^Mate in 3: S\*3b 2a[12]b G\*2c\n$/);
    },

    'a classic is solved at its length, with nothing left in hand, on one thread or four'() {
        for (const threads of ['1', '4']) {
            const {plies, shortest, line, left_in_hand} =
                answer('solve', zuko2, '--threads', threads);
            assert.deepEqual([plies, shortest, line.length, left_in_hand], [21, true, 21, {}]);
        }
    },

    'futile interpositions are left out, and others are not'() {
        assert.equal(answer('solve', '8k/R8/6N2/1R7/9/9/9/9/9 b - 1').plies, 1);
        // Here the king could take the rook that takes the piece.
        const {line} = answer('solve', '7lk/7p1/9/9/7N1/9/9/9/9 b RG 1');
        assert.ok(line.length > 1);
    },

    'of equally long defences, the solution takes one that leaves nothing in hand'() {
        const checked = answer('check', '5B3/8k/9/6S2/9/9/9/9/9 b P 1');
        assert.deepEqual([checked.line[1], checked.left_in_hand], ['1b1a', {}]);
        const other = checked.branches.find(each => each.move === '1b2a');
        assert.deepEqual([other.kind, other.left_in_hand], ['equally long defence', {P: 1}]);
    },

    'the pieces not shown go to the defender, unless the attacker has a king'() {
        assert.match(answer('solve', sacrifice).sfen, / b S2rb4g4n4l18p 1$/);
        assert.equal(answer('solve', sacrifice, '--as-given').sfen, sacrifice);
        const game = '4k4/9/4P4/9/9/9/9/9/K8 b G 1';
        assert.equal(answer('solve', game).sfen, game);
    },

    'no mate is said only with proof, and within the plies given'() {
        assert.equal(text(['solve', '7nk/9/8G/9/9/9/9/9/9 b P 1']), 'No mate.\n');
        assert.equal(text(['solve', sacrifice, '--plies', '2']), 'No mate within 2 plies.\n');
        assert.equal(answer('solve', sacrifice, '--plies', '3').plies, 3);
        assert.equal(answer('solve', tooHard, '--nodes', '1000').verdict, 'unknown');
        assert.equal(answer('check', tooHard, '--time', '0.05').sound, null);
    },

    'a sound problem has its equally long defences listed'() {
        const checked = answer('check', twoGolds);
        assert.equal(checked.sound, true);
        assert.equal(found(checked, 'equally long defence').length, 2);
        assert.match(
            text(['check', twoGolds]), /\nSound\.\nPly 2, equally long defence, mate in 3: /);
    },

    'a second solution is found at any turn, however long it is'() {
        const late = answer('check', '5S1k1/9/9/6+B2/9/9/9/9/9 b G 1');
        assert.equal(late.sound, false);
        assert.match(found(late, 'second solution').join(), /^3 3d(4d|3c)$/);
        const long = ['check', '5B3/8k/9/6S2/9/9/9/9/9 b P 1'];
        assert.match(
            text(long), /Unsound: 1 second solution\.\nPly 1, second solution, mate in 9: S-2c=/);
        assert.match(text([...long, '--plies', '7']), /\nSound within 7 plies\./);
    },

    'pieces left in hand, or no mate, make a problem unsound'() {
        assert.equal(
            text(['check', '4k4/9/4P4/9/9/9/9/9/9 b 2G 1']),
            'Mate in 1: G*5b\nLeft in hand: gold.\nUnsound: pieces are left in hand.\n');
        assert.equal(answer('check', '7nk/9/8G/9/9/9/9/9/9 b P 1').sound, false);
    },

    'choices that composers put up with are named, and leave a problem sound'() {
        for (const [sfen, kind, count] of [
                 ['7k1/9/5+RpB1/9/9/9/9/9/9 b - 1', 'other last move', 1],
                 ['7lk/7p1/8P/9/9/9/9/9/8L b - 1', 'other promotion', 1],
                 ['7lk/7p1/7S1/9/9/9/9/9/9 b L 1', 'other distance', 7],
        ]) {
            const checked = answer('check', sfen);
            assert.deepEqual([checked.sound, found(checked, kind).length], [true, count], sfen);
        }
        assert.deepEqual(
            found(answer('check', '7k1/5G3/7S1/9/9/9/9/9/9 b S 1'), 'detour'), ['1 S*3b']);
    },

    'a check that is cut short calls nothing sound'() {
        const checked = answer('check', zuko2, '--nodes', '20000');
        assert.deepEqual([checked.verdict, checked.sound], ['mate', null]);
    },

    'quiet moves find a brinkmate, and tell whether its key is the only one'() {
        assert.equal(answer('solve', brinkmate).verdict, 'nomate');
        const quiet = (sfen, plies, ...more) =>
            answer('solve', sfen, '--quiet-moves', '--plies', plies, ...more);
        const {line, only_key} = quiet(brinkmate, '5');
        assert.deepEqual([line[0], line.length, only_key], ['4a3a', 5, true]);
        assert.equal(quiet(brinkmate, '3').verdict, 'nomate');
        assert.equal(quiet(brinkmate, '11', '--nodes', '50000').complete, false);
        const two = quiet('8k/9/9/7G1/9/9/9/9/9 b G 1', '3', '--as-given');
        assert.deepEqual(
            [two.only_key, two.line[0], two.branches[0].move], [false, '2d1c', '2d2c']);
    },

    'defend names the threat and the moves that avoid it'() {
        assert.equal(
            text(['defend', threat, '--as-given', '--plies', '1']),
            'Black threatens mate in 1: G*5b\nSafe (4 of 4): K-4a K-4b K-6a K-6b\n');
        const {threat: mate, moves} = answer('defend', threat);
        const verdictOf = move => moves.find(each => each.move === move).verdict;
        assert.deepEqual(
            [mate.line, verdictOf('G*3b'), verdictOf('G*6a'), verdictOf('P*1e')],
            [['G*5b'], 'mate', 'nomate', 'mate']);
        assert.match(
            text(['defend', 'startpos', 'moves', '7g7f', '--plies', '5']),
            /^Black threatens no mate within 5 plies\.\nSafe \(30 of 30\)/);
        assert.match(
            text(['defend', twoGolds, 'moves', 'G*5c']),
            /^White is in check\.\nNo move avoids mate\.\n/);
    },

    'a record gives its problem, with or without the answer, or any ply'() {
        const {title, sfen} = answer('solve', 'problem.kifu');
        assert.deepEqual([title, sfen], ['頭金', answer('solve', twoGolds).sfen]);
        assert.equal(answer('solve', 'problem.kifu', '--at', '2').plies, 1);
        assert.equal(answer('solve', twoGolds, 'moves', 'G*5c', '5b4a').plies, 1);
        assert.match(refusal(1, 'solve', 'problem.kifu', '--at', '4'), /--at 4 is past the end/);
    },

    'the referee reads a KIF with its variations, and so does the tool'() {
        for (const words
                 of [['solve', twoGolds], ['check', sacrifice], ['defend', threat, '--as-given']]) {
            const kif = text([...words, '--kif']);
            const record = importKIF(kif);
            assert.ok(!(record instanceof Error) && record.moves.some(node => node.hasBranch), kif);
        }
        const kif = text(['solve', twoGolds, '--kif']);
        assert.equal(kif.match(/^変化：2手/gm).length, 2);
        const two = text(['check', '-', '--kif'], `${twoGolds}\n${sacrifice}\n`);
        assert.deepEqual(answers(['solve', '-'], two).map(each => each.plies), [3, 3]);
    },

    'a batch keeps its order on many threads, and goes on after a bad line'(folder) {
        const problems = [zuko2, twoGolds, '8k/9/9/9/9/9/9/9/9X b - 1', sacrifice, threat];
        const path = join(folder, 'set.sfen');
        writeFileSync(path, `\ufeff${problems.join('\r\n\r\n')}`);
        const {status, stdout, stderr} = run(['solve', path, '--threads', '3']);
        assert.equal(status, 1);
        assert.deepEqual(
            stdout.match(/\d+: Mate in \d+/g), ['1: Mate in 21', '3: Mate in 3', '7: Mate in 3']);
        assert.match(stderr, /set\.sfen:5: 'X' in rank i/);
        assert.match(stderr, /set\.sfen:9: White is to move, and Black has no king to be mated/);
    },

    async 'an interrupt prints what is known'(folder) {
        const path = join(folder, 'set.sfen');
        writeFileSync(path, [twoGolds, tooHard, tooHard, tooHard].join('\n'));
        const program = new Engine(tsume, {arguments: ['solve', ...usual, path]});
        await program.until(/:1: Mate in 3/);
        program.process.kill('SIGINT');
        assert.match((await program.exit(1)).join('\n'), /^\S+:2: Unknown: [^\n]*$/);
        assert.match(program.errors, /interrupted, with 2 of 4 problems begun/);
    },

    'JSON of format 1 stays as it was'() {
        const kept = readFileSync(join(samples, 'format-1.jsonl'), 'utf8').trim().split('\n');
        const now = [
            answer('solve', '4k4/9/4P4/9/9/9/9/9/9 b 2G 1'),
            answer('check', '7k1/9/7P1/9/9/9/9/9/9 b G 1'),
            answer(
                'solve', '8k/9/9/7G1/9/9/9/9/9 b G 1', '--as-given', '--quiet-moves', '--plies',
                '3'),
            answer('defend', '8k/9/7P1/9/9/9/9/9/9 w G 1', '--as-given', '--plies', '1'),
        ];
        assert.deepEqual(now, kept.map(JSON.parse));
    },

    'all may be typed full-width'() {
        const wide = typed =>
            typed.replace(/[!-~]/g, c => String.fromCharCode(c.charCodeAt() + 0xfee0))
                .replace(/ /g, '　');
        const words = ['solve', twoGolds, '--notation', 'usi', '--plies=3'];
        assert.equal(text(words.map(wide)), text(words));
    },

    'a line that was passed over is named'() {
        const {status, stderr} = run(['solve', '-'], '1 ７六歩(77)\nstray words\n2 ３四歩(33)\n');
        assert.equal(status, 0);
        assert.match(stderr, /:2: .*stray words/);
    },

    'wrong calls and bad input are told apart'(folder) {
        assert.match(refusal(2, 'solve'), /a problem is needed/);
        assert.match(refusal(2, 'solve', twoGolds, '--quiet-moves'), /needs --plies N/);
        assert.match(refusal(2, 'check', twoGolds, '--quiet-moves'), /only with solve/);
        assert.match(refusal(2, 'solve', twoGolds, '--json', '--kif'), /choose one/);
        assert.match(refusal(2, 'solve', twoGolds, '--notation', 'morse'), /not 'morse'/);
        assert.match(refusal(1, 'solve', 'missing.kif'), /missing\.kif: cannot open/);
        assert.match(refusal(1, 'solve', '8k/9/9 b - 1'), /position:1: .*rank/);
        assert.match(refusal(1, 'solve', folder), /holds no record files/);
        assert.match(refusal(1, 'defend', twoGolds), /Black has no king to defend/);
        assert.match(text(['check', '--help']), /Examples:/);
    },
});
