// Replays moves that are known to be legal.

/**
 * @typedef {{kind: string, side: number}} Piece  The kind is as in SFEN, in capitals: "P" or "+R".
 * @typedef {object} Position
 * @property {Map<string, Piece>} board By square, such as "7g".
 * @property {Record<string, number>[]} hands
 * @property {number} side
 */

const BLACK = 0;
const WHITE = 1;
const SIDE_NAMES = ['Black', 'White'];
const RANK_LETTERS = 'abcdefghi';

/**
 * @param {string} letters
 * @returns {Piece}
 */
function parsePiece(letters) {
    const kind = letters.toUpperCase();
    return {kind, side: kind === letters ? BLACK : WHITE};
}

/** @param {string} sfen */
function parsePosition(sfen) {
    const [rows, side, hands] = sfen.split(' ');
    /** @type {Position} */
    const position = {board: new Map(), hands: [{}, {}], side: side === 'b' ? BLACK : WHITE};
    rows.split('/').forEach((row, rank) => {
        let file = 9;
        for (const [item] of row.matchAll(/\d|\+?[a-z]/gi)) {
            if (!Number(item)) position.board.set(file + RANK_LETTERS[rank], parsePiece(item));
            file -= Number(item) || 1;
        }
    });
    for (const [, count, letter] of hands.matchAll(/(\d*)([a-z])/gi)) {
        const piece = parsePiece(letter);
        position.hands[piece.side][piece.kind] = Number(count) || 1;
    }
    return position;
}

/**
 * @param {Position} position
 * @param {string} usi
 */
function playMove(position, usi) {
    const {board, side} = position;
    const hand = position.hands[side];
    const [from, to] = [usi.slice(0, 2), usi.slice(2, 4)];
    const kind = board.get(from)?.kind ?? usi[0];
    const captured = board.get(to)?.kind.replace('+', '');
    if (captured) hand[captured] = (hand[captured] ?? 0) + 1;
    if (!board.delete(from)) hand[kind]--;
    board.set(to, {kind: usi.slice(4) + kind, side});
    position.side = 1 - side;
}
