#!/usr/bin/env node
// A USI engine that plays any legal move, as the foot of the ladder of levels.
import {createInterface} from 'node:readline';

import {Engine} from '../support/usi.mjs';

const rules = new Engine().send('setoption name USI_Hash value 1');
for await (const line of createInterface(process.stdin)) {
    const command = line.split(' ')[0];
    if (command === 'usi') {
        console.log('id name random\nusiok');
    } else if (command === 'isready') {
        console.log('readyok');
    } else if (command === 'position') {
        rules.send(line);
    } else if (command === 'go') {
        const moves = (await rules.send('moves', 'isready').until(/^readyok/))[0].split(' ');
        console.log(`bestmove ${moves[Math.floor(Math.random() * moves.length)]}`);
    } else if (command === 'quit') {
        break;
    }
}
await rules.endInput();
