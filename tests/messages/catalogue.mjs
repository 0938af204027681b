// Holds the catalogue against the source. Nothing is run.
import assert from 'node:assert/strict';

import {runTests, source} from '../support/usi.mjs';

import {findMessages, findPageText, readCatalogue, runsOf} from './source.mjs';

const {marked, formats, pages} = findMessages(source);
const isForPage = entry => entry.path.endsWith('/page.c');
const catalogue = readCatalogue(source).filter(entry => !isForPage(entry));
const keys = new Set(catalogue.map(entry => entry.english));
const messages = new Set([...marked, ...formats].map(message => message.string));

const conversion = /%[-+#0]*(\*|\d*)(?:\.(\*|\d*))?((?:hh?|ll?|z|t|j)?[a-zA-Z%]|<PRI\w+>)/g;

// The types that a format reads. Widths may differ, unless they are arguments.
const argumentsOf =
    format => [...format.matchAll(conversion)]
                  .flatMap(([, ...parts]) => parts.filter(p => /[^\d%]/.test(p ?? '')))
                  .join(' ');

const flagsOf = text => [...new Set(text.match(/--[a-z][-a-z\d]*/g))].sort().join(' ');
const hasWords = format => /(^|[^-\w])[a-z]{2}/i.test(format.replace(conversion, ''));
const columnsOf = line => line.replace(/\\(.)/g, '$1').replace(/[^ -~]/g, '..').length;

function expectNone(list) {
    const lines = list.map(({path, string, english}) => `${path}: "${string ?? english}"`);
    assert.ok(lines.length === 0, lines.join('\n'));
}

await runTests({
    'the search finds each kind of message'() {
        for (const string
                 of ['Black', '%s: cannot open: %s', 'unknown flag \'%.*s\'',
                     'playing %s against %s'])
            assert.ok(messages.has(string), string);
        assert.ok(pages.some(page => page.path === 'src/main.c'));
        assert.ok(pages.some(page => page.string.includes('--engine-dir FOLDER')));
    },

    'every message has its Japanese'() {
        const needed = [...marked, ...formats.filter(format => hasWords(format.string))];
        expectNone(needed.filter(message => !keys.has(message.string)));
    },

    'every line of help has its Japanese, but for the examples'() {
        expectNone(pages.flatMap(({path, string}) => {
            let inExamples = false;
            return runsOf(string, catalogue).flatMap(({english, isTranslated}) => {
                inExamples =
                    /^Examples?\b/.test(english) || (inExamples && english.startsWith(' '));
                const isCommand = inExamples && english.startsWith(' ');
                return isTranslated || isCommand || english === '\\n' ? [] : [{path, english}];
            });
        }));
    },

    'every entry is in use, and stands once'() {
        const runs =
            new Set(pages.flatMap(page => runsOf(page.string, catalogue)).map(run => run.english));
        expectNone(catalogue.filter(({english}) => !messages.has(english) && !runs.has(english)));
        const seen = new Set();
        expectNone(catalogue.filter(({english}) => seen.has(english) || !seen.add(english)));
    },

    'a translation takes the same arguments'() {
        assert.equal(argumentsOf('%-*.*s %.0s %5.1f%% %zu %<PRId64>'), '* * s s f zu <PRId64>');
        expectNone(catalogue.filter(
            ({english, japanese}) =>
                messages.has(english) && argumentsOf(english) !== argumentsOf(japanese)));
    },

    'a translation names the same flags, and ends its line as the English does'() {
        expectNone(
            catalogue.filter(({english, japanese}) => flagsOf(english) !== flagsOf(japanese)));
        expectNone(catalogue.filter(
            ({english, japanese}) => english.endsWith('\\n') !== japanese.endsWith('\\n')));
    },

    'the page has all its text, and no more'() {
        const page = findPageText(source);
        const entries = readCatalogue(source).filter(isForPage);
        assert.ok(page.marked.includes('Flip') && page.marked.includes('Line %s'));
        assert.deepEqual(
            page.marked.filter(text => !entries.some(entry => entry.english === text)), []);
        expectNone(entries.filter(
            ({english}) =>
                !page.marked.includes(english) && !page.scripts.includes(`'${english}'`)));
        expectNone(entries.filter(
            ({english, japanese}) => argumentsOf(english) !== argumentsOf(japanese)));
    },

    'Japanese help is no wider than 90 columns'() {
        expectNone(catalogue.filter(
            ({english, japanese}) => !messages.has(english) &&
                japanese.split('\\n').some(line => columnsOf(line) > 90)));
    },
});
