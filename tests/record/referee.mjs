// Has tsshogi and shogiops judge a file of cases, one line of JSON each, that referee_test.c wrote.
// Prints each disagreement, then how many cases agree.
import {createReadStream} from 'node:fs';
import {createInterface} from 'node:readline';
import {makeWesternMoveOrDrop} from 'shogiops/notation/western';
import {parseSfen} from 'shogiops/sfen';
import {parseUsi} from 'shogiops/util';
import * as tsshogi from 'tsshogi';

const importers = {
    kif: tsshogi.importKIF,
    ki2: tsshogi.importKI2,
    csa: tsshogi.importCSA,
    jkf: tsshogi.importJKFString,
};

function linesFrom(node, line) {
    const lines = [];
    for (let next = node.next; next; next = next.branch) {
        if (next.move instanceof tsshogi.Move) {
            lines.push(...linesFrom(next, `${line}${next.move.usi} `));
        } else {
            lines.push(line);
        }
    }
    return lines.length > 0 ? lines : [line];
}

// tsshogi joins variations that start with the same move, so only the longest lines are compared.
function longest(lines) {
    const sorted = [...new Set(lines)].sort();
    return sorted.filter((line, i) => !sorted[i + 1]?.startsWith(line)).join('|');
}

function judgeRecord({sfen, lines, texts}) {
    for (const [format, text] of Object.entries(texts)) {
        const record = importers[format](text);
        if (record instanceof Error) return `${format}: ${record.message} in\n${text}`;
        const read = linesFrom(record.first, '');
        const wanted = format === 'csa' ? lines.slice(0, 1) : lines;
        const start = record.initialPosition.sfen;
        if (start.replace(/ \d+$/, '') !== sfen.replace(/ \d+$/, ''))
            return `${format}: starts at ${start} in\n${text}`;
        if (!read[0].startsWith(wanted[0]) || longest(read) !== longest(wanted)) {
            return `${format}: reads ${read.join('|')} in\n${text}`;
        }
    }
}

function judgeNotation({sfen, moves}) {
    const position = tsshogi.Position.newBySFEN(sfen);
    const other = parseSfen('standard', sfen, false).unwrap();
    for (const [usi, japanese, western] of moves) {
        const theirs = [
            tsshogi.formatMove(position, position.createMoveByUSI(usi), {compatible: true}),
            makeWesternMoveOrDrop(other, parseUsi(usi)),
        ];
        if (theirs[0].replace('竜', '龍') !== japanese || theirs[1] !== western) {
            return `${sfen}: ${usi} is ${theirs}, not ${japanese},${western}`;
        }
    }
}

let agreed = 0;
for await (const line of createInterface({input: createReadStream(process.argv[2])})) {
    const item = JSON.parse(line);
    const complaint = item.texts ? judgeRecord(item) : judgeNotation(item);
    if (complaint) {
        console.log(complaint);
    } else {
        agreed++;
    }
}
console.log(`${agreed} agree`);
