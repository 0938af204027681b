// Replays mating lines by the rules of tsshogi, which shares nothing with Tokin.
import assert from 'node:assert/strict';
import {handPieceTypes, PieceType, Position, Record, Square} from 'tsshogi';

// Only a move to a line through the king, or a knight's move away, can bear on a check.
function bearsOn(king, to) {
    const files = Math.abs(to.file - king.file);
    const ranks = Math.abs(to.rank - king.rank);
    return files === 0 || ranks === 0 || files === ranks || (files === 1 && ranks === 2);
}

function canAnswerCheck(position, withDrops) {
    const pieces = position.board.listSquaresByColor(position.color);
    const king = pieces.find(square => position.board.at(square).type === PieceType.KING);
    const held = handPieceTypes.filter(type => position.hand(position.color).count(type) > 0);
    const targets = Square.all.filter(to => bearsOn(king, to));
    return [...pieces, ...(withDrops ? held : [])].some(from => targets.some(to => {
        const move = position.createMove(from, to);
        return move && (position.isValidMove(move) || position.isValidMove(move.withPromote()));
    }));
}

// Throws unless the moves are legal, the side that plays the last checks at every turn, and the end
// is mate. A composer's line may leave interposed drops, and a line with quiet moves need not
// check.
export function replayMate(sfen, moves, {composed = false, quiet = false} = {}) {
    const where = `${sfen} moves ${moves.join(' ')}`;
    const record = new Record(Position.newBySFEN(sfen));
    for (const [index, usi] of moves.entries()) {
        const move = record.position.createMoveByUSI(usi);
        assert(!record.repetition && move && record.append(move), `${where}: ${usi} is illegal`);
        const mustCheck = quiet ? index === moves.length - 1 : (moves.length - index) % 2 === 1;
        assert(!mustCheck || record.position.checked, `${where}: ${usi} is no check`);
    }
    assert(record.position.checked, `${where}: the line does not end in check`);
    assert(!canAnswerCheck(record.position, !composed), `${where}: the line does not end in mate`);
}
