// kifu_peer.mjs FOLDER FROM TO: converts each file with tsshogi, and prints the CPU seconds that
// this took, without Node's start-up.
import {openSync, readdirSync, readFileSync, writeSync} from 'node:fs';
import * as tsshogi from 'tsshogi';

const [folder, from, to] = process.argv.slice(2);
const nameOf = (format) => format === 'jkf' ? 'JKFString' : format.toUpperCase();
const output = openSync('/dev/null', 'w');
const start = process.cpuUsage();
for (const name of readdirSync(folder)) {
    const record = tsshogi[`import${nameOf(from)}`](readFileSync(`${folder}/${name}`, 'utf8'));
    if (record instanceof Error) throw record;
    writeSync(output, tsshogi[`export${nameOf(to)}`](record));
}
const {user, system} = process.cpuUsage(start);
console.log((user + system) / 1e6);
