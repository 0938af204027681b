// Keys, buttons and the address change the view, and the page is drawn from it.

/** @type {Review} */
const review = JSON.parse(byId('review').textContent ?? '');
const lastPly = review.steps.length - 1;
const marked = markedPlies(review);
const USUAL_SIDES = [...SIDE_NAMES, '先手', '後手'];
const names = review.players.map(
    ({name, side}) =>
        name && !USUAL_SIDES.includes(side) ? `${name} (${side.toLowerCase()})` : name || side);

/** @type {View} */
const view = {
    review,
    ply: 0,
    detour: null,
    notation: review.notation,
    kanji: true,
    flipped: false,
    arrows: true
};

let recentAddresses = 0;
let addressTimer = 0;

/** Browsers allow some hundred changes of address in ten seconds, which a held key exceeds. */
function writeAddress() {
    const parts = [
        `${review.movesBefore + view.ply}`, view.notation !== review.notation && view.notation,
        !view.kanji && 'letters', view.flipped && 'flipped', !view.arrows && 'no-arrows'
    ];
    const write = () => {
        history.replaceState(null, '', '#' + parts.filter(part => part).join('&'));
        recentAddresses++;
        setTimeout(() => recentAddresses--, 10000);
    };
    clearTimeout(addressTimer);
    if (recentAddresses < 50)
        write();
    else
        addressTimer = setTimeout(write, 300);
}

function readAddress() {
    const words = location.hash.slice(1).split('&');
    const other = review.notation === 'western' ? 'japanese' : 'western';
    view.notation = words.includes(other) ? other : review.notation;
    view.kanji = !words.includes('letters');
    view.flipped = words.includes('flipped');
    view.arrows = !words.includes('no-arrows');
    drawLists();
    go(parseInt(words[0], 10) - review.movesBefore || 0);
}

function drawLists() {
    byId('moves').replaceChildren(...drawMoves(view, go));
    byId('mistakes').replaceChildren(...drawMistakes(view, ply => {
        go(ply);
        // On a phone the board is far above the list.
        byId('table').scrollIntoView({block: 'nearest'});
    }));
}

function draw() {
    const scene = sceneOnView(view);
    drawBoard(byId('board'), scene, view);
    byId('board').classList.toggle('in-line', view.detour !== null);
    byId('legend').replaceChildren(...drawLegend(scene.arrows));
    for (const side of [BLACK, WHITE]) {
        const plate = byId(isNear(side, view) ? 'near-name' : 'far-name');
        plate.replaceChildren(sideIcon(side), names[side]);
        plate.classList.toggle('to-move', side === scene.position.side);
    }
    refill(byId('judgement'), drawJudgement(view, go));
    setCurrent(byId('moves'), view.ply);
    setCurrent(byId('mistakes'), marked.indexOf(view.ply));
    placeCursor(byId('graph'), view);
    byId('pieces').textContent = view.kanji ? webText('Letters') : '漢字';
    byId('notation').textContent = view.notation === 'western' ? '７六歩' : 'P-7f';
    byId('arrows').setAttribute('aria-pressed', `${view.arrows}`);
    byId('previous-mark').setAttribute('aria-disabled', `${!marked.some(ply => ply < view.ply)}`);
    byId('next-mark').setAttribute('aria-disabled', `${!marked.some(ply => ply > view.ply)}`);
    writeAddress();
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
    drawLists();
    draw();
}

/** @type {{key: string, id?: string, run: () => void}[]} */
const ACTIONS = [
    {key: 'home', id: 'first', run: () => go(0)},
    {key: 'arrowleft', id: 'back', run: () => stepBy(-1)},
    {key: 'arrowright', id: 'forward', run: () => stepBy(1)},
    {key: 'end', id: 'last', run: () => go(lastPly)},
    {key: 'n', id: 'next-mark', run: () => go(marked.find(ply => ply > view.ply) ?? view.ply)},
    {
        key: 'p',
        id: 'previous-mark',
        run: () => go(marked.filter(ply => ply < view.ply).pop() ?? view.ply)
    },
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

/** Translates what page.html says, before anything from the record is put into it. */
function translatePage() {
    document.documentElement.lang = 'ja';
    for (const [english, japanese] of Object.entries(review.words))
        webCatalogue.set(english, japanese);
    for (const element of Array.from(document.querySelectorAll('body :not(script)'))) {
        for (const {name, value} of Array.from(element.attributes))
            if (name === 'title' || name === 'aria-label')
                element.setAttribute(name, webText(value));
        for (const node of Array.from(element.childNodes))
            if (node instanceof Text)
                node.data = node.data.replace(/\S(.*\S)?/, english => webText(english));
    }
}

if (Object.keys(review.words).length > 0) translatePage();
for (const {id, run} of ACTIONS)
    if (id) byId(id).addEventListener('click', run);
addEventListener('keydown', onKey);
addEventListener('hashchange', readAddress);
listenToGraph(byId('graph'), view, go);

document.title = names.join(' – ');
byId('title').append(
    sideIcon(BLACK), names[BLACK], html('small', {}, webText('vs')), sideIcon(WHITE), names[WHITE]);
byId('facts').append([review.result, ...review.facts].join(' · '));
byId('method').append(webText('Analysed by %s', review.method));
byId('figures').append(...drawFigures(review));
drawGraph(byId('graph'), view);
readAddress();
