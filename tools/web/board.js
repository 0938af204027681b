// Draws the board, the hands and the arrows.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{usi: string, tone: string}} Arrow A move of the side to move.
 * @typedef {{position: Position, lastMove?: string, arrows: Arrow[]}} Scene
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{notation: Notation, kanji: boolean, flipped: boolean, wide?: boolean}} Look
 *     A wide board has its stands at the sides.
 */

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
const SIDE_STAND = {
    width: 52,
    height: 7 * 44 + 8
};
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

/** @type {(square: string, look: Look) => Point} */
const squareCentre = (square, look) => {
    const column = 9.5 - Number(square[0]);
    const row = RANK_LETTERS.indexOf(square[1]) + 0.5;
    return look.flipped ? gridPoint(9 - column, 9 - row) : gridPoint(column, row);
};

/** @type {(side: number, look: Look) => boolean} */
const isNear = (side, look) => (side === BLACK) !== look.flipped;

/** @type {(look: Look) => Box} */
const stageBox = ({wide}) => {
    const beside = SIDE_STAND.width + 6;
    return wide ? {x: -beside, y: WOOD_TOP, width: WOOD.width + 2 * beside, height: WOOD.height} :
                  {x: 0, y: 0, width: WOOD.width, height: STAGE_HEIGHT};
};

/** @type {(side: number, look: Look) => Box} */
const standBox = (side, look) => {
    const {x, y} = stageBox(look);
    const {width, height} = look.wide ? SIDE_STAND : {width: WOOD.width, height: STAND_HEIGHT};
    return isNear(side, look) ?
        {x: WOOD.width - x - width, y: STAGE_HEIGHT - y - height, width, height} :
        {x, y, width, height};
};

/** @type {(piece: Piece, position: Position, look: Look) => Point} */
const handCentre = ({kind, side}, position, look) => {
    const place = HAND_ORDER.slice(0, HAND_ORDER.indexOf(kind))
                      .filter(other => position.hands[side][other] > 0)
                      .length;
    const [x, y] = look.wide ? [-6 - SIDE_STAND.width / 2, WOOD_TOP + 26 + 44 * place] :
                               [26 + 38 * place, STAND_HEIGHT / 2];
    return isNear(side, look) ? {x: WOOD.width - x, y: STAGE_HEIGHT - y} : {x, y};
};

/**
 * @param {Piece} piece
 * @param {string} place A square, or "hand".
 * @param {Point} centre
 * @param {Look} look
 */
function drawPiece({kind, side}, place, {x, y}, look) {
    const turn = isNear(side, look) ? '' : 'rotate(180)';
    const size = (kind.endsWith('P') ? 0.92 : 1) * (place === 'hand' ? 0.88 : 1);
    const classes = [
        'piece', SIDE_NAMES[side].toLowerCase(), look.kanji ? 'kanji' : 'letters',
        kind[0] === '+' ? 'promoted' : ''
    ];
    const kanji = kind === 'K' && side === WHITE ? '王' : KANJI[KINDS.indexOf(kind)];
    // Letters stay upright, since few people read them upside down.
    const label = look.kanji ? svg('text', {y: 2, transform: turn}, kanji) :
                               svg('text', {y: turn ? -2 : 2}, kind);
    const transform = `translate(${x} ${y}) scale(${size})`;
    return svg(
        'g', {class: classes.join(' '), 'data-place': place, transform},
        svg('path', {class: 'shadow', d: PIECE_OUTLINE, transform: `translate(1 1.6) ${turn}`}),
        svg('path', {class: 'face', d: PIECE_OUTLINE, transform: turn}), label);
}

/** @type {(position: Position, side: number, look: Look) => SVGElement[]} */
const drawHand = (position, side, look) => HAND_ORDER.flatMap(kind => {
    const count = position.hands[side][kind];
    if (!count) return [];
    const centre = handCentre({kind, side}, position, look);
    const piece = drawPiece({kind, side}, 'hand', centre, look);
    const transform = `translate(${centre.x + 12} ${centre.y + 13})`;
    const badge =
        svg('g', {class: 'count', transform}, svg('circle', {r: 7.5}), svg('text', {}, `${count}`));
    return count > 1 ? [piece, badge] : [piece];
});

/** @type {(id: string, colours: string, down: number) => SVGElement} */
const drawShade = (id, colours, down) =>
    svg('linearGradient', {id, x2: 1 - down, y2: down},
        ...colours.split(' ').map(
            (colour, i, all) => svg('stop', {offset: i / (all.length - 1), 'stop-color': colour})));

/** @param {Look} look */
function drawFurniture(look) {
    const {width, height} = WOOD;
    const parts =
        [BLACK, WHITE].map(side => svg('rect', {class: 'stand', ...standBox(side, look), rx: 7}));
    parts.push(
        drawShade('grain', '#e9c47e #e2b76c #edca88 #e0b469 #ebc682 #e3b970 #e8c27b', 0),
        drawShade('boxwood', '#fff7df #f7e0ab', 1));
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
    const ranks = look.notation === 'japanese' ? '一二三四五六七八九' : RANK_LETTERS;
    for (let i = 0; i < 9; i++) {
        const {x, y} = squareCentre(`${i + 1}${RANK_LETTERS[i]}`, look);
        parts.push(
            svg('text', {class: 'coordinate', x, y: WOOD_TOP + MARGIN / 2}, `${i + 1}`),
            svg('text', {class: 'coordinate', x: width - MARGIN / 2 - 0.5, y}, ranks[i]));
    }
    return parts;
}

/** @type {(usi: string|undefined, look: Look) => SVGElement[]} */
const drawLastMove = (usi, look) => (usi?.match(/\d[a-i]/g) ?? []).reverse().map((square, i) => {
    const {x, y} = squareCentre(square, look);
    const corner = {x: x - CELL.width / 2, y: y - CELL.height / 2};
    return svg('rect', {class: i > 0 ? 'moved from' : 'moved', ...corner, ...CELL});
});

/**
 * @param {Arrow} arrow
 * @param {Position} position
 * @param {Look} look
 */
function drawArrow({usi, tone}, position, look) {
    const {side} = position;
    const from =
        usi[1] === '*' ? handCentre({kind: usi[0], side}, position, look) : squareCentre(usi, look);
    const to = squareCentre(usi.slice(2), look);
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

/**
 * @param {Element} board An SVG element of the class "board".
 * @param {Scene} scene
 * @param {Look} look
 */
function drawBoard(board, {position, lastMove, arrows}, look) {
    board.setAttribute('viewBox', Object.values(stageBox(look)).join(' '));
    board.replaceChildren(...drawFurniture(look), ...drawLastMove(lastMove, look));
    for (const [square, piece] of position.board)
        board.append(drawPiece(piece, square, squareCentre(square, look), look));
    board.append(
        ...drawHand(position, BLACK, look), ...drawHand(position, WHITE, look),
        ...arrows.map(arrow => drawArrow(arrow, position, look)));
}

/** @type {(arrows: Arrow[]) => HTMLElement[]} */
const drawLegend = arrows =>
    Object.entries({played: 'played next', better: 'better', best: 'best', other: 'other lines'})
        .filter(([tone]) => arrows.some(arrow => arrow.tone === tone))
        .map(([tone,
               words]) => html('span', {'data-tone': tone}, html('b', {}, '➜ '), webText(words)));
