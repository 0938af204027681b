// The board as it is now, and over it a button for each place, for fingers, keys and screen
// readers. A place is a square such as "7g", a piece in hand such as "0P" (side and kind), or a
// stand: "0*".

const PIECE_NAMES = 'pawn,lance,knight,silver,gold,bishop,rook,king,tokin,promoted lance,' +
    'promoted knight,promoted silver,horse,dragon';

const stage = {
    /** @type {?number} A ply that is shown in place of the program's. */
    browsed: null,
    /** @type {?string} A move that is shown before the program has confirmed it. */
    sent: null,
    /** @type {?string} */
    picked: null,
    /** @type {?string} A move for which promotion is to be chosen. */
    undecided: null,
    focus: '5g',
};

/** @type {(place: string) => boolean} */
const isSquare = place => /^\d[a-i]$/.test(place);

const shownPly = () => stage.browsed ?? state.ply;

/** @param {number} ply */
function positionAt(ply) {
    if (ply === state.ply) return parsePosition(state.sfen);
    const position = parsePosition(state.line.start);
    for (const {usi} of state.line.moves.slice(0, ply)) playMove(position, usi);
    return position;
}

/** @returns {Scene} */
function currentScene() {
    if (editor.position) return {position: editor.position, arrows: []};
    const position = positionAt(shownPly());
    if (stage.sent) playMove(position, stage.sent);
    const lastMove = stage.sent ?? state.line.moves[shownPly() - 1]?.usi;
    return {position, lastMove, arrows: isSettled() ? currentDesk().arrows() : []};
}

/** Whether the board shows the position that the state describes. */
const isSettled = () => !editor.position && !stage.sent && shownPly() === state.ply;

/** @type {(place: ?string) => string[]} */
const movesFrom = place => {
    if (!place || !isSettled()) return [];
    const isOwnHand = place[0] === (/ b /.test(state.sfen) ? '0' : '1');
    const start = isSquare(place) ? place : isOwnHand ? `${place[1]}*` : 'none';
    return state.legal.filter(usi => usi.startsWith(start));
};

/** @type {(place: string, position: Position) => Piece|undefined} */
const pieceAt = (place, {board, hands}) => {
    const side = Number(place[0]);
    if (isSquare(place)) return board.get(place);
    return hands[side]?.[place.slice(1)] > 0 ? {side, kind: place.slice(1)} : undefined;
};

/** @type {(piece: Piece) => string} */
const pieceWords = ({side, kind}) =>
    say('{0} {1}', sideName(side, state.line), say(PIECE_NAMES.split(',')[KINDS.indexOf(kind)]));

/** @type {(piece: Piece) => SVGElement} */
const pieceIcon = piece =>
    svg('svg', {class: 'board', viewBox: '-22 -23.5 44 47', lang: 'ja'},
        drawPiece(piece, '', {x: 0, y: 0}, currentLook()));

/** @type {(element: HTMLElement, box: Box, look: Look) => HTMLElement} */
const layOver = (element, {x, y, width, height}, look) => {
    const whole = stageBox(look);
    Object.assign(element.style, {
        left: `${100 * (x - whole.x) / whole.width}%`,
        top: `${100 * (y - whole.y) / whole.height}%`,
        width: `${100 * width / whole.width}%`,
        height: `${100 * height / whole.height}%`
    });
    return element;
};

/** @type {(centre: Point) => Box} */
const cellAround = ({x, y}) => ({x: x - CELL.width / 2, y: y - CELL.height / 2, ...CELL});

/** What the picked piece can do at a place. @param {string} place */
function reachOf(place) {
    const moves = movesFrom(stage.picked).filter(usi => usi.slice(2, 4) === place);
    if (moves.length === 0) return '';
    return moves.length > 1 ? 'may promote' : moves[0][4] ? 'must promote' : 'can go here';
}

/** @type {(place: string, position: Position, look: Look) => HTMLElement} */
const drawPlace = (place, position, look) => {
    const piece = pieceAt(place, position);
    const found = isSettled() ? state.dangers[place] : '';
    const danger = found === 'check' || display.dangers === 'on' ? found ?? '' : '';
    const reach = reachOf(place);
    const where = isSquare(place) ?
        say('{0}{1}', place[0],
            display.language === 'ja' ? '一二三四五六七八九'[RANK_LETTERS.indexOf(place[1])] :
                                        place[1]) :
        say('{0} in hand', position.hands[Number(place[0])][place[1]]);
    const element = html('button', {
        'data-at': place,
        'data-reach': reach,
        'data-danger': danger,
        class: [piece && 'held', (editor.position ? piece : movesFrom(place)[0]) && 'movable'].join(
            ' '),
        'aria-label':
            present([where, piece && pieceWords(piece), say(danger), say(reach)]).join(', '),
        'aria-pressed': `${place === stage.picked}`,
        tabindex: place === stage.focus || !isSquare(place) ? 0 : -1
    });
    const centre =
        isSquare(place) || !piece ? squareCentre(place, look) : handCentre(piece, position, look);
    return layOver(element, cellAround(centre), look);
};

/**
 * The promoted piece on the square, and the plain one next to it. @type {(usi: string, position:
 * Position, look: Look) => HTMLElement[]}
 */
const drawPromotion = (usi, {board, side}, look) => ['+', ''].map((sign, i) => {
    const box = cellAround(squareCentre(usi.slice(2), look));
    box.y += i * CELL.height * (box.y < STAGE_HEIGHT / 2 ? 1 : -1);
    const label = sign ? say('Promote') : say('Do not promote');
    const piece = {side, kind: sign + board.get(usi.slice(0, 2))?.kind};
    const attributes =
        {class: 'promotion', title: label, 'aria-label': label, 'data-move': usi + sign};
    return layOver(button(attributes, () => makeMove(usi + sign), pieceIcon(piece)), box, look);
});

function drawStage() {
    const [scene, look] = [currentScene(), currentLook()];
    const {position} = scene;
    drawBoard(byId('board'), scene, look);
    update(byId('legend'), drawLegend(scene.arrows));
    const squares = [...RANK_LETTERS].flatMap(rank => [...'987654321'].map(file => file + rank));
    const held = [BLACK, WHITE].flatMap(side => HAND_ORDER.map(kind => side + kind));
    const stands = (editor.position ? [BLACK, WHITE] : []).map(side => {
        const label = say('{0} {1}', sideName(side, state.line), say('stand'));
        const stand = html('button', {'data-at': `${side}*`, 'aria-label': label});
        return layOver(stand, standBox(side, look), look);
    });
    const focused = document.activeElement?.getAttribute('data-at');
    const places = [...squares, ...held.filter(place => pieceAt(place, position))];
    update(byId('places'), [
        ...stands, ...places.map(place => drawPlace(place, position, look)),
        ...stage.undecided ? drawPromotion(stage.undecided, position, look) : []
    ]);
    byId('places').classList.toggle('deciding', stage.undecided !== null);
    if (focused) focusPlace(focused);
}

/** @param {string} place */
function focusPlace(place) {
    const element = byId('places').querySelector(`[data-at="${place}"]`);
    if (element instanceof HTMLElement) element.focus({preventScroll: true});
}
