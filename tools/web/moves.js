// The text beside the board: the moves, the judgement of one of them, the mistakes and the players'
// figures. Each function gives the children of one element.

const MARKS = {
    'inaccuracy': {symbol: '?!', plural: 'Inaccuracies'},
    'mistake': {symbol: '?', plural: 'Mistakes'},
    'blunder': {symbol: '??', plural: 'Blunders'},
    'missed mate': {symbol: '??', plural: 'Missed mates'},
};

/** @type {(text: string) => HTMLElement} */
const faint = text => html('span', {class: 'faint'}, text);

/**
 * The ▲ or △ of a Japanese move is styled, since plain text would swap their colours in the dark.
 * @type {(move: Move, view: {notation: Notation}) => Child[]}
 */
const moveWords = (move, {notation}) => {
    const text = move[notation];
    const side = text[0] === '▲' ? 'black' : 'white';
    return notation === 'western' ? [text] :
                                    [html('span', {class: `turn ${side}`}, text[0]), text.slice(1)];
};

/** @type {(step: {move?: Move, mark?: Mark}, view: {notation: Notation}) => Child[]} */
const stepWords = ({move, mark}, view) =>
    move ? [...moveWords(move, view), mark ? MARKS[mark].symbol : ''] : [webText('Start')];

/** @type {(ply: number, view: View) => Child[]} */
const stepWithSide = (ply, view) =>
    [ply > 0 && view.notation === 'western' ? sideIcon(moverOf(view.review, ply)) : '',
     ...stepWords(view.review.steps[ply], view)];

/** @type {(view: View, go: Go) => HTMLElement[]} */
const drawMoves = (view, go) => view.review.steps.map(
    (step, ply) => button(
        {'data-tone': step.mark ?? '', tabindex: -1}, () => go(ply),
        ply ? faint(`${view.review.movesBefore + ply}`) : '', ...stepWords(step, view)));

/** @type {(view: View, go: Go) => HTMLElement[]} */
const drawMistakes = (view, go) => {
    const {review} = view;
    const rows = markedPlies(review).map(ply => {
        const {mark = '', loss = 0} = review.steps[ply];
        return button(
            {'data-tone': mark}, () => go(ply), faint(`${review.movesBefore + ply}`),
            html('span', {}, ...stepWithSide(ply, view)),
            html(
                'b', {}, webText(mark),
                ply === review.turningPoint ? webText(', turning point') : ''),
            faint(loss > 0 ? `−${loss.toFixed(loss < 1 ? 1 : 0)}%` : ''));
    });
    return rows.length > 0 ? rows : [html('p', {}, faint(webText('None were found.')))];
};

/** @param {Review} review */
function drawFigures({players}) {
    /** @type {(label: string, tone: string, value: (player: Player) => string) => HTMLElement} */
    const row = (label, tone, value) => html(
        'tr', {'data-tone': tone}, html('th', {}, label),
        ...players.map(player => html('td', {}, player.judged ? value(player) : '–')));
    const heads = players.map((player, side) => html('th', {}, sideIcon(side), player.side));
    return [
        html('tr', {}, html('td', {}), ...heads),
        row(webText('Best move'), '', ({best}) => `${best}%`),
        row(webText('Mean loss'), '', ({loss}) => loss.toFixed(1)),
        ...Object.entries(MARKS).map(
            ([mark, {plural}]) => row(webText(plural), mark, ({marks}) => `${marks[mark]}`))
    ];
}

/** @type {(label: string, tone: string, line: Line, view: Viewpoint, go: Go) => HTMLElement} */
const drawLine = (label, tone, line, view, go) => {
    const moves = line.moves.map((move, i) => {
        const isCurrent = view.detour?.line === line && view.detour.played === i + 1;
        const play = () => go(view.ply, {line, played: i + 1});
        return button(isCurrent ? {'aria-current': 'step'} : {}, play, ...moveWords(move, view));
    });
    return html(
        'div', {class: 'line', 'data-tone': tone},
        html('span', {}, html('b', {}, label), ' ', faint(line.score)), html('span', {}, ...moves));
};

/** @type {(view: View, go: Go) => HTMLElement} */
const drawHeadline = (view, go) => {
    const {review, ply} = view;
    const step = review.steps[ply];
    const {score, percent} = step.lines[0];
    const number = ply > 0 ? `${review.movesBefore + ply}. ` : '';
    const parts = [html('strong', {}, number, ...stepWithSide(ply, view))];
    const badge = step.mark || (step.choice === 'other' ? '' : step.choice);
    const tone = badge === 'best' ? 'better' : badge ?? '';
    if (badge) parts.push(html('span', {class: 'badge', 'data-tone': tone}, webText(badge)));
    if (step.loss) parts.push(faint(webText('costs %s points of win rate', step.loss.toFixed(1))));
    const standing =
        step.scored ? `${score} · ${review.players[BLACK].side} ${percent}%` : webText('no score');
    parts.push(
        view.detour ?
            button(
                {class: 'standing pill', id: 'return'}, () => go(ply),
                webText('Back to the game')) :
            html('span', {class: 'standing', title: webText('Depth %s', step.depth)}, standing));
    return html('div', {class: 'headline'}, ...parts);
};

/** @type {(view: View, go: Go) => HTMLElement[]} */
const drawJudgement = (view, go) => {
    const {review, ply} = view;
    const step = review.steps[ply];
    const [mover, next] = [ply, ply + 1].map(each => review.players[moverOf(review, each)].side);
    const parts = [drawHeadline(view, go)];
    if (ply === review.steps.length - 1) parts.push(html('p', {}, webText('%s.', review.result)));
    if (ply > 0 && ply === review.turningPoint)
        parts.push(html('p', {}, webText('The game turned here.')));
    if (ply > 0 && review.steps[ply - 1].declares)
        parts.push(html('p', {}, webText('%s could have declared a win instead.', mover)));
    if (step.best)
        parts.push(drawLine(
            step.loss || step.mark ? webText('Better') : webText('Also'), 'better', step.best, view,
            go));
    step.lines.forEach((line, i) => {
        if (line.moves.length > 0)
            parts.push(drawLine(
                i > 0 ? webText('Line %s', i + 1) : webText('Best next'), 'best', line, view, go));
    });
    if (step.declares) parts.push(html('p', {}, webText('%s can declare a win.', next)));
    if (step.comment) parts.push(html('p', {id: 'comment'}, step.comment));
    return parts;
};
