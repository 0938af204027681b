// How this browser shows the board, and the words and small parts that all panels use.

const display = {
    language: navigator.language.startsWith('ja') ? 'ja' : 'en',
    theme: 'auto',
    pieces: 'kanji',
    notation: 'auto',
    dangers: 'off',
    sound: 'on',
    reviewTime: '300',
    ...JSON.parse(localStorage.getItem('display') ?? '{}')
};

const UPRIGHT = matchMedia('(max-aspect-ratio: 4/5)');
let isTurnedRound = sessionStorage.getItem('turned') === 'true';

/** A player's own side is the near one, unless they turn the board. @returns {Look} */
function currentLook() {
    const [black, white] = state.play.seats;
    const isWhite = state.mode === 'play' ?
        white.mine && !black.mine :
        state.mode === 'problems' && / w /.test(state.line.start);
    const usual = display.language === 'ja' ? 'japanese' : 'western';
    return {
        notation: display.notation === 'auto' ? usual : display.notation,
        kanji: display.pieces === 'kanji',
        flipped: isWhite !== isTurnedRound,
        wide: !UPRIGHT.matches
    };
}

/**
 * English words in the page's language, with each {0} or {1} replaced by that value.
 * @type {(english: string, ...values: (string|number)[]) => string}
 */
const say = (english, ...values) =>
    (webCatalogue.get(english) ?? english).replace(/\{(\d)\}/g, (_, i) => `${values[i]}`);

function applyDisplay() {
    webCatalogue.clear();
    if (display.language === 'ja')
        for (const [english, japanese] of Object.entries({...state.words, ...JAPANESE}))
            webCatalogue.set(english, japanese);
    document.documentElement.lang = display.language;
    document.documentElement.style.colorScheme = display.theme === 'auto' ? '' : display.theme;
}

/** @type {(name: string, value: string) => void} */
const chooseDisplay = (name, value) => {
    display[name] = value;
    localStorage.setItem('display', JSON.stringify(display));
    applyDisplay();
    draw();
};

/** @param {boolean} isTurned */
function turnBoard(isTurned) {
    sessionStorage.setItem('turned', `${isTurnedRound = isTurned}`);
    draw();
}

/** @type {(side: number, heading: Heading) => string} */
const sideName = (side, {handicap}) => say((handicap ? ['Shitate', 'Uwate'] : SIDE_NAMES)[side]);

/** @param {Heading} heading */
function resultWords(heading) {
    if (!heading.finish) return say('Unfinished');
    const {winner, ending} = heading.finish;
    const result = winner === undefined ? say('Drawn') : say('{0} wins', sideName(winner, heading));
    return ending ? say('{0} by {1}', result, say(ending)) : result;
}

/** @param {Heading} heading */
const factWords =
    ({handicap, event, date}) => [handicap && say('{0} handicap', say(handicap)), event, date]
                                     .filter(fact => fact)
                                     .join(' · ');

/**
 * A button with words.
 * @type {(words: string, run: () => unknown, attributes?: Attributes) => HTMLElement}
 */
const action = (words, run, attributes = {}) =>
    button({class: 'action', type: 'button', ...attributes}, run, words);

const PRIMARY = {
    class: 'action primary'
};

/** @typedef {Child|false|null|undefined} Optional */

/** @type {(children: Optional[]) => Child[]} */
const present = children => children.flatMap(child => child || []);

/** @type {(...children: Optional[]) => HTMLElement} */
const row = (...children) => html('div', {class: 'row'}, ...present(children));

/** @type {(path: string, label: string, run: () => unknown) => HTMLElement} */
const iconButton = (path, label, run) => button(
    {class: 'icon', title: label, 'aria-label': label}, run,
    svg('svg', {viewBox: '0 0 24 24'}, svg('path', {d: path})));

/**
 * Replaces only the children that differ, so that a button under a finger or the focus stays. Their
 * actions must therefore read the state when they run.
 * @type {(element: HTMLElement, wanted: Optional[]) => void}
 */
const update = (element, wanted) => {
    const hadFocus = element.contains(document.activeElement);
    const children = present(wanted);
    children.forEach((child, i) => {
        const old = element.childNodes[i];
        if (!old)
            element.append(child);
        else if (typeof child === 'string' || !old.isEqualNode(child))
            old.replaceWith(child);
    });
    while (element.childNodes[children.length]) element.lastChild?.remove();
    if (hadFocus && !element.contains(document.activeElement))
        element.querySelector('button')?.focus({preventScroll: true});
};

let toastTimer = 0;

/** An open dialog hides all else, so the words go into it. @param {string} words */
function toast(words) {
    const element = document.querySelector('dialog[open] .complaint') ?? byId('toast');
    element.textContent = words;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => byId('toast').textContent = '', 5000);
}

/** @type {AudioContext|undefined} */
let speaker;

// Opening the speaker takes long, so the move is drawn first.
function clack() {
    requestAnimationFrame(() => setTimeout(playClack, 1));
}

function playClack() {
    if (display.sound !== 'on' || !navigator.userActivation?.hasBeenActive) return;
    speaker ??= new AudioContext();
    const now = speaker.currentTime;
    const tone = new OscillatorNode(speaker, {type: 'triangle', frequency: 1100});
    const volume = new GainNode(speaker);
    volume.gain.setValueAtTime(0.4, now).exponentialRampToValueAtTime(0.001, now + 0.06);
    tone.connect(volume).connect(speaker.destination);
    tone.start();
    tone.stop(now + 0.06);
}
