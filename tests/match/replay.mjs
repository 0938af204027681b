// Usage: node replay.mjs FOLDER
// Has tsshogi replay each record of a match, and fails unless it comes to the journal's result.
// Prints how many it replayed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as ts from 'tsshogi';

const {Color, SpecialMoveType: Special} = ts;
const DRAW = '1/2-1/2';
const winFor = color => color === Color.BLACK ? '1-0' : '0-1';

function hasLegalMove(position) {
    const held = ts.handPieceTypes.filter(type => position.hand(position.color).count(type) > 0);
    const origins = [...position.board.listSquaresByColor(position.color), ...held];
    return origins.some(from => ts.Square.all.some(to => {
        const move = position.createMove(from, to);
        return move && (position.isValidMove(move) || position.isValidMove(move.withPromote()));
    }));
}

// What the position itself says, whatever the record claims.
function resultOnBoard(record) {
    if (record.repetition)
        return record.perpetualCheck ? winFor(ts.reverseColor(record.perpetualCheck)) : DRAW;
    return undefined;
}

function resultOfDeclaration(position, text) {
    const rules = ts.JishogiDeclarationRule;
    const rule = text.includes('$JISHOGI:24') ? rules.GENERAL24 : rules.GENERAL27;
    const judged = ts.judgeJishogiDeclaration(rule, position, position.color);
    if (judged === ts.JishogiDeclarationResult.WIN) return winFor(position.color);
    // tsshogi 2.2 calls too few points a draw under the 27-point rule as well.
    const drawn = judged === ts.JishogiDeclarationResult.DRAW && rule === rules.GENERAL24;
    return drawn ? DRAW : winFor(ts.reverseColor(position.color));
}

function resultOfEnding(record, ending, text) {
    const position = record.position;
    const moverLoses = winFor(ts.reverseColor(position.color));
    switch (ending) {
        case Special.MATE:
            assert(!hasLegalMove(position), 'the mated side has a move');
            return moverLoses;
        case Special.RESIGN:
        case Special.TIMEOUT:
        case Special.FOUL_LOSE:
            return moverLoses;
        case Special.ENTERING_OF_KING:
        case Special.IMPASS:
            return resultOfDeclaration(position, text);
        case Special.MAX_MOVES:
            assert.equal(
                Number(text.match(/'move_number:(\d+)/)?.[1] ?? 1) - 1 + record.current.ply,
                Number(text.match(/\$MAX_MOVES:(\d+)/)[1]));
            assert(hasLegalMove(position), 'the last move mated');
            return DRAW;
        case Special.DRAW:
            return DRAW;
    }
    assert.fail(`the ending ${ending} does not fit the position`);
}

function replay(text) {
    const read = ts.importCSA(text);
    assert(!(read instanceof Error), String(read));
    const moves = read.moves.slice(1).map(node => node.move);
    const ending = moves.pop().type;
    const record = new ts.Record(read.initialPosition);
    for (const move of moves) {
        assert(!record.repetition, 'play went on after a repetition');
        assert(record.append(move), `${move.usi} is illegal`);
    }
    return resultOnBoard(record) ?? resultOfEnding(record, ending, text);
}

const folder = process.argv[2];
const names = fs.readdirSync(folder);
const read = name => fs.readFileSync(`${folder}/${name}`, 'utf8');
const journals = names.filter(name => name.endsWith('.journal')).map(read).join('');
const games = [...journals.matchAll(/^game (\d+) (\S+)/gm)];
assert.equal(names.filter(name => name.endsWith('.csa')).length, games.length, 'stray records');
for (const [, number, result] of games) {
    const name = `game-${number.padStart(6, '0')}.csa`;
    try {
        assert.equal(replay(read(name)), result);
    } catch (error) {
        console.error(`${folder}/${name}: ${error.message}`);
        process.exit(1);
    }
}
console.log(games.length);
