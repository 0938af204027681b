// Draws the board, the hands and the arrows.

/** @typedef {{x: number, y: number}} Point */

const CELL = {
    width: 44,
    height: 47
};
const MARGIN = 16;
const STAND_HEIGHT = 46;
const WOOD_TOP = STAND_HEIGHT + 6;
const WOOD = {
    width: 9 * CELL.width + 2 * MARGIN,
    height: 9 * CELL.height + 2 * MARGIN
};
const STAGE_HEIGHT = WOOD.height + 2 * WOOD_TOP;
const PIECE_OUTLINE = 'M0-20.5L14-15.5L18.5 20H-18.5L-14-15.5Z';
const HAND_ORDER = [...'PLNSGBR'];
const KINDS = 'P L N S G B R K +P +L +N +S +B +R'.split(' ');
const KANJI = '歩香桂銀金角飛玉と杏圭全馬龍';

/**
 * A small piece in the side's colour, for use in text.
 * @param {number} side
 */
function sideIcon(side) {
    const name = SIDE_NAMES[side];
    return svg(
        'svg', {class: `side ${name.toLowerCase()}`, viewBox: '-21 -23 42 46', 'aria-label': name},
        svg('path', {d: PIECE_OUTLINE}));
}

/** @type {(column: number, row: number) => Point} */
const gridPoint = (column, row) =>
    ({x: MARGIN + column * CELL.width, y: WOOD_TOP + MARGIN + row * CELL.height});

/** @type {(square: string, view: View) => Point} */
const squareCentre = (square, view) => {
    const column = 9.5 - Number(square[0]);
    const row = RANK_LETTERS.indexOf(square[1]) + 0.5;
    return view.flipped ? gridPoint(9 - column, 9 - row) : gridPoint(column, row);
};

/** @type {(side: number, view: View) => boolean} */
const isNear = (side, view) => (side === BLACK) !== view.flipped;

/** @type {(piece: Piece, position: Position, view: View) => Point} */
const handCentre = ({kind, side}, position, view) => {
    const place = HAND_ORDER.slice(0, HAND_ORDER.indexOf(kind))
                      .filter(other => position.hands[side][other] > 0)
                      .length;
    const [x, y] = [26 + 38 * place, STAND_HEIGHT / 2];
    return isNear(side, view) ? {x: WOOD.width - x, y: STAGE_HEIGHT - y} : {x, y};
};

/**
 * @param {Piece} piece
 * @param {string} place A square, or "hand".
 * @param {Point} centre
 * @param {View} view
 */
function drawPiece({kind, side}, place, {x, y}, view) {
    const turn = isNear(side, view) ? '' : 'rotate(180)';
    const size = (kind.endsWith('P') ? 0.92 : 1) * (place === 'hand' ? 0.88 : 1);
    const classes = [
        'piece', SIDE_NAMES[side].toLowerCase(), view.kanji ? 'kanji' : 'letters',
        kind[0] === '+' ? 'promoted' : ''
    ];
    const kanji = kind === 'K' && side === WHITE ? '王' : KANJI[KINDS.indexOf(kind)];
    // Letters stay upright, since few people read them upside down.
    const label = view.kanji ? svg('text', {y: 2, transform: turn}, kanji) :
                               svg('text', {y: turn ? -2 : 2}, kind);
    const transform = `translate(${x} ${y}) scale(${size})`;
    return svg(
        'g', {class: classes.join(' '), 'data-place': place, transform},
        svg('path', {class: 'shadow', d: PIECE_OUTLINE, transform: `translate(1 1.6) ${turn}`}),
        svg('path', {class: 'face', d: PIECE_OUTLINE, transform: turn}), label);
}

/** @type {(position: Position, side: number, view: View) => SVGElement[]} */
const drawHand = (position, side, view) => HAND_ORDER.flatMap(kind => {
    const count = position.hands[side][kind];
    if (!count) return [];
    const centre = handCentre({kind, side}, position, view);
    const piece = drawPiece({kind, side}, 'hand', centre, view);
    const transform = `translate(${centre.x + 12} ${centre.y + 13})`;
    const badge =
        svg('g', {class: 'count', transform}, svg('circle', {r: 7.5}), svg('text', {}, `${count}`));
    return count > 1 ? [piece, badge] : [piece];
});

/** @param {View} view */
function drawFurniture(view) {
    const {width, height} = WOOD;
    const parts = [0, STAGE_HEIGHT - STAND_HEIGHT].map(
        y => svg('rect', {class: 'stand', y, width, height: STAND_HEIGHT, rx: 7}));
    parts.push(svg('rect', {class: 'wood', x: 1, y: WOOD_TOP, width: width - 2, height, rx: 6}));
    const corner = gridPoint(0, 0);
    let d = '';
    for (let i = 0; i <= 9; i++) {
        const {x, y} = gridPoint(i, i);
        d += `M${x} ${corner.y}v${9 * CELL.height}M${corner.x} ${y}h${9 * CELL.width}`;
    }
    parts.push(svg('path', {class: 'grid', d}));
    for (const {x, y} of [gridPoint(3, 3), gridPoint(3, 6), gridPoint(6, 3), gridPoint(6, 6)])
        parts.push(svg('circle', {class: 'star', cx: x, cy: y, r: 2.4}));
    const ranks = view.notation === 'japanese' ? '一二三四五六七八九' : RANK_LETTERS;
    for (let i = 0; i < 9; i++) {
        const {x, y} = squareCentre(`${i + 1}${RANK_LETTERS[i]}`, view);
        parts.push(
            svg('text', {class: 'coordinate', x, y: WOOD_TOP + MARGIN / 2}, `${i + 1}`),
            svg('text', {class: 'coordinate', x: width - MARGIN / 2 - 0.5, y}, ranks[i]));
    }
    return parts;
}

/** @type {(move: Move|undefined, view: View) => SVGElement[]} */
const drawLastMove = (move, view) =>
    (move?.usi.match(/\d[a-i]/g) ?? []).reverse().map((square, i) => {
        const {x, y} = squareCentre(square, view);
        const corner = {x: x - CELL.width / 2, y: y - CELL.height / 2};
        return svg('rect', {class: i > 0 ? 'moved from' : 'moved', ...corner, ...CELL});
    });

/**
 * @param {{move: Move, side: number, tone: string}} arrow
 * @param {Position} position
 * @param {View} view
 */
function drawArrow({move: {usi}, side, tone}, position, view) {
    const from =
        usi[1] === '*' ? handCentre({kind: usi[0], side}, position, view) : squareCentre(usi, view);
    const to = squareCentre(usi.slice(2), view);
    const tip = Math.hypot(to.x - from.x, to.y - from.y) - 3;
    const tail = usi[1] === '*' ? 26 : 13;  // clear of a hand's count
    const angle = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
    return svg('path', {
        class: 'arrow',
        'data-tone': tone,
        'data-move': usi,
        d: `M${tail}-3.5H${tip - 17}V-10.5L${tip} 0L${tip - 17} 10.5V3.5H${tail}Z`,
        transform: `translate(${from.x} ${from.y}) rotate(${angle})`
    });
}

/** @type {(view: View, side: number) => {move: Move, side: number, tone: string}[]} */
const arrowsOf = ({ply, detour}, side) => {
    const step = review.steps[ply];
    /** @type {(move: Move|undefined, side: number, tone: string) => ReturnType<typeof arrowsOf>} */
    const arrow = (move, side, tone) => move ? [{move, side, tone}] : [];
    if (detour) {
        const tone = detour.line === step.best ? 'better' : 'best';
        return arrow(detour.line.moves[detour.played], side, tone);
    }
    return step.lines.slice(0, 3)
        .flatMap((line, i) => arrow(line.moves[0], side, i > 0 ? 'other' : 'best'))
        .concat(arrow(step.mark ? step.best?.moves[0] : undefined, 1 - side, 'better'));
};

/** @param {View} view */
function drawBoard(view) {
    const moves = movesOnView(view);
    const position = positionAfter(moves);
    const board = byId('board');
    board.setAttribute('viewBox', `0 0 ${WOOD.width} ${STAGE_HEIGHT}`);
    board.classList.toggle('in-line', view.detour !== null);
    board.replaceChildren(...drawFurniture(view), ...drawLastMove(moves[moves.length - 1], view));
    for (const [square, piece] of position.board)
        board.append(drawPiece(piece, square, squareCentre(square, view), view));
    for (const side of [BLACK, WHITE]) {
        board.append(...drawHand(position, side, view));
        const plate = byId(isNear(side, view) ? 'near-name' : 'far-name');
        plate.replaceChildren(sideIcon(side), playerName(side));
        plate.classList.toggle('to-move', side === position.side);
    }
    for (const arrow of view.arrows ? arrowsOf(view, position.side) : [])
        board.append(drawArrow(arrow, position, view));
}
