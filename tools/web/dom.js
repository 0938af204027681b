// Builds elements. Strings only ever become text nodes, so no name or comment can become markup.

/**
 * @typedef {Record<string, string|number>} Attributes
 * @typedef {Node|string} Child
 */

/** @type {Map<string, string>} The page's part of the catalogue; empty for English. */
const webCatalogue = new Map();

/**
 * The text in the page's language, with the value in place of "%s".
 * @type {(english: string, value?: string|number) => string}
 */
const webText = (english, value) =>
    (webCatalogue.get(english) ?? english).replace('%s', () => `${value}`);

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes))
        element.setAttribute(name, String(value));
    element.append(...children);
    return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => HTMLElement} */
const html = (tag, attributes, ...children) =>
    fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
const svg = (tag, attributes, ...children) =>
    fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {Child[]} children
 */
function button(attributes, action, ...children) {
    const element = html('button', attributes, ...children);
    element.addEventListener('click', action);
    return element;
}

/**
 * Marks one child as the current one, and scrolls the list to it, but never the page.
 * @param {HTMLElement} list
 * @param {number} index May be -1.
 */
function setCurrent(list, index) {
    list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const child = list.children[index];
    if (!(child instanceof HTMLElement)) return;
    child.setAttribute('aria-current', 'step');
    list.scrollLeft = child.offsetLeft - (list.clientWidth - child.offsetWidth) / 2;
    list.scrollTop = child.offsetTop - (list.clientHeight - child.offsetHeight) / 2;
}

/**
 * Replaces an element's children. If one of them had the focus, the current one gets it.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
function refill(element, children) {
    const hadFocus = element.contains(document.activeElement);
    element.replaceChildren(...children);
    const heir = element.querySelector('[aria-current]') ?? element.querySelector('button');
    if (hadFocus && heir instanceof HTMLElement) heir.focus({preventScroll: true});
}
