// The text beside the board: the moves, the verdict on one of them, the mistakes and the tallies.

/** @typedef {(ply: number, detour?: View['detour']) => void} Go */

const MARKS = {
    'inaccuracy': {symbol: '?!', plural: 'Inaccuracies'},
    'mistake': {symbol: '?', plural: 'Mistakes'},
    'blunder': {symbol: '??', plural: 'Blunders'},
    'missed mate': {symbol: '??', plural: 'Missed mates'},
};

/** @type {(text: string) => HTMLElement} */
const faint = text => html('span', {class: 'faint'}, text);

/** @type {(step: Step, view: View) => string} */
const moveText = ({move, mark}, view) =>
    move ? move[view.notation] + (mark ? MARKS[mark].symbol : '') : 'Start';

/**
 * Japanese notation says whose move it is by itself.
 * @type {(ply: number, view: View) => Child[]}
 */
const moveWithSide = (ply, view) =>
    [ply > 0 && view.notation === 'western' ? sideIcon(moverOf(ply)) : '',
     moveText(review.steps[ply], view)];

function drawHeading() {
    document.title = `${playerName(BLACK)} – ${playerName(WHITE)}`;
    byId('title').append(
        sideIcon(BLACK), playerName(BLACK), html('small', {}, 'vs'), sideIcon(WHITE),
        playerName(WHITE));
    byId('facts').append(review.facts);
    byId('method').append(`Analysed by ${review.method}`);
}

function drawTallies() {
    /** @type {(label: string, tone: string, value: (player: Player) => string) => HTMLElement} */
    const row = (label, tone, value) => html(
        'tr', {'data-tone': tone}, html('th', {}, label),
        ...review.players.map(player => html('td', {}, value(player))));
    const heads = SIDE_NAMES.map((name, side) => html('th', {}, sideIcon(side), name));
    byId('tallies').append(
        html('tr', {}, html('td', {}), ...heads), row('Best move', '', player => player.best),
        row('Mean loss', '', player => player.loss),
        ...Object.entries(MARKS).map(
            ([mark, {plural}]) => row(plural, mark, player => `${player.marks[mark]}`)));
}

/**
 * @param {View} view
 * @param {Go} go
 */
function drawLists(view, go) {
    byId('moves').replaceChildren(...review.steps.map((step, ply) => {
        const attributes = {'data-tone': step.mark ?? '', tabindex: -1};
        return button(attributes, () => go(ply), ply ? faint(`${ply}`) : '', moveText(step, view));
    }));
    byId('mistakes').replaceChildren(...markedPlies.map(ply => {
        const {mark = '', loss = 0} = review.steps[ply];
        const show = () => {
            go(ply);
            // On a phone the board is far above the list.
            byId('table').scrollIntoView({block: 'nearest'});
        };
        return button(
            {'data-tone': mark}, show, faint(`${ply}`),
            html('span', {}, ...moveWithSide(ply, view)), html('b', {}, mark),
            faint(`−${loss.toFixed(0)}%`));
    }));
    if (markedPlies.length === 0) byId('mistakes').append(html('p', {}, faint('None were found.')));
}

/**
 * @param {string} label
 * @param {string} tone
 * @param {Line} line
 * @param {View} view
 * @param {Go} go
 */
function drawLine(label, tone, line, view, go) {
    const moves = line.moves.map((move, i) => {
        const isCurrent = view.detour?.line === line && view.detour.played === i + 1;
        const play = () => go(view.ply, {line, played: i + 1});
        return button(isCurrent ? {'aria-current': 'step'} : {}, play, move[view.notation]);
    });
    return html(
        'div', {class: 'line', 'data-tone': tone},
        html('span', {}, html('b', {}, label), ' ', faint(line.score)), html('span', {}, ...moves));
}

/**
 * @param {View} view
 * @param {Go} go
 */
function drawHeadline(view, go) {
    const {ply} = view;
    const step = review.steps[ply];
    const {score, rate} = step.lines[0];
    const parts = [html('strong', {}, ply > 0 ? `${ply}. ` : '', ...moveWithSide(ply, view))];
    const verdict = step.mark || (step.choice === 'other' ? '' : step.choice);
    const tone = verdict === 'best' ? 'better' : verdict ?? '';
    if (verdict) parts.push(html('span', {class: 'badge', 'data-tone': tone}, verdict));
    if (step.loss) parts.push(faint(`costs ${step.loss.toFixed(1)} points of win rate`));
    const standing = step.scored ? `${score} · Black ${rate.toFixed(0)}%` : 'no score';
    parts.push(
        view.detour ?
            button({class: 'standing pill', id: 'return'}, () => go(ply), 'Back to the game') :
            html('span', {class: 'standing', title: `Depth ${step.depth}`}, standing));
    return html('div', {class: 'headline'}, ...parts);
}

/**
 * @param {View} view
 * @param {Go} go
 */
function drawVerdict(view, go) {
    const {ply} = view;
    const step = review.steps[ply];
    const parts = [drawHeadline(view, go)];
    if (ply > 0 && ply === review.turningPoint) parts.push(html('p', {}, 'The game turned here.'));
    if (ply > 0 && review.steps[ply - 1].declares)
        parts.push(html('p', {}, `${SIDE_NAMES[moverOf(ply)]} could have declared a win instead.`));
    if (step.best)
        parts.push(
            drawLine(step.loss || step.mark ? 'Better' : 'Also', 'better', step.best, view, go));
    step.lines.forEach((line, i) => {
        if (line.moves.length > 0)
            parts.push(drawLine(i > 0 ? `Line ${i + 1}` : 'Best next', 'best', line, view, go));
    });
    if (step.declares)
        parts.push(html('p', {}, `${SIDE_NAMES[moverOf(ply + 1)]} can declare a win.`));
    if (step.comment) parts.push(html('p', {id: 'comment'}, step.comment));
    byId('verdict').replaceChildren(...parts);
    setCurrent(byId('moves'), ply);
    setCurrent(byId('mistakes'), markedPlies.indexOf(ply));
}
