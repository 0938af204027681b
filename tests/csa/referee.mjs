// Usage: node referee.mjs GAMES TOTAL_MS INCREMENT_MS MAX_MOVES
// A CSA server on loopback for two clients, with tsshogi as the judge of moves. It hangs up after
// each game. Prints its port, and then for each game "ID REASON WINNER MOVE...".
import assert from 'node:assert/strict';
import {on, once} from 'node:events';
import net from 'node:net';
import readline from 'node:readline';
import * as ts from 'tsshogi';

const [games, total, increment, maxMoves] = process.argv.slice(2).map(Number);
const server = net.createServer({noDelay: true}).listen(0, '127.0.0.1');
const arrivals = on(server, 'connection');
await once(server, 'listening');
console.log(server.address().port);

async function admit() {
    const [socket] = (await arrivals.next()).value;
    socket.on('error', () => {});
    const lines = readline.createInterface(socket).on('error', () => {})[Symbol.asyncIterator]();
    const hear = async () => (await lines.next()).value.trim() || hear();
    const say = (...said) => socket.write(said.join('\n') + '\n');
    const name = (await hear()).match(/^LOGIN (\S+) \S+$/)[1];
    say(`LOGIN:${name} OK`);
    return {name, socket, hear, say, clock: total};
}

function offer(id, players, player) {
    player.say(
        'BEGIN Game_Summary', 'Protocol_Version:1.2', 'Format:Shogi 1.0', 'Declaration:Jishogi 1.1',
        `Game_ID:${id}`, `Name+:${players[0].name}`, `Name-:${players[1].name}`,
        `Your_Turn:${player === players[0] ? '+' : '-'}`, 'To_Move:+', `Max_Moves:${maxMoves}`,
        'BEGIN Time', 'Time_Unit:1msec', `Total_Time:${total}`, `Increment:${increment}`,
        'END Time', 'BEGIN Position', 'PI', '+', 'END Position', 'END Game_Summary');
}

// Returns the reason, and the winner unless it is a draw.
async function judge(players, moves) {
    const record = new ts.Record();
    while (moves.length < maxMoves) {
        const [mover, other] = moves.length % 2 ? [players[1], players[0]] : players;
        const start = Date.now();
        const [action] = (await mover.hear()).split(',');
        const spent = Date.now() - start;
        mover.clock += increment - spent;
        if (mover.clock <= 0) return ['TIME_UP', other];
        for (const player of players) player.say(`${action},T${spent}`);
        if (action === '%TORYO') return ['RESIGN', other];
        if (action === '%KACHI') {
            const {position} = record;
            const rule = ts.JishogiDeclarationRule.GENERAL27;
            const judged = ts.judgeJishogiDeclaration(rule, position, position.color);
            return judged === ts.JishogiDeclarationResult.WIN ? ['JISHOGI', mover] :
                                                                ['ILLEGAL_MOVE', other];
        }
        const move = ts.parseCSAMove(record.position, action);
        if (move instanceof Error || !record.append(move)) return ['ILLEGAL_MOVE', other];
        moves.push(action);
        if (!record.repetition) continue;
        if (!record.perpetualCheck) return ['SENNICHITE'];
        return ['OUTE_SENNICHITE', players[record.perpetualCheck === ts.Color.BLACK ? 1 : 0]];
    }
    return ['MAX_MOVES'];
}

for (let number = 1; number <= games; number++) {
    const id = `game${number}`;
    const players = [await admit(), await admit()].sort((a, b) => a.name < b.name ? -1 : 1);
    if (number % 2 === 0) players.reverse();
    for (const player of players) offer(id, players, player);
    for (const player of players) assert.equal(await player.hear(), `AGREE ${id}`);
    for (const player of players) player.say(`START:${id}`);
    const moves = [];
    const [reason, winner] = await judge(players, moves);
    const drawn = reason === 'MAX_MOVES' ? '#CENSORED' : '#DRAW';
    for (const player of players) {
        player.say(`#${reason}`, !winner ? drawn : winner === player ? '#WIN' : '#LOSE');
        player.socket.end();
    }
    console.log(id, reason, winner?.name ?? 'nobody', ...moves);
}
server.close();
