// The graph of the win rate: Black's share rises from below, and White's is the rest.

const GRAPH_INSET = 6;
const AXIS_HEIGHT = 18;

/** The graph is drawn in pixels, so that its dots and labels keep their size on any screen. */
function graphScale() {
    const {left, width, height} = byId('graph').getBoundingClientRect();
    const bottom = height - AXIS_HEIGHT;
    const perPly = (width - 2 * GRAPH_INSET) / Math.max(lastPly, 1);
    return {
        bottom,
        perPly,
        x: (/** @type {number} */ ply) => GRAPH_INSET + ply * perPly,
        y: (/** @type {number} */ rate) => bottom - rate / 100 * (bottom - GRAPH_INSET),
        plyAt: (/** @type {number} */ clientX) =>
            Math.round((clientX - left - GRAPH_INSET) / perPly),
    };
}

function drawGraph() {
    const {bottom, perPly, x, y} = graphScale();
    const [left, right] = [x(0), x(Math.max(lastPly, 1))];
    const rates = review.steps.map(step => step.lines[0].rate);
    const curve = rates.map((rate, ply) => `L${x(ply)} ${y(rate)}`).join('');
    const graph = byId('graph');
    graph.replaceChildren(
        svg('path', {class: 'white-share', d: `M${left} ${y(100)}H${right}V${bottom}H${left}Z`}),
        svg('path', {class: 'black-share', d: `M${left} ${bottom}${curve}H${right}V${bottom}Z`}),
        svg('path', {class: 'level', d: `M${left} ${y(50)}H${right}`}),
        svg('text', {class: 'corner white', x: left + 6, y: y(100) + 14}, 'White'),
        svg('text', {class: 'corner black', x: left + 6, y: bottom - 6}, 'Black'),
        svg('path', {id: 'cursor', d: `M0 ${y(100)}V${bottom}`}));
    const stride = [1, 5, 10, 20, 50, 100, 500].find(plies => plies * perPly >= 44) ?? 2000;
    for (let ply = 0; ply === 0 || x(ply) < right - 4; ply += stride)
        graph.append(svg('text', {x: x(ply), y: bottom + 14}, `${ply}`));
    for (const ply of markedPlies) {
        const r = ply === review.turningPoint ? 6 : 4;
        const tone = review.steps[ply].mark ?? '';
        graph.append(
            svg('circle', {class: 'dot', 'data-tone': tone, cx: x(ply), cy: y(rates[ply]), r}));
    }
}

/** @param {View} view */
function placeCursor(view) {
    byId('cursor').setAttribute('transform', `translate(${graphScale().x(view.ply)})`);
}
