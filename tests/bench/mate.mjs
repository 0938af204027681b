// Times "go mate" on files of problems, beside another USI solver if one is given. For Linux.
// Each line of a file has a name, an SFEN and perhaps a length, between tabs. The referee replays
// every line. Times are CPU seconds; the limit is by the clock, so use an idle machine.
// Usage: node tests/bench/mate.mjs [--peer PATH] [--seconds 30] [--hash 2048] [--threads 1]
//            [--shortest] [--quiet] FILE...
import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {basename} from 'node:path';
import {parseArgs} from 'node:util';

import {replayMate} from '../mate/referee.mjs';
import {Engine, tokin} from '../support/usi.mjs';

const {values: flags, positionals: files} = parseArgs({
    allowPositionals: true,
    options: {
        peer: {type: 'string'},
        seconds: {type: 'string', default: '30'},
        hash: {type: 'string', default: '2048'},
        threads: {type: 'string', default: '1'},
        shortest: {type: 'boolean', default: false},
        quiet: {type: 'boolean', default: false},
    },
});

function readProblems(file) {
    const bytes = file.endsWith('.xz') ? execFileSync('xz', ['-dc', file], {maxBuffer: 1e9}) :
                                         readFileSync(file);
    return String(bytes).trim().split('\n').map(line => {
        const [name, sfen, claim] = line.split('\t');
        return {name, sfen, claim};
    });
}

// An engine is given the options that it declares. The last two are those of KomoringHeights.
async function launch(command) {
    const engine = new Engine(command);
    const options = {
        USI_Hash: flags.hash,
        Threads: flags.threads,
        MateShortest: flags.shortest,
        PostSearchLevel: flags.shortest ? 'MinLength' : 'None',
        RootIsAndNodeIfChecked: false,
    };
    const declared = (await engine.send('usi').until(/^usiok/)).map(line => line.split(' ')[2]);
    for (const [name, value] of Object.entries(options))
        if (declared.includes(name)) engine.send(`setoption name ${name} value ${value}`);
    await engine.send('isready').until(/^readyok/);
    return {name: basename(command), engine, results: []};
}

function cpuSeconds(engine) {
    const fields =
        readFileSync(`/proc/${engine.process.pid}/stat`, 'utf8').split(') ')[1].split(' ');
    return (Number(fields[11]) + Number(fields[12])) / 100;
}

async function solve({name, engine}, problem) {
    const before = cpuSeconds(engine);
    engine.lines.length = engine.taken = 0;
    engine.send(`position sfen ${problem.sfen}`, `go mate ${Math.round(1000 * flags.seconds)}`);
    // Waiting line by line keeps a long search within the driver's patience.
    let line = '';
    while (!line.startsWith('checkmate')) line = (await engine.until(/./)).at(-1);
    const seconds = cpuSeconds(engine) - before;
    const moves = line.trim().split(' ').slice(1);
    if (['nomate', 'timeout'].includes(moves[0])) return {answer: moves[0], seconds};
    try {
        replayMate(problem.sfen, moves);
    } catch (error) {
        console.error(`${name} on ${problem.name}: ${error.message}`);
        process.exitCode = 1;
        return {answer: 'false line', seconds};
    }
    return {answer: 'mate', plies: moves.length, seconds};
}

const total = results => results.reduce((sum, result) => sum + result.seconds, 0).toFixed(1);

function summarize({name, engine, results}, problems) {
    const namesOf = test =>
        problems.filter((problem, i) => test(results[i], problem)).map(each => each.name);
    const list = (what, names) => names.length > 0 &&
        console.log(
            `  ${what}: ${names.length}${names.length <= 20 ? ` (${names.join(' ')})` : ''}`);
    const solved = results.filter(result => result.answer === 'mate');
    const peak =
        readFileSync(`/proc/${engine.process.pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1];
    console.log(`${name}: ${solved.length} of ${results.length} solved in ${
        total(solved)} s, peak memory ${Math.round(peak / 1024)} MB`);
    for (const answer of ['nomate', 'timeout', 'false line'])
        list(answer, namesOf(result => result.answer === answer));
    list('longer than claimed', namesOf((result, problem) => result.plies > Number(problem.claim)));
    list(
        'shorter than claimed', namesOf((result, problem) => result.plies < Number(problem.claim)));
}

const problems = files.flatMap(readProblems);
const solvers = [await launch(tokin)];
if (flags.peer) solvers.push(await launch(flags.peer));
// They take turns, so that a change in the machine's speed falls on both.
for (const problem of problems) {
    for (const solver of solvers) solver.results.push(await solve(solver, problem));
    const cells =
        solvers.map(solver => solver.results.at(-1))
            .map(result => `${result.plies ?? result.answer}\t${result.seconds.toFixed(2)}`);
    if (!flags.quiet) console.log([problem.name, problem.claim, ...cells].join('\t'));
}
for (const solver of solvers) summarize(solver, problems);
if (flags.peer) {
    const byBoth = (_, i) => solvers.every(solver => solver.results[i].answer === 'mate');
    const totals =
        solvers.map(solver => `${solver.name} ${total(solver.results.filter(byBoth))} s`);
    console.log(`the ${problems.filter(byBoth).length} that both solved: ${totals.join(', ')}`);
}
for (const {engine} of solvers) await engine.send('quit').exit();
