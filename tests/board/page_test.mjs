#!/usr/bin/env node
// Uses the board in Chromium as a person would. With TOKIN_SHOTS set, pictures go to that folder.
import assert from 'node:assert/strict';
import {existsSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {chromium} from 'playwright-core';

import {MATE_IN_3, runTests, startBoard} from './board.mjs';

const executablePath =
    process.env.PATH.split(delimiter).map(folder => join(folder, 'chromium')).find(existsSync);
const browser = await chromium.launch({executablePath, args: ['--disable-gpu'], timeout: 0});
const complaints = [];

const DESKTOP = {
    viewport: {width: 1280, height: 760}
};
const PHONE = {
    viewport: {width: 390, height: 740},
    hasTouch: true,
    isMobile: true
};

async function visit(link, options = DESKTOP) {
    const page = await browser.newPage({locale: 'en-US', ...options});
    page.setDefaultTimeout(Number(process.env.TOKIN_PATIENCE ?? 100000));
    page.on('pageerror', error => complaints.push(error.stack));
    page.on(
        'console',
        message => /status of 409/.test(message.text()) || complaints.push(message.text()));
    page.on('request', request => request.url().startsWith(link) || complaints.push(request.url()));
    await page.goto(link);
    await page.waitForSelector('[data-at]');
    const at = place => page.locator(`[data-at="${place}"]`);
    return Object.assign(page, {
        at,
        choose: name => page.getByRole('button', {name, exact: true}).last().click(),
        sees: (selector, hasText) => page.locator(selector, {hasText}).first().waitFor(),
        shoot: name => process.env.TOKIN_SHOTS &&
            page.screenshot({path: join(process.env.TOKIN_SHOTS, name + '.png')}),
        async play(from, to) {
            await page.waitForSelector(`[data-at="${from}"].movable`);
            for (const place of [from, to])
                await (options.hasTouch ? at(place).tap() : at(place).click());
        }
    });
}

await runTests(
    {
        async a_game_by_click_drag_key_and_typing() {
            const page = await visit((await startBoard()).link);
            await page.choose('New game');
            await page.selectOption('[name=opponent]', 'person');
            await page.choose('10 minutes, 30 s byoyomi');
            await page.shoot('new');
            await page.choose('Start the game');
            await page.play('7g', '7f');
            await page.waitForSelector('[data-at="3c"].movable');
            await page.at('3c').dragTo(page.at('3d'));
            await page.waitForSelector('[data-at="8h"].movable');
            await page.at('8h').click();
            assert.equal(
                await page.at('2b').getAttribute('aria-label'), '2b, White bishop, may promote');
            await page.shoot('picked');
            await page.at('2b').click();
            await page.choose('Promote');
            await page.sees('#rows', 'Bx2b+');
            await page.fill('#typed', '同銀');
            await page.press('#typed', 'Enter');
            await page.sees('#rows', 'Sx2b');
            await page.at('0B').press('Enter');
            await page.at('5g').focus();
            for (const key of ['ArrowUp', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
            await page.sees('#spoken', 'B*5e, White to move');
            await page.reload();
            await page.choose('Resign');
            await page.locator('dialog .primary').click();
            await page.sees('#status', 'Black wins by resignation');
            await page.choose('Games');
            await page.sees('dialog li', '5 moves');
            await page.keyboard.press('Escape');
            await page.choose('Review the game');
            await page.sees('#panel', 'Reviewing');
            await page.evaluate(() => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File(['▲５六歩'], 'one.ki2u'));
                dispatchEvent(new DragEvent('drop', {dataTransfer}));
            });
            await page.sees('#rows', 'P-5f');
        },

        async a_study_with_its_review_and_a_second_try() {
            const board = await startBoard();
            await board.order(
                'open text\n先手：<img src=x>\n▲７六歩 △３四歩 ▲３三角成 △同　角 ▲２六歩');
            const page = await visit(board.link);
            await page.sees('#near-seat', '<img src=x>');
            await board.order('review 20');
            await page.choose('Next mistake');
            await page.sees('.badge', /blunder|mistake|inaccuracy/);
            await page.choose('Try again');
            await page.sees('#verdict', 'Find a better move.');
            assert.equal(await page.locator('.arrow').count(), 0);
            await page.locator('.movable[data-at^="1"]').first().click();
            await page.locator('[data-reach="can go here"]').first().click();
            await page.sees('#verdict', /costs|best move/);
            await page.choose('Back to the game');
            await page.sees('#lines', 'Line 3');
            await page.fill('#notes', '<b>mine</b>');
            await board.until(({study}) => study.comment === '<b>mine</b>');
            await page.shoot('study');
            await page.choose('Engine');
            await page.choose('Save');
            const download = page.waitForEvent('download');
            await page.getByText('.csa').click();
            assert.equal((await download).suggestedFilename(), 'game.csa');
            await board.order('stop-review');
            await page.locator('#course').waitFor({state: 'hidden'});
        },

        async a_position_is_set_up_and_a_problem_solved() {
            const board = await startBoard();
            const page = await visit(board.link, {...DESKTOP, colorScheme: 'dark'});
            await page.choose('Study');
            for (const name of ['More', 'Set up a position', 'Clear']) await page.choose(name);
            await page.locator('.stamps [aria-label="Black gold"]').click();
            for (const place of ['5c', '0*']) await page.at(place).click();
            await page.shoot('editor');
            await page.choose('Done');
            await board.until(({sfen}) => sfen === '4k4/9/4G4/9/9/9/9/9/9 b G 1');
            await board.order('problems first text\n' + MATE_IN_3);
            await page.sees('#status', 'Mate in 3');
            await page.play('0S', '5b');
            await page.sees('#status', 'That fails');
            await page.shoot('problem');
            await page.choose('Try again');
            await page.choose('Show the solution');
            await page.sees('#status', 'That is the solution');
        },

        async a_guest_plays_on_a_phone_in_japanese() {
            const board = await startBoard();
            const {links} =
                await board.order('new\nplay both\nguest white\nhandicap 2-piece\ntime 10m,30');
            const page = await visit(links.guest, {...PHONE, locale: 'ja-JP'});
            await page.sees('#status', 'あなたの手番です');
            await page.play('7a', '6b');
            await board.until(({ply}) => ply === 1);
            await board.order('move 1 7g7f');
            await page.sees('#rows', '７六歩');
            for (const [width, height] of [[390, 740], [844, 340]]) {
                await page.setViewportSize({width, height});
                await page.waitForFunction(
                    wide => /^-/.test(document.querySelector('#board').getAttribute('viewBox')) ===
                        wide,
                    width > height);
                for (const part of ['#stage', '#far-seat', '#near-seat', '#steps']) {
                    const box = await page.locator(part).boundingBox();
                    assert.ok(box.x + box.width <= width && box.y + box.height <= height, part);
                }
                await page.shoot(`phone-${width}`);
            }
            await page.choose('EN');
            await page.sees('#desk', '2-piece handicap');
        },

        async a_long_record_has_few_rows() {
            const board = await startBoard();
            await board.order(
                'open text\nposition startpos moves' +
                ' 5i5h 5a5b 5h5i 5b5a'.repeat(2500));
            const page = await visit(board.link);
            await page.keyboard.press('End');
            await page.sees('#rows [aria-current]', '10000');
            assert.ok(await page.locator('#rows button').count() < 100);
            await board.until(({ply}) => ply === 10000);
        },
    },
    async () => {
        const heard = complaints.splice(0);
        await Promise.all(browser.contexts().map(context => context.close()));
        complaints.length = 0;
        assert.deepEqual(heard, []);
    });
await browser.close();
