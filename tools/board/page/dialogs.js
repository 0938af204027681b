// Questions and lists that lie over the page.

const dialog = /** @type {HTMLDialogElement} */ (byId('dialog'));

/** @type {(title: string, ...parts: Optional[]) => void} */
const openDialog = (title, ...parts) => {
    const close = iconButton('M6 6l12 12M18 6L6 18', say('Close'), () => dialog.close());
    dialog.replaceChildren(
        html('h3', {id: 'dialog-title'}, title), ...present(parts),
        html('p', {class: 'complaint', role: 'alert'}), close);
    if (!dialog.open) dialog.showModal();
};

/** A button that closes the dialog, unless its order is refused. @type {typeof action} */
const closing = (words, run, attributes) =>
    action(words, async () => await run() === false || dialog.close(), attributes);

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
const field = (label, control) => html('label', {class: 'field'}, html('span', {}, label), control);

/**
 * @type {(name: string, chosen: string, choices: string[][]) => HTMLElement} Each choice is a
 *     value and its words.
 */
const menu = (name, chosen, choices) => html(
    'select', {name},
    ...choices.map(
        ([value, words]) =>
            html('option', value === chosen ? {value, selected: ''} : {value}, words)));

/** @type {(name: string) => string} */
const answer = name =>
    /** @type {?HTMLInputElement} */ (dialog.querySelector(`[name="${name}"]`))?.value ?? '';

/** @param {boolean} fromHere */
async function startGame(fromHere) {
    const opponent = answer('opponent');
    const sides = ['black', 'white'];
    if (answer('side') === 'white' || (answer('side') === 'any' && Math.random() < 0.5))
        sides.reverse();
    const [mine, theirs] = sides;
    const isPerson = opponent === 'person' || opponent === 'guest';
    const terms = [
        `play ${
            isPerson                   ? 'both' :
                opponent === 'engines' ? 'none' :
                                         mine}`,
        ...['level', 'time', 'name', 'handicap'].map(name => `${name} ${answer(name)}`),
        opponent === 'guest' && `guest ${theirs}`,
        isPerson && answer('name') && `${mine} ${answer('name')}`,
        isPerson && answer('other') && `${theirs} ${answer('other')}`
    ];
    if (!await order(fromHere ? 'new here' : 'new', present(terms).join('\n'))) return;
    turnBoard(false);
    if (opponent === 'guest')
        showLinks();
    else
        dialog.close();
}

function askNewGame(fromHere = false) {
    const {settings, play: {suggestedLevel, seats}} = state;
    const levels = Array.from(
        {length: 21}, (_, level) => [`${level}`, present([
                                                     `${level}`, level === 0 && say('weakest'),
                                                     level === 20 && say('full strength'),
                                                     level === suggestedLevel && say('suggested')
                                                 ]).join(' · ')]);
    const kinds = seats.map(({kind}) => kind);
    const last = kinds.includes('guest') ?
        'guest' :
        {both: 'person', none: 'engines'}[settings.play] ?? 'engine';
    const opponents = [
        ['engine', say('The engine')], ['person', say('A person at this screen')],
        ['guest', say('A person at another screen')], ['engines', say('Engine against engine')]
    ];
    const times = [
        ['none', say('No clocks')], ['10m,30', say('10 minutes, 30 s byoyomi')],
        ['0,10', say('10 s a move')], ['5m+10', say('5 minutes, 10 s increment')],
        ['3m', say('3 minutes')]
    ];
    const level = field(say('Level'), menu('level', `${suggestedLevel ?? settings.level}`, levels));
    const other = field(say('Their name'), html('input', {name: 'other', maxlength: 40}));
    const handicap = field(
        say('Handicap'),
        menu('handicap', settings.handicap, state.handicaps.map(name => [name, say(name)])));
    const opponent = menu('opponent', last, opponents);
    const showFields = () => level.hidden =
        !(other.hidden = answer('opponent').startsWith('engine'));
    opponent.addEventListener('change', showFields);
    handicap.hidden = fromHere;
    openDialog(
        fromHere ? say('Play from here') : say('New game'), field(say('Opponent'), opponent), level,
        field(
            say('Your side'),
            menu(
                'side', settings.play,
                [
                    ['black', say('Black (shitate)')], ['white', say('White (uwate)')],
                    ['any', say('At random')]
                ])),
        handicap, field(say('Time'), html('input', {name: 'time', value: settings.time})),
        row(...times.map(
            ([value, words]) => action(
                words,
                () => {
                    /** @type {HTMLInputElement} */ (dialog.querySelector('[name="time"]')).value =
                        value;
                },
                {class: 'action small'}))),
        field(say('Your name'), html('input', {name: 'name', value: settings.name, maxlength: 40})),
        other, row(action(say('Start the game'), () => startGame(fromHere), PRIMARY)));
    showFields();
}

/** @type {(title: string, words: string, run: () => unknown) => void} */
const confirmFirst = (title, words, run) =>
    openDialog(title, row(closing(say('Cancel'), () => {}), closing(words, run, PRIMARY)));

const askToResign = () =>
    confirmFirst(say('Resign this game?'), say('Resign'), () => order('resign'));

const askToPrune = () => confirmFirst(
    say('Delete this move and all that follows it?'), say('Delete'),
    () => order(`prune ${state.ply}`));

/**
 * Browsers offer the clipboard only on loopback, so the text is there to be selected
 * too. @type {(label: string, text: string) => HTMLElement}
 */
const copyable = (label, text) => field(
    label,
    row(html('input', {readonly: '', value: text}),
        navigator.clipboard && action(say('Copy'), () => copy(text))));

/** @param {string} text */
const copy = text => navigator.clipboard.writeText(text).then(
    () => toast(say('Copied.')), () => toast(say('The browser refused.')));

function showLinks() {
    const {guest, watcher, shared} = state.links;
    openDialog(
        say('Two screens'), copyable(say('To play'), guest), copyable(say('To watch'), watcher),
        faint(say('The guest has a side in games against a person at another screen.')),
        faint(
            shared ? say('These links work on your network.') :
                     say('These links work only on this machine.')),
        !shared &&
            row(action(
                say('Share on my network'), async () => await order('share') && showLinks(),
                PRIMARY)));
}

/** @param {(files: File[]) => unknown} take */
function pickFiles(take) {
    const input = /** @type {HTMLInputElement} */ (html('input', {type: 'file', multiple: ''}));
    input.addEventListener('change', () => take(Array.from(input.files ?? [])));
    input.click();
}

/** @param {File[]} files */
const openRecord = async ([file]) => await order(`open ${file.name}`, file) && dialog.close();

const askToOpen = () => openDialog(
    say('Open'), html('textarea', {
        name: 'record',
        rows: 8,
        'aria-label': say('A record or a position'),
        placeholder: say('A record or a position')
    }),
    faint(say('You can also drop a file on the board, or paste there.')),
    row(closing(say('Open the text'), () => order('open text', answer('record')), PRIMARY),
        action(say('Choose a file'), () => pickFiles(openRecord))));

function askToSave() {
    const formats = 'kif kifu ki2 ki2u csa jkf psn txt usi sfen bod'.split(' ');
    const download = (/** @type {string} */ format) => html(
        'a', {class: 'action', href: `game.${format}`, download: `game.${format}`}, `.${format}`);
    openDialog(
        say('Save'), row(...formats.map(download)), copyable('SFEN', state.sfen),
        navigator.clipboard &&
            row(action(
                say('Copy the KIF'), async () => copy(await (await fetch('game.kifu')).text()))));
}

const showStudyMenu = () => openDialog(
    say('Study'),
    row(action(say('Play from here'), () => askNewGame(true)),
        closing(say('Solve this position'), () => order('problem-here')),
        closing(say('Set up a position'), () => edit(positionAt(state.ply))),
        closing(say('Start afresh'), () => order('open text', 'position startpos')),
        state.ply > 0 && action(say('Delete from here'), askToPrune)));

const askForProblem = () => openDialog(
    say('Go to'),
    field(
        say('Number'),
        html('input', {name: 'number', type: 'number', min: 1, max: state.practice.count})),
    row(closing(say('Open'), () => order(`problem ${answer('number')}`), PRIMARY)));

const showSummary = () => openDialog(
    say('Summary'), html('table', {}, ...drawFigures(reviewView.review)),
    html('div', {class: 'mistakes'}, ...drawMistakes(reviewView, ply => {
             dialog.close();
             goInReview(ply);
         })), faint(reviewView.review.method));

/** @type {(entry: Shelved, isGame: boolean) => HTMLElement} */
const drawShelved = (entry, isGame) => {
    const names = entry.names.map((name, side) => name || sideName(side, entry)).join(' – ');
    const saved = isGame ? '' : entry.file.replace(/^(....)(..)(..)(..)(..).*/, '$1/$2/$3 $4:$5');
    const facts = [saved || factWords(entry), say('{0} moves', entry.length), resultWords(entry)];
    return html(
        'li', {}, html('div', {}, html('b', {}, names), faint(present(facts).join(' · '))),
        isGame && !entry.finish ? closing(say('Continue'), () => order(`resume ${entry.number}`)) :
                                  '',
        closing(
            say('Study'), () => order(`${isGame ? 'open-game' : 'open-study'} ${entry.number}`)));
};

async function showLibrary(count = 30) {
    /** @type {Shelf} */
    const {games, studies, hasMore} = await (await fetch(`library/${count}`)).json();
    openDialog(
        say('Games'), games.length === 0 && faint(say('No games yet.')),
        html('ul', {}, ...games.map(game => drawShelved(game, true))),
        studies.length > 0 && html('h3', {}, say('Studies')),
        html('ul', {}, ...studies.map(study => drawShelved(study, false))),
        hasMore && row(action(say('More'), () => showLibrary(4 * count))));
}

function showDisplay() {
    const onOff = [['on', say('On')], ['off', say('Off')]];
    /** @type {(label: string, name: string, choices: string[][]) => HTMLElement} */
    const choice = (label, name, choices) => {
        const control = menu(name, display[name], choices);
        control.addEventListener('change', () => chooseDisplay(name, answer(name)));
        return field(label, control);
    };
    openDialog(
        say('Settings'),
        choice(say('Pieces'), 'pieces', [['kanji', say('Kanji')], ['letters', say('Letters')]]),
        choice(
            say('Notation'), 'notation',
            [['auto', say('Automatic')], ['japanese', '７六歩'], ['western', 'P-7f']]),
        choice(
            say('Theme'), 'theme',
            [['auto', say('Automatic')], ['light', say('Light')], ['dark', say('Dark')]]),
        choice(say('Pieces in danger'), 'dangers', onOff),
        faint(say('Red: attacked and loose. Amber: attacked but defended. Grey: loose.')),
        choice(say('Sound'), 'sound', onOff),
        state.visitor === 'owner' && choice(say('Review time a move'), 'reviewTime', [
            300, 1000, 5000
        ].map(time => [`${time}`, say('{0} s', time / 1000)])));
}
