// Moves by click, tap, drag and key.

/** @param {string} words A move in any notation. */
const sendMove = words => currentDesk().move(words);

/** Shows the move at once. If the program refuses it, it goes back. @param {string} usi */
async function makeMove(usi) {
    Object.assign(stage, {sent: usi, picked: null, undecided: null});
    drawStage();
    clack();
    await sendMove(usi);
    stage.sent = null;
    draw();
}

function putDown() {
    stage.picked = stage.undecided = null;
    drawStage();
}

/** Picks up the piece at the place, or puts the picked one there. @param {string} place */
function touchPlace(place) {
    if (stage.undecided) return putDown();
    if (editor.position) return editPlace(place, editor.position);
    const moves = movesFrom(stage.picked).filter(usi => usi.slice(2, 4) === place);
    if (moves.length === 1) return void makeMove(moves[0]);
    if (moves.length > 1)
        stage.undecided = moves[0].slice(0, 4);
    else
        stage.picked = place !== stage.picked && movesFrom(place).length > 0 ? place : null;
    drawStage();
    /** @type {?HTMLElement} */ (document.querySelector('.promotion'))?.focus({
        preventScroll: true
    });
}

/** @type {(event: MouseEvent) => ?string} */
const placeUnder = ({clientX, clientY}) =>
    document.elementFromPoint(clientX, clientY)?.getAttribute('data-at') ?? null;

/** @type {?{place: string, x: number, y: number, wasPicked: boolean, ghost?: HTMLElement}} */
let drag = null;

/**
 * A second touch of the picked piece counts only when it ends, since it may become a
 * drag. @param {PointerEvent} event
 */
function startDrag(event) {
    const place = placeUnder(event);
    if (!place || event.button !== 0) return;
    const wasPicked = stage.picked === place && !stage.undecided;
    byId('places').setPointerCapture(event.pointerId);
    if (!wasPicked) touchPlace(place);
    if (stage.picked === place) drag = {place, x: event.clientX, y: event.clientY, wasPicked};
}

/** @param {PointerEvent} event */
function continueDrag({clientX, clientY}) {
    if (!drag || (!drag.ghost && Math.hypot(clientX - drag.x, clientY - drag.y) < 6)) return;
    const piece = pieceAt(drag.place, currentScene().position);
    if (!piece) return;
    drag.ghost ??= document.body.appendChild(html('div', {id: 'ghost'}, pieceIcon(piece)));
    const width = byId('board').clientWidth * CELL.width / stageBox(currentLook()).width;
    Object.assign(
        drag.ghost.style, {left: `${clientX}px`, top: `${clientY}px`, width: `${width}px`});
    byId('board').querySelector(`[data-place="${drag.place}"]`)?.classList.add('lifted');
}

/** @param {PointerEvent} event */
function endDrag(event) {
    if (!drag) return;
    const {place, ghost, wasPicked} = drag;
    const target = event.type === 'pointerup' ? placeUnder(event) : null;
    drag = null;
    ghost?.remove();
    if (target && (target === place ? wasPicked && !ghost : editor.position || reachOf(target)))
        touchPlace(target);
    else if (target === place)
        drawStage();
    else
        putDown();
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
    /** @type {Record<string, number[]>} */
    const steps = {ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
    if (!steps[event.key] || stage.undecided) return;
    event.preventDefault();
    event.stopPropagation();
    const [files, ranks] = steps[event.key].map(step => currentLook().flipped ? -step : step);
    const next = `${Number(stage.focus[0]) + files}` +
        RANK_LETTERS[RANK_LETTERS.indexOf(stage.focus[1]) + ranks];
    if (/^[1-9][a-i]$/.test(next)) stage.focus = next;
    drawStage();
    focusPlace(stage.focus);
}

function listenToBoard() {
    const places = byId('places');
    places.addEventListener('pointerdown', startDrag);
    places.addEventListener('pointermove', continueDrag);
    places.addEventListener('pointerup', endDrag);
    places.addEventListener('pointercancel', endDrag);
    places.addEventListener('keydown', moveFocus);
    // The arrow keys go on stepping through the game after a click.
    places.addEventListener('mousedown', event => event.preventDefault());
    // A click without a pointer comes from a key or a screen reader.
    places.addEventListener('click', ({detail, target}) => {
        const place = /** @type {Element} */ (target).getAttribute('data-at');
        if (detail === 0 && place) touchPlace(place);
    });
}
