// The data that page.c writes, and the view of it that the reader has chosen.

/**
 * @typedef {'western'|'japanese'} Notation
 * @typedef {''|'inaccuracy'|'mistake'|'blunder'|'missed mate'} Mark
 * @typedef {{usi: string, western: string, japanese: string}} Move
 * @typedef {{score: string, rate: number, moves: Move[]}} Line  The rate is Black's.
 * @typedef {{name: string, best: string, loss: string, marks: Record<string, number>}} Player
 */

/**
 * A move and the position after it. Step 0 is the start, and has no move.
 * @typedef {object} Step
 * @property {Move} [move]
 * @property {'unjudged'|'forced'|'best'|'other'} [choice]
 * @property {number} [loss]
 * @property {Mark} [mark]
 * @property {Line} [best] What the engine would have played instead.
 * @property {string} comment
 * @property {boolean} scored
 * @property {boolean} declares
 * @property {number} depth
 * @property {Line[]} lines
 */

/**
 * @typedef {object} Review
 * @property {string} facts
 * @property {string} method
 * @property {string} start An SFEN.
 * @property {number} turningPoint
 * @property {Notation} notation
 * @property {Player[]} players
 * @property {Step[]} steps
 */

/**
 * @typedef {object} View
 * @property {number} ply
 * @property {?{line: Line, played: number}} detour One of that step's lines, being played through.
 * @property {Notation} notation
 * @property {boolean} kanji
 * @property {boolean} flipped
 * @property {boolean} arrows
 */

const BLACK = 0;
const WHITE = 1;
const SIDE_NAMES = ['Black', 'White'];

/** @type {Review} */
const review = JSON.parse(byId('review').textContent ?? '');
const lastPly = review.steps.length - 1;
const markedPlies = review.steps.flatMap((step, ply) => step.mark ? [ply] : []);

/** @param {number} ply */
function moverOf(ply) {
    return (ply + (review.start.split(' ')[1] === 'b' ? 1 : 0)) % 2;
}

/** @param {number} side */
function playerName(side) {
    return review.players[side].name || SIDE_NAMES[side];
}

/**
 * The moves that lead to the position on view.
 * @param {View} view
 */
function movesOnView({ply, detour}) {
    const isInstead = detour?.line === review.steps[ply].best;
    const steps = review.steps.slice(1, detour && isInstead ? ply : ply + 1);
    return steps.flatMap(step => step.move ?? [])
        .concat(detour ? detour.line.moves.slice(0, detour.played) : []);
}
