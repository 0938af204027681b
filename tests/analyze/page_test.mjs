#!/usr/bin/env node
// Opens the pages that tokin-analyze writes in Chromium, and uses them as a reader would.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {existsSync, mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {delimiter, join} from 'node:path';
import {fileURLToPath, pathToFileURL} from 'node:url';
import {chromium} from 'playwright-core';
import {handPieceTypes, Piece, Position, Square} from 'tsshogi';

const here = fileURLToPath(new URL('.', import.meta.url));
const build = process.env.TOKIN_BUILD ?? join(here, '../../build');
const scratch = mkdtempSync(join(tmpdir(), 'tokin-page-'));

function writePage(name, flags, input) {
    const path = join(scratch, name);
    execFileSync(
        join(build, 'tools/analyze/tokin-analyze'),
        ['--lang=en', ...flags, '--depth=5', '--html', path], {input});
    return pathToFileURL(path).href;
}

const oracle = ['--engine', join(here, 'oracle.sh'), `--engine-args="${here}scores.txt"`];
const standIn = ['--engine', join(build, 'tests/client/stand-in')];
const sample = writePage('sample.html', [join(here, 'game.kifu'), ...oracle]);

const executablePath =
    process.env.PATH.split(delimiter).map(folder => join(folder, 'chromium')).find(existsSync);
const browser = await chromium.launch({executablePath, args: ['--disable-gpu'], timeout: 0});
const page = await browser.newPage({offline: true, hasTouch: true});
page.setDefaultTimeout(200000);
const complaints = [];
page.on('pageerror', error => complaints.push(error.message));
page.on('console', message => complaints.push(message.text()));
page.on('request', request => request.isNavigationRequest() || complaints.push(request.url()));

const text = selector => page.textContent(selector);
const pieceOn = square => page.evaluate(
    square => document.querySelector(`[data-place="${square}"]`)?.textContent, square);
const arrows = () => page.evaluate(
    () => [...document.querySelectorAll('.arrow')].map(
        ({dataset}) => dataset.tone + ' ' + dataset.move));

async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
}

// The pieces after each ply, such as "7g black P", by tsshogi's rules.
function randomGame(seed, length) {
    const position = new Position();
    const moves = [];
    const pieces = [];
    const name = ({color, sfen}) => `${color} ${sfen.toUpperCase()}`;
    const pick = list => list[(seed = seed * 48271 % 2147483647) % list.length];
    for (let tries = 0; moves.length < length && tries < 1e6; tries++) {
        const move =
            position.createMove(pick([...Square.all, ...handPieceTypes]), pick(Square.all));
        if (!move ||
            !(position.doMove(move.withPromote()) ? moves.push(move.withPromote().usi) :
                                                    position.doMove(move) && moves.push(move.usi)))
            continue;
        const board = position.board.listNonEmptySquares().map(
            square => `${square.usi} ${name(position.board.at(square))}`);
        const hands = ['black', 'white'].flatMap(color => handPieceTypes.flatMap(type => {
            const count = position.hand(color).count(type);
            return count ? [`hand ${name(new Piece(color, type))} ${count}`] : [];
        }));
        pieces.push([...board, ...hands].sort());
    }
    return {moves, pieces};
}

const tests = {
    async names_and_comments_stay_text() {
        await press('ArrowRight');
        assert.match(await text('#title'), /Sente <\/script><img src=x .*後手 & <b>co<\/b>/);
        assert.match(await page.title(), /^Sente <\/script>/);
        assert.equal(await text('#comment'), 'My own words <!-- <script>');
        assert.equal(await page.locator('img').count(), 0);
    },

    async keys_step_through_the_game() {
        await press('ArrowLeft', 'ArrowRight', 'ArrowRight', 'ArrowRight');
        assert.equal(await pieceOn('2b'), '馬');
        assert.match(await text('.headline'), /^3\. Bx2b\+\?!inaccuracy.*-100 · Black 46%$/);
        await press('End', 'ArrowRight');
        assert.equal(await text('#comment'), 'Too soon.');
        assert.match(await text('#judgement'), /Black wins by resignation/);
        await press('p', 'p');
        assert.equal(await text('#mistakes [aria-current]'), '5B*4e?mistake−16%');
        await press('Home');
        assert.deepEqual(await arrows(), ['best 2g2f']);
    },

    async the_better_line_can_be_played() {
        await page.click('#mistakes button:has-text("blunder")');
        assert.match(await text('#judgement'), /The game turned here/);
        assert.equal(await text('#graph .turn'), 'Turning point');
        assert.deepEqual(await arrows(), ['best 4e5d']);
        await press('ArrowLeft');
        assert.deepEqual(await arrows(), ['played 5c5d', 'best 6a5b']);
        assert.match(await text('#legend'), /played next.*best/);
        await press('ArrowRight', 'b');
        assert.deepEqual([await pieceOn('5b'), await pieceOn('5c')], ['金', '歩']);
        await press('ArrowRight');
        assert.deepEqual(await arrows(), ['better B*6e']);
        await page.click('#return');
        assert.deepEqual([await pieceOn('5b'), await pieceOn('5d')], [undefined, '歩']);
        await page.click('.line[data-tone="best"] button');
        assert.equal(await pieceOn('5d'), '角');
        await page.focus('.line[data-tone="better"] button:nth-child(2)');
        await press('Enter');
        assert.equal(await text(':focus'), 'Bx3d');
    },

    async letters_notation_and_flipping() {
        const place = () => page.getAttribute('[data-place="9i"]', 'transform');
        const before = await place();
        await press('n', 'k', 'j', 'f', 'a');
        assert.match(page.url(), /#3&japanese&letters&flipped&no-arrows$/);
        await page.reload();
        assert.equal(await pieceOn('2b'), '+B');
        assert.equal(await text('.headline strong'), '3. ▲２二角成?!');
        assert.match(await text('#near-name'), /後手/);
        assert.notEqual(await place(), before);
        assert.deepEqual(await arrows(), []);
    },

    async the_board_agrees_with_tsshogi_through_a_random_game() {
        const {moves, pieces} = randomGame(7, 150);
        assert.match(moves.join(' '), /\+.*\*/);
        await page.goto(
            writePage('random.html', ['-', ...standIn], `startpos moves ${moves.join(' ')}`));
        await press('k');
        const shown = await page.evaluate(
            moves => moves.map(() => {
                document.getElementById('forward').click();
                return [...document.querySelectorAll('.piece')]
                    .map(piece => {
                        const count = piece.nextSibling?.matches('.count') ?
                            piece.nextSibling.textContent :
                            1;
                        const {place} = piece.dataset;
                        return `${place} ${piece.classList[1]} ${piece.textContent}` +
                            (place === 'hand' ? ` ${count}` : '');
                    })
                    .sort();
            }),
            moves);
        assert.deepEqual(shown, pieces);
    },

    async a_position_without_moves() {
        await page.goto(
            writePage('still.html', ['-', ...standIn], 'sfen 8k/9/9/9/9/9/9/9/9 w 12Pr 1'));
        await press('End', 'n');
        assert.equal(await text('.count'), '12');
        assert.equal(await text('.plate.to-move'), 'White');
    },

    async a_handicap_is_named() {
        const start = 'lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1';
        await page.goto(writePage('handicap.html', ['-', ...standIn], `sfen ${start} moves 3c3d`));
        assert.match(await text('#facts'), /2-piece handicap/);
        assert.equal(await page.title(), 'Shitate – Uwate');
    },

    async a_late_missed_mate_has_its_number_and_no_false_figures() {
        const scores = join(scratch, 'scores.txt');
        writeFileSync(scores, ': score mate 1 pv G*5b\nG*9i: score cp -9000 pv 5a4a\n');
        const flags = ['-', ...oracle, `--engine-args="${scores}"`];
        const game = 'sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 41 moves G*9i';
        await page.goto(writePage('late.html', flags, game) + '#41');
        assert.equal(await text('.headline'), '41. G*9i??missed mate+9000 · Black 99%');
        assert.equal(await text('#mistakes'), '41G*9i??missed mate');
    },

    async blacks_mark_is_black_in_the_dark() {
        await page.emulateMedia({colorScheme: 'dark'});
        await press('j', 'ArrowRight');
        const color =
            await page.$eval('.headline .turn', mark => getComputedStyle(mark, '::before').color);
        assert.equal(color, 'rgb(0, 0, 0)');
    },

    async in_japanese_no_english_is_left() {
        const moves = 'startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e 5c5d 4e5d resign';
        await page.goto(writePage('ja.html', ['-', ...oracle, '--lang=ja', '--multipv=2'], moves));
        for (let ply = 0; ply <= 7; ply++) {
            const shown = await page.evaluate(() => document.body.innerText);
            assert.doesNotMatch(shown.replace(/Oracle|Esc/g, ''), /[a-z]{2}/i);
            await press('ArrowRight');
        }
        assert.match(
            await text('#mistakes'), /△５四歩\?\?大悪手（勝負の分かれ目）/);
        assert.equal(await page.getAttribute('#next-mark', 'aria-label'), '次の悪手');
    },

    async on_a_phone_the_board_and_the_lines_are_in_sight() {
        for (const [width, height] of [[844, 340], [390, 664]]) {
            await page.setViewportSize({width, height});
            await page.goto(sample + '#5');
            for (const selector of ['#board', '#next-mark', '.line[data-tone="better"]']) {
                const box = await page.locator(selector).boundingBox();
                assert.ok(box.y + box.height <= height && box.height >= 44, selector);
            }
            await page.tap('#previous-mark');
            assert.match(await text('.headline'), /^3\./);
        }
    },

    async a_finger_on_the_graph_chooses_only_when_it_goes_sideways() {
        const drag = (x, y) => page.$eval('#graph', (graph, [x, y]) => {
            for (const [type, clientX, clientY] of [['down', 300, 0], ['move', 300 + x, y]])
                graph.dispatchEvent(new PointerEvent(
                    'pointer' + type, {pointerType: 'touch', buttons: 1, clientX, clientY}));
        }, [x, y]);
        await drag(5, 30);
        assert.equal(await text('.headline strong'), 'Start');
        await drag(5000, 5);
        assert.match(await text('.headline strong'), /^7\./);
    },

    async on_a_phone_all_fits_and_the_graph_takes_a_tap() {
        await page.setViewportSize({width: 360, height: 740});
        await page.reload();
        await page.tap('.dot[data-tone="mistake"]');
        assert.equal(await text('.headline strong'), '5. B*4e?');
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    },
};

for (const [i, [name, run]] of Object.entries(tests).entries()) {
    try {
        await page.goto('about:blank');
        await page.goto(sample);
        await run();
        assert.deepEqual(complaints.splice(0), []);
        console.log(`ok ${i + 1} - ${name}`);
    } catch (error) {
        console.error(error);
        console.log(`not ok ${i + 1} - ${name}`);
        process.exitCode = 1;
    }
}
console.log(`1..${Object.keys(tests).length}`);
await browser.close();
rmSync(scratch, {recursive: true});
