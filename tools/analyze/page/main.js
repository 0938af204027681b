// Keys, buttons and the pointer change the view, and the page is drawn from it.

/** @type {View} */
const view = {
    ply: 0,
    detour: null,
    notation: review.notation,
    kanji: true,
    flipped: false,
    arrows: true
};

function draw() {
    drawBoard(view);
    drawVerdict(view, go);
    placeCursor(view);
    byId('pieces').textContent = view.kanji ? 'Letters' : '漢字';
    byId('notation').textContent = view.notation === 'western' ? '▲７六歩' : 'P-7f';
    byId('arrows').setAttribute('aria-pressed', `${view.arrows}`);
    byId('next-mark').toggleAttribute('disabled', !markedPlies.some(ply => ply > view.ply));
}

/** @type {Go} */
function go(ply, detour = null) {
    view.ply = Math.max(0, Math.min(ply, lastPly));
    view.detour = detour;
    draw();
}

/**
 * Steps along the line being played, or else along the game.
 * @param {number} plies
 */
function stepBy(plies) {
    if (!view.detour) return go(view.ply + plies);
    const {line} = view.detour;
    const played = Math.min(view.detour.played + plies, line.moves.length);
    go(view.ply, played > 0 ? {line, played} : null);
}

function playBetterLine() {
    const step = review.steps[view.ply];
    const line = step.best ?? step.lines[0];
    if (line.moves.length > 0) go(view.ply, {line, played: 1});
}

/** @param {'kanji'|'flipped'|'arrows'} setting */
function toggle(setting) {
    view[setting] = !view[setting];
    draw();
}

function toggleNotation() {
    view.notation = view.notation === 'western' ? 'japanese' : 'western';
    drawLists(view, go);
    draw();
}

/** @type {{key: string, id?: string, run: () => void}[]} */
const ACTIONS = [
    {key: 'home', id: 'first', run: () => go(0)},
    {key: 'arrowleft', id: 'back', run: () => stepBy(-1)},
    {key: 'arrowright', id: 'forward', run: () => stepBy(1)},
    {key: 'end', id: 'last', run: () => go(lastPly)},
    {key: 'n', id: 'next-mark', run: () => go(markedPlies.find(ply => ply > view.ply) ?? view.ply)},
    {key: 'p', run: () => go(markedPlies.filter(ply => ply < view.ply).pop() ?? view.ply)},
    {key: 'b', run: playBetterLine},
    {key: 'escape', run: () => go(view.ply)},
    {key: 'k', id: 'pieces', run: () => toggle('kanji')},
    {key: 'j', id: 'notation', run: toggleNotation},
    {key: 'a', id: 'arrows', run: () => toggle('arrows')},
    {key: 'f', id: 'flip', run: () => toggle('flipped')},
];

/** @param {KeyboardEvent} event */
function onKey(event) {
    const action = ACTIONS.find(({key}) => key === event.key.toLowerCase());
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action.run();
}

/** @param {MouseEvent} event */
function onGraph(event) {
    if (event.type === 'click' || event.buttons === 1) go(graphScale().plyAt(event.clientX));
}

function followAddress() {
    go(parseInt(location.hash.slice(1), 10) || 0);
}

for (const {id, run} of ACTIONS)
    if (id) byId(id).addEventListener('click', run);
addEventListener('keydown', onKey);
addEventListener('hashchange', followAddress);
byId('graph').addEventListener('click', onGraph);
byId('graph').addEventListener('pointermove', onGraph);
new ResizeObserver(() => {
    drawGraph();
    placeCursor(view);
}).observe(byId('plot'));

drawHeading();
drawTallies();
drawLists(view, go);
drawGraph();
followAddress();
