// Prints the lines of play that tsshogi, the library of ShogiHome, finds in a KIF file. Each move
// of the main line has the score that a GUI would put on its graph.
import {readFileSync} from 'node:fs';
import {importKIF} from 'tsshogi';

const record = importKIF(readFileSync(process.argv[2], 'utf8'));
if (record instanceof Error) throw record;

function print(first, isMain) {
    const words = [];
    const branches = [];
    for (let node = first; node; node = node.next) {
        const score = [...node.comment.matchAll(/^\*解析 .+ 評価値 (-?\d+)/gm)].pop();
        if (node.move.usi) words.push(node.move.usi + (isMain ? `=${score?.[1]}` : ''));
        if (node.branch) branches.push(node.branch);
    }
    console.log(`${first.ply}: ${words.join(' ')}`);
    for (const branch of branches) print(branch, false);
}
print(record.first.next, true);
