// Times tokin-board in Chromium, from the click or key to the end of the frame that lists the move.
// Usage: node tests/bench/board.mjs
import {rmSync} from 'node:fs';
import {chromium} from 'playwright-core';

import {scratch, startBoard} from '../board/board.mjs';

const samples = 40;
const browser = await chromium.launch({executablePath: '/usr/bin/chromium'});

/**
 * Does `act`, whose last input is the one timed, and waits for the list to mark another move.
 * @param {import('playwright-core').Page} page
 * @param {() => Promise<void>} act
 */
async function delay(page, act) {
    await page.evaluate(() => {
        const current = () => document.querySelector('#rows [aria-current]')?.textContent;
        const before = current();
        let started;
        for (const type of ['pointerdown', 'keydown'])
            addEventListener(type, event => started = event.timeStamp, true);
        globalThis.shown = new Promise(resolve => {
            const look = () => current() === before ?
                requestAnimationFrame(look) :
                setTimeout(() => resolve(performance.now() - started));
            look();
        });
    });
    await act();
    return page.evaluate(() => globalThis.shown);
}

/**
 * @param {string} name
 * @param {string} order that sets the board up
 * @param {(page: import('playwright-core').Page, i: number) => Promise<void>} act
 */
async function measure(name, order, act) {
    const board = await startBoard();
    await board.order(order);
    const page = await browser.newPage({viewport: {width: 1280, height: 760}});
    await page.goto(board.link);
    await page.waitForSelector('[data-at]');
    const times = [];
    for (let i = 0; i < samples; i++) times.push(await delay(page, () => act(page, i)));
    times.sort((a, b) => a - b);
    console.log(
        `${name}: median ${times[samples / 2].toFixed()} ms, slowest ${times.at(-1).toFixed()}`);
    await page.close();
    await board.stop();
}

// Black's moves, which White mirrors.
const steps =
    '1g1f 2g2f 3g3f 4g4f 5g5f 6g6f 7g7f 8g8f 9g9f 1i1h 2h2g 3i3h 4i4h 5i5h 6i6h 7i7h 9i9h 1h1g 3h3g 4h4g'
        .split(' ');
/** @param {string} square */
const opposite = square =>
    `${10 - Number(square[0])}${'ihgfedcba'['abcdefghi'.indexOf(square[1])]}`;

await measure('a move by click', 'new\nplay both', async (page, i) => {
    const step = steps[i >> 1];
    const [from, to] = [step.slice(0, 2), step.slice(2)].map(at => i % 2 ? opposite(at) : at);
    await page.click(`[data-at="${from}"].movable`);
    await page.click(`[data-at="${to}"]`);
});
await measure(
    'a step at the end of 10,000 moves',
    `open text\nposition startpos moves${' 5i5h 5a5b 5h5i 5b5a'.repeat(2500)}`,
    (page, i) => page.keyboard.press(i === 0 ? 'End' : 'ArrowLeft'));
await browser.close();
rmSync(scratch, {recursive: true});
