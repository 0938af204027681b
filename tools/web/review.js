// The data that web.c writes, and the view of it that the reader has chosen.

/**
 * @typedef {'western'|'japanese'} Notation
 * @typedef {''|'inaccuracy'|'mistake'|'blunder'|'missed mate'} Mark
 * @typedef {{usi: string, western: string, japanese: string}} Move
 * @typedef {{score: string, rate: number, percent: number, moves: Move[]}} Line  Rates are Black's.
 * @typedef {{name: string, side: string, judged: number, best: number, loss: number,
 *            marks: Record<string, number>}} Player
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
 * @property {Record<string, string>} words The Japanese of the page, if that is its language.
 * @property {string} result
 * @property {string[]} facts
 * @property {string} method
 * @property {string} start An SFEN.
 * @property {number} movesBefore How many were played before the start.
 * @property {number} turningPoint
 * @property {Notation} notation
 * @property {Player[]} players
 * @property {Step[]} steps
 */

/**
 * @typedef {(ply: number, detour?: View['detour']) => void} Go
 * @typedef {Pick<View, 'ply'|'detour'|'notation'>} Viewpoint
 * @typedef {object} View
 * @property {Review} review
 * @property {number} ply
 * @property {?{line: Line, played: number}} detour One of that step's lines, being played through.
 * @property {Notation} notation
 * @property {boolean} kanji
 * @property {boolean} flipped
 * @property {boolean} arrows
 */

/** @type {(review: Review) => number[]} */
const markedPlies = review => review.steps.flatMap((step, ply) => step.mark ? [ply] : []);

/** @type {(review: Review, ply: number) => number} */
const moverOf = (review, ply) => (ply + (review.start.split(' ')[1] === 'b' ? 1 : 0)) % 2;

/** @type {(view: View) => Arrow[]} */
const arrowsOnView = ({review, ply, detour}) => {
    const [step, next] = [review.steps[ply], review.steps[ply + 1]];
    /** @type {(move: Move|undefined, tone: string) => Arrow[]} */
    const arrow = (move, tone) => move ? [{usi: move.usi, tone}] : [];
    if (detour)
        return arrow(
            detour.line.moves[detour.played], detour.line === step.best ? 'better' : 'best');
    const lines = next?.mark && next.best ? [next.best] : step.lines.slice(0, 3);
    return arrow(next?.mark ? next.move : undefined, 'played')
        .concat(lines.flatMap((line, i) => arrow(line.moves[0], i ? 'other' : 'best')));
};

/** @type {(view: View) => Scene} */
const sceneOnView = view => {
    const {review, ply, detour} = view;
    const isInstead = detour && detour.line === review.steps[ply].best;
    const moves = review.steps.slice(1, isInstead ? ply : ply + 1)
                      .flatMap(step => step.move ?? [])
                      .concat(detour ? detour.line.moves.slice(0, detour.played) : []);
    const position = parsePosition(review.start);
    for (const move of moves) playMove(position, move.usi);
    return {position, lastMove: moves.pop()?.usi, arrows: view.arrows ? arrowsOnView(view) : []};
};
