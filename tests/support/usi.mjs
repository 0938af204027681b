// Drives a USI engine through pipes, and runs tests written in JavaScript.
import {spawn} from 'node:child_process';
import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {createInterface} from 'node:readline';
import {fileURLToPath} from 'node:url';

// The programs speak the locale's language.
process.env.LC_ALL = 'C.UTF-8';

export const source = process.env.TOKIN_SOURCE ?? fileURLToPath(new URL('../..', import.meta.url));
export const build = process.env.TOKIN_BUILD ?? join(source, 'build');
export const tokin = join(build, 'bin', 'tokin');

// Only a hang comes near this: no test depends on how fast the machine is.
const patience = 120000;
const running = new Set();

export class Engine {
    constructor(command = tokin, options = {}) {
        this.process = spawn(command, options.arguments ?? [], {cwd: options.folder});
        this.lines = [];
        this.taken = 0;
        this.errors = '';
        this.wake = () => {};
        running.add(this.process);
        this.process.stdin.on('error', () => {});
        this.process.stderr.on('data', text => this.errors += text);
        createInterface(this.process.stdout).on('line', line => {
            this.lines.push(line);
            this.wake();
        });
        this.process.on('close', (code, signal) => {
            running.delete(this.process);
            this.status = code ?? signal;
            this.wake();
        });
    }

    send(...lines) {
        this.process.stdin.write(lines.join('\n') + '\n');
        return this;
    }

    async waitFor(condition, what) {
        const deadline = Date.now() + patience;
        const timer = setTimeout(() => this.wake(), patience + 10);
        while (!condition() && this.status === undefined && Date.now() < deadline)
            await new Promise(resolve => this.wake = resolve);
        clearTimeout(timer);
        if (!condition())
            throw new Error(
                `no ${what} after:\n${this.lines.slice(-5).join('\n')}\n${this.errors}`);
    }

    // The lines not yet taken, up to the first that matches.
    async until(pattern) {
        const find = () => this.lines.findIndex((line, i) => i >= this.taken && pattern.test(line));
        await this.waitFor(() => find() >= 0, pattern);
        return this.lines.slice(this.taken, this.taken = find() + 1);
    }

    // Waits for the engine to exit by itself, and returns the lines not yet taken.
    async exit(expectedStatus = 0) {
        await this.waitFor(() => this.status !== undefined, 'exit');
        if (this.status !== expectedStatus)
            throw new Error(`exit status ${this.status}: ${this.errors}`);
        return this.lines.slice(this.taken);
    }

    endInput(text = '') {
        this.process.stdin.end(text);
        return this.exit();
    }
}

// The fields of an info line. The score is a string, such as "cp 12".
export function parseInfo(line) {
    const [head, pv] = line.split(' pv ');
    const number = name => Number(head.match(` ${name} (\\d+)`)?.[1]);
    const numbers = ['depth', 'multipv', 'nodes', 'nps', 'time'].map(name => [name, number(name)]);
    const score = head.match(/ score (\w+ -?\d+)/)?.[1];
    return {...Object.fromEntries(numbers), score, pv: pv?.split(' ') ?? []};
}

// Prints TAP. Each test is given an empty folder.
export async function runTests(tests) {
    const chosen = Object.entries(tests).filter(([name]) => name.includes(process.argv[2] ?? ''));
    for (const [index, [name, test]] of chosen.entries()) {
        const folder = mkdtempSync(join(tmpdir(), 'tokin-test-'));
        try {
            await test(folder);
            console.log(`ok ${index + 1} - ${name}`);
        } catch (error) {
            console.error(error);
            console.log(`not ok ${index + 1} - ${name}`);
            process.exitCode = 1;
        }
        running.forEach(child => child.kill('SIGKILL'));
        rmSync(folder, {recursive: true});
    }
    console.log(`1..${chosen.length}`);
}
