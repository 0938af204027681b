// The list of moves, and the way through it. Only the rows in sight exist, so any length is smooth.

/** Shows a ply at once. Only in the study does the program follow. @param {number} wanted */
function goTo(wanted) {
    const ply = Math.max(0, Math.min(wanted, state.line.moves.length));
    if (editor.position || stage.sent || ply === shownPly()) return;
    Object.assign(stage, {browsed: ply === state.ply ? null : ply, picked: null, undecided: null});
    if (state.mode === 'study') catchUp(ply);
    draw();
}

/** While a key is held, the program hears only of the latest ply. @param {number} ply */
async function catchUp(ply) {
    stage.browsed = ply;
    while (ordersUnderWay > 0) await lastOrder;
    if (stage.browsed !== ply) return;
    await order(`show ${ply}`);
    if (stage.browsed === ply) stage.browsed = null;
    draw();
}

const rowHeight = () => matchMedia('(pointer: coarse)').matches ? 44 : 28;

function drawRows() {
    const [list, look, height] = [byId('scoresheet'), currentLook(), rowHeight()];
    const {moves, movesBefore, signposts} = state.line;
    const first = Math.max(0, Math.floor(list.scrollTop / height) - 10);
    const end = Math.min(moves.length + 1, first + Math.ceil(list.clientHeight / height) + 20);
    const reviewed = reviewedPlies();
    const rows = [];
    for (let ply = first; ply < end; ply++) {
        const step = ply <= reviewed ? state.review?.steps[ply] : undefined;
        /** @type {Attributes} */
        const attributes = {'data-tone': step?.mark ?? '', tabindex: -1};
        if (ply === shownPly()) attributes['aria-current'] = 'step';
        rows.push(button(
            attributes, () => goTo(ply), faint(ply ? `${movesBefore + ply}` : ''),
            html('span', {}, ...stepWords({move: moves[ply - 1], mark: step?.mark}, look)),
            faint(`${signposts?.[ply] ?? ''} ${step?.lines[0].score ?? ''}`)));
    }
    Object.assign(
        byId('rows').style,
        {paddingTop: `${first * height}px`, height: `${(moves.length + 1) * height}px`});
    update(byId('rows'), rows);
}

let scrolledTo = -1;

function drawScoresheet() {
    const list = byId('scoresheet');
    drawRows();
    if (scrolledTo === shownPly()) return;
    scrolledTo = shownPly();
    list.scrollTop = (scrolledTo + 0.5) * rowHeight() - list.clientHeight / 2;
    drawRows();
}

const drawSteps = () =>
    [iconButton('M7 6v12M17 6l-6 6 6 6', say('Start'), () => goTo(0)),
     iconButton('M15 6l-6 6 6 6', say('Back'), () => goTo(shownPly() - 1)),
     iconButton('M9 6l6 6-6 6', say('Forward'), () => goTo(shownPly() + 1)),
     iconButton('M17 6v12M7 6l6 6-6 6', say('End'), () => goTo(Infinity)),
     iconButton('M8 19V5L4 9M16 5v14l4-4', say('Flip'), () => turnBoard(!isTurnedRound))];
