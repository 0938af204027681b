// A server on loopback that a test works by hand. It prints "port N", "idle port N", and then
// "connected", "line TEXT" and "closed" as they happen. It obeys these commands:
//   say TEXT       sends the text, in which \n, \r and \xNN are bytes
//   trickle TEXT   the same, a byte at a time
//   close, reset   ends the connection, politely or not
import {once} from 'node:events';
import net from 'node:net';
import readline from 'node:readline';
import {setTimeout as sleep} from 'node:timers/promises';

const LOOPBACK = '127.0.0.1';

async function listen(onConnection) {
    const server = net.createServer({noDelay: true}, onConnection).listen(0, LOOPBACK);
    await once(server, 'listening');
    return server.address().port;
}

// The near end of a connection holds a port of our own on which nothing listens.
async function holdIdlePort() {
    const socket = net.connect({port: await listen(), host: LOOPBACK, localAddress: LOOPBACK});
    await once(socket, 'connect');
    return socket.localPort;
}

let client;
let vacancy;

// One client at a time, so that events come in a fixed order.
async function attend(socket) {
    const earlier = vacancy;
    vacancy = new Promise(resolve => socket.on('close', resolve)).then(() => console.log('closed'));
    socket.on('error', () => {});
    await earlier;
    client = socket;
    console.log('connected');
    readline.createInterface(socket)
        .on('line', line => console.log(`line ${line}`))
        .on('error', () => {});
}

const port = await listen(attend);
console.log(`port ${port}\nidle port ${await holdIdlePort()}`);

function bytesOf(text) {
    const named = {n: '\n', r: '\r'};
    const byteOf = (_, name, code) => named[name] ?? String.fromCharCode(parseInt(code, 16));
    return Buffer.from(text.replace(/\\(?:([nr])|x(..))/g, byteOf), 'latin1');
}

for await (const line of readline.createInterface(process.stdin)) {
    const [, command, text] = line.match(/^(\S+) ?(.*)$/);
    if (command === 'say') client.write(bytesOf(text));
    if (command === 'close') client.end();
    if (command === 'reset') client.resetAndDestroy();
    if (command !== 'trickle') continue;
    for (const byte of bytesOf(text)) {
        client.write(Buffer.of(byte));
        await sleep(1);
    }
}
process.exit();
