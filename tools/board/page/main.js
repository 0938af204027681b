// Draws the page from the state, and listens to the keys, the clipboard and dropped files.

const notes = /** @type {HTMLTextAreaElement} */ (byId('notes'));
const typed = /** @type {HTMLInputElement} */ (byId('typed'));

const currentDesk = () =>
    ({play: PLAY_DESK, study: STUDY_DESK, problems: PRACTICE_DESK})[state.mode];

function drawHeader() {
    const modes = [['play', say('Play')], ['study', say('Study')], ['problems', say('Mates')]];
    const tabs = modes.map(
        ([mode, words]) =>
            button({'aria-current': `${mode === state.mode}`}, () => order(`mode ${mode}`), words));
    update(
        byId('tabs'),
        state.visitor === 'owner' ?
            [...tabs, button({}, () => showLibrary(), say('Games'))] :
            [faint(state.visitor === 'guest' ? say('Guest') : say('Watching'))]);
    const [language, name] = display.language === 'ja' ? ['en', 'EN'] : ['ja', '日本語'];
    update(byId('tools'), [
        button({lang: language}, () => chooseDisplay('language', language), name),
        iconButton('M4 7h16M4 12h16M4 17h16M9 5v4M15 10v4M8 15v4', say('Settings'), showDisplay)
    ]);
}

function drawFields() {
    const labels = {
        notes: say('Comment'),
        typed: say('Type a move'),
        places: say('The board'),
        graph: say('Win rate, move by move')
    };
    for (const [id, words] of Object.entries(labels)) byId(id).setAttribute('aria-label', words);
    [notes.placeholder, typed.placeholder] = [labels.notes, labels.typed];
    notes.hidden = state.mode !== 'study' || editor.position !== null;
    typed.hidden = state.visitor === 'watcher';
    if (!notes.hidden &&
        !(document.activeElement === notes && notes.dataset.ply === `${state.ply}`)) {
        notes.value = state.study.comment;
        notes.dataset.ply = `${state.ply}`;
    }
}

/** For screen readers: the last move, a check, and how things stand. */
function speak() {
    const isCheck = isSettled() && Object.values(state.dangers).includes('check');
    const words =
        present([
            state.line.moves[shownPly() - 1]?.[currentLook().notation], isCheck && say('check'),
            document.querySelector('#status, #verdict')?.textContent
        ]).join(', ');
    if (byId('spoken').textContent !== words) byId('spoken').textContent = words;
}

function draw() {
    if (!state.line) return;
    drawHeader();
    drawSeats();
    drawStage();
    update(byId('steps'), drawSteps());
    update(byId('desk'), currentDesk().draw());
    drawCourse();
    drawFields();
    drawScoresheet();
    speak();
}

/** @param {State} old */
function noticeChange(old) {
    if (!old.line) applyDisplay();
    const isNewScene = state.mode !== old.mode || state.line.start !== old.line.start;
    const hasMoved = isNewScene || state.sfen !== old.sfen;
    if (hasMoved && !isNewScene && state.ply > old.ply && !stage.sent && state.mode !== 'study')
        clack();
    if (hasMoved) Object.assign(stage, {sent: null, picked: null, undecided: null});
    if (isNewScene || (hasMoved && state.mode !== 'study') || shownPly() > state.line.moves.length)
        stage.browsed = null;
    if (isNewScene) editor.position = null;
    if (isNewScene || !state.review) retried = null;
    if (state.notice?.text && state.notice.version > old.version) toast(say(state.notice.text));
    draw();
}

/** @type {(event: Event) => boolean} */
const isForBoard = ({target}) =>
    !dialog.open && target !== notes && target !== typed && !!state.line;

/** @type {Record<string, () => void>} */
const KEYS = {
    'ArrowLeft': () => goTo(shownPly() - 1),
    'ArrowRight': () => goTo(shownPly() + 1),
    'Home': () => goTo(0),
    'End': () => goTo(Infinity),
    'Escape': putDown,
    'f': () => turnBoard(!isTurnedRound),
    'm': () => typed.focus(),
    'n': () => state.mode === 'study' && goToMistake(1),
    'p': () => state.mode === 'study' && goToMistake(-1),
};

addEventListener('keydown', event => {
    if (!KEYS[event.key] || !isForBoard(event) || event.ctrlKey || event.metaKey || event.altKey)
        return;
    event.preventDefault();
    KEYS[event.key]();
});
addEventListener('paste', event => {
    const text = event.clipboardData?.getData('text');
    if (text && isForBoard(event) && state.visitor === 'owner')
        order(state.mode === 'problems' ? 'problems first text' : 'open text', text);
});
addEventListener('dragover', event => event.preventDefault());
addEventListener('drop', event => {
    const files = Array.from(event.dataTransfer?.files ?? []);
    if (files.length === 0) return;
    event.preventDefault();
    (state.mode === 'problems' ? openProblems : openRecord)(files);
});
// The clock of a game against the engine stops with the page.
addEventListener(
    'pagehide',
    () => fetch(`order/${state.version}`, {method: 'POST', body: 'leave', keepalive: true}));
addEventListener('resize', draw);
typed.addEventListener('keydown', async ({key, isComposing}) => {
    if (key === 'Escape') typed.blur();
    if (key === 'Enter' && !isComposing && isSettled() && await sendMove(typed.value))
        typed.value = '';
});
notes.addEventListener('input', () => order(`comment ${notes.dataset.ply}`, notes.value));
byId('scoresheet').addEventListener('scroll', drawRows);
setInterval(() => state.play?.running && drawSeats(), 100);
listenToBoard();
applyDisplay();
keepListening();
