// The players' seats with their clocks, and the desk beside a game.

/**
 * What differs from mode to mode.
 * @typedef {{draw: () => Optional[], arrows: () => Arrow[], move: (words: string) =>
 * Promise<boolean>}} Desk
 */

/** @type {(move: Move|undefined, tone: string) => Arrow[]} */
const arrowFor = (move, tone) => move ? [{usi: move.usi, tone}] : [];

/** @param {number} side */
function playerName(side) {
    const seat = state.mode === 'play' ? state.play.seats[side] : null;
    const names = {engine: say('Engine'), guest: say('Guest'), owner: sideName(side, state.line)};
    return state.line.names[side] || seat?.name || names[seat?.kind ?? 'owner'];
}

/**
 * The program keeps the clocks. This only counts on from what it last said. @param {number} side
 */
function drawClock(side) {
    const {seats, turn, elapsed, running} = state.play;
    const {clock} = seats[side];
    if (!clock || state.mode !== 'play') return null;
    const spent = side === turn ? elapsed + (running ? performance.now() - stateTime : 0) : 0;
    const inByoyomi = spent >= clock.main && clock.byoyomi > 0;
    const seconds =
        Math.max(0, Math.ceil((clock.main - spent + (inByoyomi ? clock.byoyomi : 0)) / 1000));
    const isRunning = running && side === turn;
    const isLow = isRunning && seconds <= 10 && (inByoyomi || !clock.byoyomi);
    return html(
        'span', {class: `clock ${isRunning ? 'running' : ''} ${isLow ? 'low' : ''}`, role: 'timer'},
        `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, '0')}`,
        html(
            'small', {},
            inByoyomi         ? say('byoyomi') :
                clock.byoyomi ? say('then {0} s', clock.byoyomi / 1000) :
                                ''));
}

function drawSeats() {
    for (const side of [BLACK, WHITE]) {
        const [name, role] = [playerName(side), sideName(side, state.line)];
        const isAway = state.mode === 'play' && state.play.seats[side].kind === 'guest' &&
            !state.play.guestIsHere;
        const seat = byId(isNear(side, currentLook()) ? 'near-seat' : 'far-seat');
        update(seat, [
            html('b', {}, sideIcon(side), name),
            faint(
                isAway            ? say('not connected') :
                    name === role ? '' :
                                    role),
            drawClock(side)
        ]);
        seat.classList.toggle('to-move', state.sfen.split(' ')[1] === 'bw'[side]);
    }
}

function gameStatus() {
    const {seats, turn, paused, waiting} = state.play;
    if (state.line.finish) return resultWords(state.line);
    if (paused) return say('Paused');
    if (waiting && seats.some(({kind}) => kind === 'guest')) return say('Waiting for the guest');
    if (seats[turn].mine && !seats[1 - turn].mine) return say('Your move');
    return seats[turn].kind === 'engine' ? say('{0} is thinking', playerName(turn)) :
                                           say('{0} to move', sideName(turn, state.line));
}

/** The board keeps the way round that it has. */
async function studyThis() {
    const {flipped} = currentLook();
    const isOpen = await order('study');
    if (isOpen) turnBoard(flipped);
    return isOpen;
}

function drawAfterGame() {
    const level = state.play.suggestedLevel;
    const metLevel = state.play.seats.filter(({kind}) => kind === 'engine').length === 1;
    return [
        row(action(say('Review the game'), async () => await studyThis() && startReview(), PRIMARY),
            action(say('New game'), () => askNewGame()),
            action(say('Take back'), () => order('undo'))),
        metLevel && level !== undefined &&
            faint(say('Going by your results, play level {0} next.', level))
    ];
}

function drawDuringGame() {
    const {seats, turn, paused, mayDeclare, hint, hinting} = state.play;
    const isOwner = state.visitor === 'owner';
    const hasGuest = seats.some(({kind}) => kind === 'guest');
    return [
        row(mayDeclare && action(say('Declare'), () => order('declare'), PRIMARY),
            isOwner && paused && action(say('Continue'), () => order('pause off'), PRIMARY),
            isOwner &&
                action(say('New game'), () => askNewGame(), state.ply || paused ? {} : PRIMARY),
            isOwner && hasGuest && action(say('Invite'), showLinks),
            isOwner && action(say('Take back'), () => order('undo')),
            isOwner &&
                (seats[turn].kind === 'engine' ? action(say('Move now'), () => order('hurry')) :
                                                 action(say('Hint'), () => order('hint'))),
            isOwner && !paused && action(say('Pause'), () => order('pause on')),
            seats.some(({mine}) => mine) && action(say('Resign'), askToResign)),
        hinting && faint(say('Thinking…')),
        hint && html('p', {}, say('Hint'), ' ', ...moveWords(hint, currentLook()))
    ];
}

/** @type {Desk} */
const PLAY_DESK = {
    draw: () =>
        [html('h3', {id: 'status'}, gameStatus()),
         factWords(state.line) && faint(factWords(state.line)),
         ...!state.line.finish         ? drawDuringGame() :
             state.visitor === 'owner' ? drawAfterGame() :
                                         [],
         shownPly() !== state.ply && row(action(say('Back to the game'), () => goTo(Infinity))),
         state.visitor === 'owner' &&
             row(action(say('Study this game'), studyThis), action(say('Save'), askToSave),
                 action(say('Share'), showLinks))],
    arrows: () => arrowFor(state.play.hint, 'better'),
    move: words => order(`move ${state.ply} ${words}`)
};
