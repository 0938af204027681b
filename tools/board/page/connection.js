// What the program says there is to show, and the orders that go back to it.

/**
 * @typedef {{names: (?string)[], date: ?string, event: ?string, handicap: ?string,
 *            finish?: {ending?: string, winner?: number}}} Heading
 * @typedef {Heading & {start: string, movesBefore: number, moves: Move[],
 *                      signposts?: Record<number, string>}} GameLine
 * @typedef {Heading & {number: number, file: string, length: number}} Shelved
 * @typedef {{games: Shelved[], studies: Shelved[], hasMore: boolean}} Shelf
 * @typedef {{kind: 'owner'|'guest'|'engine', name: string, mine: boolean,
 *            clock?: {main: number, byoyomi: number}}} Seat
 * @typedef {{seats: Seat[], turn: number, elapsed: number, running: boolean, paused: boolean,
 *            waiting: boolean, guestIsHere: boolean, mayDeclare: boolean, hinting?: boolean,
 *            hint?: Move, suggestedLevel?: number}} Play
 * @typedef {{comment: string, inVariation: boolean, branches: Move[], gameNumber: number,
 *            hasMoreGames: boolean, analysing: boolean, analysis?: {depth: number, lines: Line[]},
 *            book: {move: Move, share?: number}[],
 *            mate?: {verdict: string, plies: number, shortest: boolean, moves: Move[]},
 *            progress?: {checking: boolean, done: number, total: number}}} Study
 * @typedef {{harvesting: boolean, count: number, solved: number, number: number, status: string,
 *            plies: number, title?: string, missed?: boolean, hint?: Move}} Practice
 */

/**
 * Only the owner is sent the members from `study` on. `line`, `words`, `handicaps` and `review`
 * come only when they are new.
 * @typedef {{version: number, visitor: 'owner'|'guest'|'watcher', mode: 'play'|'study'|'problems',
 *            line: GameLine, ply: number, sfen: string, legal: string[],
 *            dangers: Record<string, string>, words: Record<string, string>,
 *            play: Play, study: Study, practice: Practice,
 *            links: {guest: string, watcher: string, shared: boolean}, handicaps: string[],
 *            settings: Record<string, string>, notice?: {version: number, text: string},
 *            review?: ?Review}} State
 */

const MAX_UPLOAD = (16 << 20) - 1024;

let state = /** @type {State} */ ({version: 0});
let stateTime = 0;
let ordersUnderWay = 0;
let lastOrder = Promise.resolve(true);

/** @param {State} news */
function takeState(news) {
    if (news.version < state.version) return;
    const old = state;
    state = {...old, ...news};
    stateTime = performance.now();
    if (news.version > old.version) noticeChange(old);
}

/** The program answers when something has changed. A lost connection is simply tried again. */
async function keepListening() {
    for (;;) {
        const response = await fetch(`state/${state.version}`).catch(() => null);
        const news = response?.ok ? await response.json().catch(() => null) : null;
        document.body.classList.toggle('offline', !news);
        if (news) {
            takeState(news);
            continue;
        }
        toast(
            response?.status === 403 ? say('This link has expired. Use the new one.') :
                                       say('No connection. Trying again…'));
        await new Promise(wake => setTimeout(wake, 1000));
    }
}

/**
 * Orders go one at a time, so that they arrive in turn. The result is whether it was obeyed.
 * @param {string} words
 * @param {string|Blob} [payload]
 */
function order(words, payload = '') {
    const send = async () => {
        const body = new Blob([words, '\n', payload]);
        if (body.size > MAX_UPLOAD) throw new Error('A file may have up to 16 MB.');
        const response = await fetch(`order/${state.version}`, {method: 'POST', body});
        if (!response.ok) throw new Error(await response.text());
        takeState(await response.json());
        return true;
    };
    const complain = (/** @type {Error} */ error) => {
        toast(say(error instanceof TypeError ? 'No connection. Trying again…' : error.message));
        return false;
    };
    ordersUnderWay++;
    return lastOrder = lastOrder.then(send).catch(complain).finally(() => ordersUnderWay--);
}
