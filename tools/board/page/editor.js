// Sets up a position. Whether play could go on from it is for the program to say.

const editor = {
    /** @type {?Position} */ position: null,
                             /** @type {?Piece} What a touch puts on the board, if anything. */
                             stamp: null,
};

/** @type {(piece: Piece) => string} */
const pieceLetters = ({kind, side}) => side === BLACK ? kind : kind.toLowerCase();

/** @param {Position} position */
function formatPosition({board, hands, side}) {
    const ranks = [...RANK_LETTERS].map(
        rank => [...'987654321']
                    .map(file => board.get(file + rank))
                    .map(piece => piece ? pieceLetters(piece) : '.')
                    .join('')
                    .replace(/\.+/g, empty => `${empty.length}`));
    const held = hands.flatMap(
        (hand, owner) => HAND_ORDER.filter(kind => hand[kind] > 0)
                             .map(
                                 kind => (hand[kind] > 1 ? hand[kind] : '') +
                                     pieceLetters({kind, side: owner})));
    return `${ranks.join('/')} ${'bw'[side]} ${held.join('') || '-'} 1`;
}

/** @type {(place: string, position: Position) => Piece|undefined} */
const takeAway = (place, position) => {
    const piece = pieceAt(place, position);
    if (piece && !position.board.delete(place)) position.hands[piece.side][piece.kind]--;
    return piece;
};

/** @type {(piece: Piece, place: string, position: Position) => void} */
const putAt = (piece, place, {board, hands}) => {
    const [hand, kind] = [hands[Number(place[0])], piece.kind.replace('+', '')];
    if (isSquare(place))
        board.set(place, piece);
    else if (kind !== 'K')
        hand[kind] = (hand[kind] ?? 0) + 1;
};

/** Promoted, and then the other side's. @type {(piece: Piece) => Piece} */
const turnedOver = ({kind, side}) => KINDS.includes(`+${kind}`) ?
    {kind: `+${kind}`, side} :
    {kind: kind.replace('+', ''), side: 1 - side};

/** @type {(place: string, position: Position) => void} */
const editPlace = (place, position) => {
    const from = stage.picked;
    const piece = from ? takeAway(from, position) : editor.stamp;
    if (piece) putAt(from === place ? turnedOver(piece) : piece, place, position);
    stage.picked = !piece && pieceAt(place, position) ? place : null;
    draw();
};

/** @param {?Position} position Null to leave the editor. */
function edit(position) {
    Object.assign(editor, {position, stamp: null});
    stage.picked = null;
    draw();
}

/** @param {(position: Position) => unknown} change */
const editing = change => () => {
    if (editor.position) change(editor.position);
    edit(editor.position);
};

/** @param {string} suffix */
const finishEditing = async suffix => editor.position &&
    await order(`set-up ${formatPosition(editor.position)}${suffix}`) && edit(null);

/** @param {Piece} piece */
function drawStamp(piece) {
    const isChosen = () => editor.stamp?.kind === piece.kind && editor.stamp.side === piece.side;
    const choose = () => {
        editor.stamp = isChosen() ? null : piece;
        stage.picked = null;
        draw();
    };
    return button(
        {'aria-label': pieceWords(piece), 'aria-pressed': `${isChosen()}`}, choose,
        pieceIcon(piece));
}

/** @param {Position} position */
const drawEditor = position =>
    [html('h3', {}, say('Set up a position')),
     faint(say(
         'Move any piece anywhere. Touch one twice to promote it or change its side. Choose below to add pieces.')),
     html(
         'div', {class: 'stamps'},
         ...[BLACK, WHITE].flatMap(side => KINDS.slice(0, 8).map(kind => drawStamp({kind, side})))),
     row(action(
             say('{0} to move', say(SIDE_NAMES[position.side])),
             editing(now => now.side = 1 - now.side)),
         action(say('Remove the piece'), editing(now => takeAway(stage.picked ?? '', now))),
         action(say('Clear'), () => edit(parsePosition('4k4/9/9/9/9/9/9/9/9 b -')))),
     row(action(say('Done'), () => finishEditing(''), PRIMARY),
         action(say('Done, the rest to the defender'), () => finishEditing(' rest')),
         action(say('Cancel'), () => edit(null)))];
