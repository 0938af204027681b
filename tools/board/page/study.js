// The desk in the study: variations, the engine's lines, the book, mates and the review.

/** @type {?number} The ply of a mistake that is being tried again, with all advice hidden. */
let retried = null;

/** Up to which ply the line on view is the one that was reviewed, or -1. */
function reviewedPlies() {
    const steps = state.mode === 'study' && state.review?.steps || [];
    const parting =
        steps.findIndex((step, ply) => step.move?.usi !== state.line.moves[ply - 1]?.usi);
    return (parting < 0 ? steps.length : parting) - 1;
}

const isGuessing = () => retried !== null && shownPly() === retried - 1;

/**
 * Plays moves from a ply of the line, and shows a ply. @type {(from: number, shown: number, moves:
 * Move[]) => Promise<boolean>}
 */
const follow = (from, shown, moves) => {
    stage.browsed = null;
    return order(`follow ${from} ${shown} ${moves.map(({usi}) => usi).join(' ')}`);
};

/** @type {Go} Along a line from the position shown. */
const goAlong = (_, detour) => {
    if (detour) follow(state.ply, state.ply + detour.played, detour.line.moves);
};

/** @type {Go} To a ply of the reviewed game, or into one of its lines. */
const goInReview = (wanted, detour) => {
    const steps = state.review?.steps ?? [];
    const ply = Math.max(0, Math.min(wanted, steps.length - 1));
    retried = null;
    if (!detour && reviewedPlies() === steps.length - 1) return goTo(ply);
    const game = steps.flatMap(step => step.move ?? []);
    if (!detour) return void follow(0, ply, game);
    const from = detour.line === steps[ply].best ? ply - 1 : ply;
    follow(0, from + detour.played, [...game.slice(0, from), ...detour.line.moves]);
};

/** @type {View} */
const reviewView = {
    get review() {
        // The program worded these in its own language, which need not be the page's.
        const review = /** @type {Review} */ (state.review);
        const players =
            review.players.map((each, side) => ({...each, side: sideName(side, state.line)}));
        return {...review, players, result: resultWords(state.line)};
    },
    get ply() {
        return Math.min(shownPly(), reviewedPlies());
    },
    get notation() {
        return currentLook().notation;
    },
    detour: null,
    kanji: true,
    flipped: false,
    arrows: true
};

const startReview = () => order(`review ${display.reviewTime}`);

/** @param {number} direction */
function goToMistake(direction) {
    const plies = state.review ? markedPlies(state.review) : [];
    const beyond = plies.filter(ply => direction * (ply - reviewView.ply) > 0);
    if (beyond.length > 0) goInReview(beyond[direction > 0 ? 0 : beyond.length - 1]);
}

function retry() {
    const {ply} = reviewView;
    goInReview(ply - 1);
    retried = ply;
    order('analyse on').then(draw);
}

/** @type {(review: Review, ply: number) => string} */
const judgeRetry = (review, ply) => {
    const {move, best, loss = 0} = review.steps[ply];
    const tried = state.line.moves[ply - 1].usi;
    const rate = state.study.analysis?.lines[0].rate;
    if (tried === best?.moves[0].usi || state.legal.length === 0)
        return say('Yes, that is the best move.');
    if (tried === move?.usi) return say('That is the move that was played.');
    if (rate === undefined || !best) return say('Thinking…');
    const cost = Math.max(0, (best.rate - rate) * (moverOf(review, ply) === BLACK ? 1 : -1));
    return say(
        'That costs {0} points of win rate. The move played cost {1}.', cost.toFixed(1),
        loss.toFixed(1));
};

/** @param {Review} review */
function drawFindings(review) {
    const {ply} = reviewView;
    const isOnLine = ply === shownPly();
    const hasGuessed = retried !== null && shownPly() === retried && state.ply === retried;
    if (isGuessing() || hasGuessed)
        return [
            html(
                'h3', {id: 'verdict'},
                hasGuessed ? judgeRetry(review, shownPly()) : say('Find a better move.')),
            row(hasGuessed && action(say('Try again'), () => goTo(state.ply - 1)),
                action(say('Back to the game'), () => goInReview(retried ?? 0)))
        ];
    return [
        isOnLine && html('div', {class: 'judgement'}, ...drawJudgement(reviewView, goInReview)),
        row(!isOnLine && action(say('Back to the game'), () => goInReview(reviewView.ply)),
            isOnLine && review.steps[ply].mark && action(say('Try again'), retry, PRIMARY),
            action(say('Previous mistake'), () => goToMistake(-1)),
            action(say('Next mistake'), () => goToMistake(1)), action(say('Summary'), showSummary))
    ];
}

/** @type {unknown[]} What the graph was last drawn from. */
let graphed = [];

function drawCourse() {
    const review = state.mode === 'study' && !editor.position && state.review;
    byId('course').hidden = !review;
    if (!review) return;
    if (graphed.length === 0) listenToGraph(byId('graph'), reviewView, goInReview);
    if (graphed[0] !== review || graphed[1] !== display.language)
        drawGraph(byId('graph'), reviewView);
    graphed = [review, display.language];
    placeCursor(byId('graph'), reviewView);
    update(byId('findings'), drawFindings(review));
}

/** @type {(label: string, choices: {move: Move, share?: number}[]) => HTMLElement} */
const drawChoices = (label, choices) => html(
    'div', {class: 'choices'}, faint(label),
    ...choices.map(
        ({move, share}) => button(
            {'data-move': move.usi}, () => makeMove(move.usi), ...moveWords(move, currentLook()),
            share === undefined ? '' : faint(` ${share}%`))));

/** @type {(label: string, tone: string, line: Line) => HTMLElement} */
const drawLiveLine = (label, tone, line) => drawLine(
    label, tone, line, {ply: state.ply, detour: null, notation: currentLook().notation}, goAlong);

/** @param {NonNullable<Study['mate']>} mate */
function drawMate({verdict, plies, shortest, moves}) {
    if (verdict === 'searching') return faint(say('Thinking…'));
    if (verdict === 'none') return html('p', {}, say('There is no mate by checks.'));
    if (verdict !== 'mate') return html('p', {}, say('Time ran out before all was known.'));
    const label = shortest ? say('Mate in {0}', plies) : say('Mate within {0}', plies);
    return drawLiveLine(label, 'missed mate', {score: '', rate: 0, percent: 0, moves});
}

function drawAdvice() {
    const {analysis, analysing, book, branches, mate} = state.study;
    const lines = (analysis?.lines ?? [])
                      .map(
                          (line, i) => drawLiveLine(
                              i ? webText('Line %s', i + 1) : webText('Best next'), 'best', line));
    const standing = analysis &&
        `${sideName(BLACK, state.line)} ${analysis.lines[0].percent}% · ${
                         webText('Depth %s', analysis.depth)}`;
    return [
        analysing && html('div', {id: 'lines'}, faint(standing ?? '…'), ...lines),
        mate && drawMate(mate),
        branches.length > 1 && drawChoices(say('Variations'), branches.map(move => ({move}))),
        book.length > 0 && drawChoices(say('Book'), book)
    ];
}

/** @param {NonNullable<Study['progress']>} progress */
const drawProgress = ({checking, done, total}) => html(
    'label', {class: 'row'}, faint(checking ? say('Checking the marks') : say('Reviewing')),
    html('progress', {value: done, max: total || 1}), faint(`${done}/${total}`));

function drawStudyDesk() {
    if (editor.position) return drawEditor(editor.position);
    const {analysing, progress, inVariation, gameNumber, hasMoreGames} = state.study;
    const turnTo = (/** @type {number} */ step) => () =>
        order(`turn-to ${state.study.gameNumber + step}`);
    const facts =
        present([state.line.finish && resultWords(state.line), factWords(state.line)]).join(' · ');
    return [
        row(action(say('Open'), askToOpen), action(say('Save'), askToSave),
            action(
                say('Engine'), () => order(`analyse ${state.study.analysing ? 'off' : 'on'}`),
                {'aria-pressed': `${analysing}`}),
            progress ? action(say('Stop'), () => order('stop-review')) :
                       action(say('Review'), startReview),
            action(say('Find a mate'), () => order('mate')), action(say('More'), showStudyMenu)),
        progress && drawProgress(progress), facts && faint(facts),
        (hasMoreGames || gameNumber > 1) &&
            row(faint(say('Game {0}', gameNumber)),
                gameNumber > 1 && action(say('Previous'), turnTo(-1)),
                hasMoreGames && action(say('Next'), turnTo(1))),
        ...isGuessing() ? [] : drawAdvice(),
        inVariation && retried === null &&
            row(action(say('Make this the main line'), () => order(`promote ${state.ply}`)),
                action(say('Delete from here'), askToPrune))
    ];
}

/** @returns {Arrow[]} */
function studyArrows() {
    const {analysis, mate} = state.study;
    if (isGuessing()) return [];
    if (mate?.moves[0]) return arrowFor(mate.moves[0], 'better');
    if (analysis)
        return analysis.lines.flatMap((line, i) => arrowFor(line.moves[0], i ? 'other' : 'best'));
    return reviewedPlies() >= state.ply ? arrowsOnView(reviewView) : [];
}

/** @type {Desk} */
const STUDY_DESK = {
    draw: drawStudyDesk,
    arrows: studyArrows,
    move: words => order(`follow ${state.ply} ${state.ply + 1} ${words}`)
};
