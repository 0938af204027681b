// The graph of the win rate: Black's share rises from below, and White's is the rest. `graph` is an
// SVG element of the class "graph".

const GRAPH_INSET = 6;
const AXIS_HEIGHT = 18;

/**
 * The graph is drawn in pixels, so that its dots and labels keep their size on any screen.
 * @param {Element} graph
 * @param {Review} review
 */
function graphScale(graph, review) {
    const {left, width, height} = graph.getBoundingClientRect();
    const bottom = height - AXIS_HEIGHT;
    const perPly = (width - 2 * GRAPH_INSET) / Math.max(review.steps.length - 1, 1);
    return {
        bottom,
        right: width - GRAPH_INSET,
        perPly,
        x: (/** @type {number} */ ply) => GRAPH_INSET + ply * perPly,
        y: (/** @type {number} */ rate) => bottom - rate / 100 * (bottom - GRAPH_INSET),
        plyAt: (/** @type {number} */ clientX) =>
            Math.round((clientX - left - GRAPH_INSET) / perPly),
    };
}

/**
 * @param {Element} graph
 * @param {View} view
 */
function drawGraph(graph, view) {
    const {review} = view;
    const {bottom, right, perPly, x, y} = graphScale(graph, review);
    const left = x(0);
    const rates = review.steps.map(step => step.lines[0].rate);
    const curve = rates.map((rate, ply) => `L${x(ply)} ${y(rate)}`).join('');
    const [black, white] = review.players.map(player => player.side);
    graph.replaceChildren(
        svg('path', {class: 'white-share', d: `M${left} ${y(100)}H${right}V${bottom}H${left}Z`}),
        svg('path', {class: 'black-share', d: `M${left} ${bottom}${curve}H${right}V${bottom}Z`}),
        svg('path', {class: 'level', d: `M${left} ${y(50)}H${right}`}),
        svg('text', {class: 'corner white', x: left + 6, y: y(100) + 14}, white),
        svg('text', {class: 'corner black', x: left + 6, y: bottom - 6}, black),
        svg('path', {class: 'cursor', d: `M0 ${y(100)}V${bottom}`}));
    const stride = [1, 5, 10, 20, 50, 100, 500].find(plies => plies * perPly >= 44) ?? 2000;
    for (let ply = 0; ply === 0 || x(ply) < right - 4; ply += stride)
        graph.append(svg('text', {x: x(ply), y: bottom + 14}, `${review.movesBefore + ply}`));
    for (const ply of markedPlies(review)) {
        const [cx, cy] = [x(ply), y(rates[ply])];
        const isTurn = ply === review.turningPoint;
        const tone = review.steps[ply].mark ?? '';
        graph.append(svg('circle', {class: 'dot', 'data-tone': tone, cx, cy, r: isTurn ? 6 : 4}));
        if (!isTurn) continue;
        const place = {x: Math.max(Math.min(cx, right - 44), 96), y: cy + (cy < 40 ? 20 : -12)};
        graph.append(svg('text', {class: 'turn', ...place}, webText('Turning point')));
    }
    placeCursor(graph, view);
}

/**
 * @param {Element} graph
 * @param {View} view
 */
function placeCursor(graph, {review, ply}) {
    const x = graphScale(graph, review).x(ply);
    graph.querySelector('.cursor')?.setAttribute('transform', `translate(${x})`);
}

/**
 * A click or a drag sideways chooses a move. A finger that goes up or down scrolls the page.
 * @param {HTMLElement} graph
 * @param {View} view
 * @param {Go} go
 */
function listenToGraph(graph, view, go) {
    /** @type {(event: MouseEvent) => void} */
    const choose = event => go(graphScale(graph, view.review).plyAt(event.clientX));
    let start = {x: 0, y: 0};
    let isDragging = false;
    graph.addEventListener('click', choose);
    graph.addEventListener('pointerdown', event => {
        start = {x: event.clientX, y: event.clientY};
        isDragging = event.pointerType === 'mouse';
    });
    graph.addEventListener('pointermove', event => {
        if (event.buttons !== 1) return;
        if (Math.abs(event.clientX - start.x) > 12 + Math.abs(event.clientY - start.y))
            isDragging = true;
        if (isDragging) choose(event);
    });
    const redrawUnlessHidden = () => graph.clientWidth > 0 && drawGraph(graph, view);
    new ResizeObserver(redrawUnlessHidden).observe(graph.parentElement ?? graph);
}
