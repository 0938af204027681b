// Finds the messages in the C source, and the entries of the catalogue. Strings are given as they
// are written, escapes and all, with <PRId64> and its kin for the macros of inttypes.h.
import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';

const tokenPattern = /\/\/.*|\/\*[^]*?\*\/|'(?:\\.|[^'\\])+'|"(?:\\.|[^"\\])*"|\w+|[^\s\\]/g;
const macroPattern = /^#define (\w+) ((?:.*\\\n)*.*)/gm;

// What these say is protocol, or is for programmers.
const alwaysEnglish =
    /^(src\/(usi|api|messages\/ja)|tools\/train\/mate)\/|^tools\/xboard\/(?!main)/;

const tokensOf = text => (text.match(tokenPattern) ?? []).filter(token => !/^\/[/*]/.test(token));

function sourceFiles(root, folder) {
    return readdirSync(join(root, folder), {withFileTypes: true}).flatMap(entry => {
        const path = `${folder}/${entry.name}`;
        if (entry.isDirectory()) return sourceFiles(root, path);
        return /\.[ch]$/.test(path) ? [{path, text: readFileSync(join(root, path), 'utf8')}] : [];
    });
}

const macrosOf = text => [...text.matchAll(macroPattern)].map(([, name, body]) => [name, body]);

// The text of a literal, or of a macro that stands for literals alone.
function stringOf(token, macros) {
    if (token.startsWith('"')) return token.slice(1, -1);
    if (/^PRI[a-zX]\d+$/.test(token)) return `<${token}>`;
    const parts = tokensOf(macros.get(token) ?? '').map(part => stringOf(part, macros));
    return parts.length > 0 && !parts.includes(undefined) ? parts.join('') : undefined;
}

// The tokens, with each run of strings as one {string}.
function joinStrings(text, macros) {
    const tokens = [];
    for (const token of tokensOf(text)) {
        const string = stringOf(token, macros);
        if (string === undefined)
            tokens.push(token);
        else if (tokens.at(-1)?.string === undefined)
            tokens.push({string});
        else
            tokens.at(-1).string += string;
    }
    return tokens;
}

// The strings in argument `wanted`, from 1, of the brackets that open at `at`. Either arm of a
// conditional counts, but not what is passed on to another function.
function argumentStrings(tokens, at, wanted) {
    const strings = [];
    for (let depth = 0, argument = 1; at < tokens.length; at++) {
        const token = tokens[at];
        depth += ['(', '{'].includes(token) - [')', '}'].includes(token);
        if (depth === 0) break;
        argument += depth === 1 && token === ',';
        if (depth === 1 && argument === wanted && token.string !== undefined)
            strings.push(token.string);
    }
    return strings;
}

// Each MESSAGE_LIKE function, with the place of its format.
function translatorsOf(text) {
    const declared = text.matchAll(/(\w+)\([^()]*\.\.\.\)\s+MESSAGE_LIKE\((\d)/g);
    const defined = text.matchAll(/^MESSAGE_LIKE\((\d).*\nstatic [^(]*?(\w+)\(/gm);
    return [
        ...[...declared].map(([, name, place]) => [name, Number(place)]),
        ...[...defined].map(([, place, name]) => [name, Number(place)]),
    ];
}

// Returns lists of {path, string}. `marked` went through tr or its kin, `formats` through a
// MESSAGE_LIKE function, and `pages` are the programs' help.
export function findMessages(root) {
    const files = ['src', 'tools'].flatMap(folder => sourceFiles(root, folder));
    const headers = files.filter(file => file.path.endsWith('.h')).map(file => file.text).join('');
    const [sharedMacros, sharedTranslators] = [macrosOf(headers), translatorsOf(headers)];
    const markers = new Map([['tr', 1], ['TR_LATER', 1], ['tr_if', 2]]);
    const found = {marked: [], formats: [], pages: []};
    for (const {path, text} of files.filter(file => !alwaysEnglish.test(file.path))) {
        const tokens = joinStrings(text, new Map([...sharedMacros, ...macrosOf(text)]));
        const translators =
            new Map([['FAIL', 2], ['FAIL_AT', 2], ...sharedTranslators, ...translatorsOf(text)]);
        const add = (list, strings) => list.push(...strings.map(string => ({path, string})));
        tokens.forEach((token, at) => {
            if (tokens[at + 1] === '(' && markers.has(token))
                add(found.marked, argumentStrings(tokens, at + 1, markers.get(token)));
            else if (tokens[at + 1] === '(' && translators.has(token))
                add(found.formats, argumentStrings(tokens, at + 1, translators.get(token)));
            else if (token === 'Program' && tokens[at + 2] === '=')
                add(found.pages, argumentStrings(tokens, at + 3, 2));
            else if (token === 'help' && tokens[at + 1] === '[' && tokens[at + 4].string)
                add(found.pages, [tokens[at + 4].string]);
        });
    }
    return found;
}

// Returns a list of {path, english, japanese}.
export function readCatalogue(root) {
    return sourceFiles(root, 'src/messages/ja').flatMap(({path, text}) => {
        const tokens = joinStrings(text, new Map());
        return tokens.flatMap(
            (token, at) => token === '{' && tokens[at + 1].string !== undefined ?
                [{path, english: tokens[at + 1].string, japanese: tokens[at + 3].string}] :
                []);
    });
}

// The page of tokin-analyze. `marked` is the text of its HTML and the arguments of webText, and
// `scripts` their whole source, in which tables hold further keys.
export function findPageText(root) {
    const read = path => readFileSync(join(root, 'tools', path), 'utf8');
    const shared = readdirSync(join(root, 'tools/web')).filter(name => name.endsWith('.js'));
    const scripts = ['analyze/page.js', ...shared.map(name => `web/${name}`)].map(read).join('');
    const body = read('analyze/page.html')
                     .match(/<header>[^]*<\/footer>/)[0]
                     .replace(/<kbd>.*?<\/kbd>/g, '<br>');
    const marked = [
        ...scripts.matchAll(/webText\(\s*'([^']+)'/g),
        ...body.matchAll(/(?:title|aria-label)="([^"]+)"/g), ...body.matchAll(/>([^<]*\w[^<]*)</g)
    ];
    return {marked: marked.map(([, text]) => text.trim()), scripts};
}

// Splits a page as language_append_page does, into {english, isTranslated}.
export function runsOf(page, catalogue) {
    const keys = catalogue.map(entry => entry.english)
                     .filter(key => key.endsWith('\\n') && page.includes(key))
                     .sort((a, b) => b.length - a.length);
    const runs = [];
    for (let rest = page; rest; rest = rest.slice(runs.at(-1).english.length)) {
        const key = keys.find(each => rest.startsWith(each));
        runs.push({english: key ?? rest.match(/^(\\[^n]|[^\\])*(\\n)?/)[0], isTranslated: !!key});
    }
    return runs;
}
