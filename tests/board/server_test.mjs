#!/usr/bin/env node
// What the program does for each link, without a browser.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import {cpSync, existsSync, readdirSync, readFileSync, writeFileSync} from 'node:fs';
import {connect} from 'node:net';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';

import {MATE_IN_3, root, runTests, scratch, startBoard} from './board.mjs';
import {Client} from './client.mjs';

const movesOf = ({line}) => line.moves.map(({usi}) => usi).join(' ');

async function dial({link}) {
    const socket = connect(new URL(link).port, '127.0.0.1').on('error', () => {});
    await once(socket, 'connect');
    return socket;
}

async function statusOf(board, head) {
    const socket = await dial(board);
    socket.write(head.replaceAll('\n', '\r\n') + '\r\n\r\n');
    const [bytes] = await once(socket, 'data');
    socket.destroy();
    return Number(`${bytes}`.split(' ')[1]);
}

await runTests({
    async requests_need_the_secret_our_host_and_our_origin() {
        const board = await startBoard();
        const {host, port, pathname: path, origin} = new URL(board.link);
        const post = `POST ${path}order/0 HTTP/1.1\nHost: ${host}`;
        for (const [status, head] of [
                 [200, `GET ${path} HTTP/1.1\nHost: ${host}`],
                 [200, `GET ${path} HTTP/1.1\nhost: localhost:${port}`],
                 [403, `GET / HTTP/1.1\nHost: ${host}`],
                 [403, `GET ${path.slice(0, -2)}0/ HTTP/1.1\nHost: ${host}`],
                 [403, `GET ${path} HTTP/1.1\nHost: other.example:${port}`],
                 [403, post],
                 [403, `${post}\nOrigin: http://other.example`],
                 [400, `GET ${path} HTTP/1.1\nHost: ${host}\nHost: ${host}`],
                 [404, `GET ${path}../play.conf HTTP/1.1\nHost: ${host}`],
                 [413, `${post}\nOrigin: ${origin}\nContent-Length: 16777217`],
                 [431, `${post}\nCookie: ${'x'.repeat(17000)}`],
                 [501, `${post}\nOrigin: ${origin}\nTransfer-Encoding: chunked`],
        ])
            assert.equal(await statusOf(board, head), status, head.slice(0, 200));
    },

    async the_browser_gets_a_ticket_that_works_once() {
        const [opener, opened] = [join(scratch, 'opener'), join(scratch, 'opened')];
        writeFileSync(
            opener, `#!/bin/sh\necho "$1" >'${opened}.new' && mv '${opened}.new' '${opened}'\n`,
            {mode: 0o755});
        const board = await startBoard({flags: [], env: {BROWSER: opener}});
        while (!existsSync(opened)) await sleep(10);
        const ticket = readFileSync(opened, 'utf8').trim();
        assert.equal((await fetch(ticket)).url, board.link);
        assert.equal((await fetch(ticket)).status, 403);
    },

    async stalled_clients_hold_nobody_up() {
        const board = await startBoard();
        const stalled = [];
        for (let i = 0; i < 140; i++) stalled.push((await dial(board)).resume());
        assert.equal((await board.order('move 0 7g7f')).ply, 1);
        assert.ok(!stalled[139].destroyed);
        stalled.forEach(socket => socket.destroy());
    },

    async a_guest_moves_one_side_and_nothing_else() {
        const board = await startBoard();
        const {links, play} = await board.order('new\nplay both\nguest white\ntime 10m 0,0.2');
        assert.ok(play.waiting && !links.shared);
        const [guest, watcher] = [new Client(links.guest), new Client(links.watcher)];
        const seen = await guest.until();
        assert.ok(!seen.links && !seen.study && !JSON.stringify(seen).includes(board.link));
        for (const order of ['new', 'undo', 'hint', 'pause on', 'share', 'mode study', 'harvest'])
            assert.equal((await guest.post(order)).status, 403, order);
        for (const route of ['library/9', 'game.kif'])
            assert.equal(await guest.get(route), 'Not Found');
        assert.equal((await guest.post('move 0 7g7f')).status, 409);
        assert.equal((await watcher.post('move 0 7g7f')).status, 403);
        assert.deepEqual((await board.order('move 0 7g7f')).legal, []);
        const {line} = await watcher.until(({line}) => line.finish);
        assert.deepEqual(line.finish, {ending: 'time forfeit', winner: 0});
    },

    async sharing_opens_a_second_address() {
        if (process.platform !== 'linux') return console.log('# needs 127.0.0.2');
        const board = await startBoard({flags: ['--no-browser', '--address', '127.0.0.2']});
        await assert.rejects(fetch(board.link.replace('127.0.0.1', '127.0.0.2')));
        const {links} = await board.order('share');
        assert.match(links.watcher, /^http:\/\/127\.0\.0\.2:/);
        assert.equal((await new Client(links.watcher).until()).visitor, 'watcher');
    },

    async a_killed_program_loses_neither_game_nor_study() {
        const first = await startBoard();
        await first.order('new\nlevel 1\nthink 0.02\ntime 10m');
        await first.order('move 0 ７六歩');
        const game = await first.until(({ply}) => ply === 2);
        await first.order('hint');
        assert.ok(game.legal.includes((await first.until(({play}) => play.hint)).play.hint.usi));
        await first.order('mode study');
        await first.order('follow 0 1 2g2f');
        await first.order('comment 1\n居飛車');
        await first.until();
        await first.stop('SIGKILL');
        const second = await startBoard({home: first.home});
        const resumed = await second.until();
        assert.deepEqual([movesOf(resumed), resumed.play.paused], [movesOf(game), true]);
        assert.equal((await second.order('undo')).ply, 0);
        await second.order('open-study 1');
        assert.equal((await second.order('show 1')).study.comment, '居飛車');
    },

    async a_closed_page_stops_the_clock() {
        const board = await startBoard();
        await board.order('new\ntime 10m');
        await board.until(({play}) => play.running);
        assert.equal((await board.order('leave')).play.running, false);
        assert.equal((await board.until(({play}) => play.running)).play.paused, false);
    },

    async variations_are_added_promoted_and_deleted() {
        const board = await startBoard();
        await board.order('open text\nposition startpos moves 7g7f 3c3d 2g2f');
        assert.equal(movesOf(await board.order('follow 1 2 8c8d 6g6f')), '7g7f 8c8d 6g6f');
        assert.equal((await board.post('follow 0 1 2g2f 2f2a')).status, 409);
        await board.order('promote 2');
        assert.match(await board.get('game.csa'), /-8384FU/);
        assert.match(await board.get('game.kifu'), /変化：2手\n.*３四歩/);
        const pruned = await board.order('prune 2');
        assert.equal(movesOf(pruned), '7g7f 3c3d 2g2f');
        assert.doesNotMatch(await board.get('game.kifu'), /変化/);
        assert.ok(pruned.study.book.length > 0);
        assert.match(
            await (await board.post('set-up 4k4/9/9/9/9/4P4/4P4/9/9 b -')).text(), /pawns/);
    },

    async every_sample_opens() {
        const board = await startBoard();
        const folder = join(root, 'tests/record/samples');
        for (const name of readdirSync(folder)) {
            const {mode} =
                await board.order(new Blob([`open ${name}\n`, readFileSync(join(folder, name))]));
            assert.equal(mode, 'study');
        }
        assert.match(
            await (await board.post('open bad.usi\nposition startpos moves 7g7e')).text(),
            /^bad.usi:1/);
    },

    async a_problem_is_solved_against_the_best_defence() {
        const board = await startBoard();
        const judged = () => board.until(({practice}) => practice.status !== 'judging');
        await board.order('open text\n' + MATE_IN_3);
        await board.order('mate');
        assert.equal(
            (await board.until(({study}) => study.mate.verdict === 'mate')).study.mate.plies, 3);
        await board.order('problem-here');
        assert.equal((await judged()).practice.plies, 3);
        assert.equal(await (await board.post('try 0 S*9i')).text(), 'Every move must give check.');
        await board.order('try 0 1f5b+');
        assert.equal((await judged()).ply, 2);
        await board.order(`try 2 ${(await board.order('clue')).practice.hint.usi}`);
        assert.equal((await judged()).practice.status, 'solved');
    },

    async files_of_several_records_open_from_the_command_line() {
        const path = join(scratch, 'two.sfen');
        writeFileSync(path, `${MATE_IN_3}\nsfen 4k4/9/4G4/9/9/9/9/9/9 b G 1\n`);
        const board = await startBoard({flags: ['--no-browser', '--problems', path, path]});
        const {mode, study, practice} = await board.until();
        assert.deepEqual([mode, study.hasMoreGames, practice.count], ['study', true, 2]);
        assert.match((await board.order('turn-to 2')).sfen, /^4k4/);
        await board.order('problem 2');
        await board.until(({practice}) => practice.plies === 1);
    },

    async only_a_sound_declaration_is_taken() {
        const board = await startBoard();
        assert.equal((await board.post('declare')).status, 409);
        await board.order('set-up RRBBK4/GGGGSSSS1/9/9/9/9/9/9/4k4 b -');
        assert.ok((await board.order('new here')).play.mayDeclare);
        assert.deepEqual(
            (await board.order('declare')).line.finish, {ending: 'declaration', winner: 0});
    },

    async a_missed_mate_becomes_a_problem() {
        const board = await startBoard();
        await board.order('set-up 4k4/9/4G4/9/9/9/9/9/4K4 b G');
        await board.order('new here\nplay both');
        await board.order('move 0 5i5h');
        await board.order('harvest');
        const {practice} = await board.until(({practice}) => practice.plies);
        assert.deepEqual([practice.count, practice.missed, practice.plies], [1, true, 1]);
    },

    async losses_lower_the_suggested_level() {
        const board = await startBoard();
        await board.order('new\nlevel 5');
        await board.order('move 0 7g7f');
        await board.until(({ply}) => ply === 2);
        assert.equal((await board.order('resign')).play.suggestedLevel, 2);
    },

    async the_kept_home_opens() {
        const home = join(scratch, 'kept');
        cpSync(join(root, 'tests/board/samples'), home, {recursive: true});
        const board = await startBoard({home});
        const {play, ply} = await board.until();
        assert.deepEqual([play.seats[1].kind, ply, play.suggestedLevel], ['guest', 1, 2]);
        assert.equal(JSON.parse(await board.get('library/9')).games.length, 2);
    },

    all_words_have_their_japanese() {
        const source = name => readFileSync(join(root, 'tools', name), 'utf8');
        const japanese = new Function(source('board/page/japanese.js') + 'return JAPANESE')();
        const all = ['web', 'board', 'board/page']
                        .flatMap(
                            folder => readdirSync(join(root, 'tools', folder))
                                          .filter(name => /\.(js|c)$/.test(name))
                                          .map(name => source(`${folder}/${name}`)))
                        .join('');
        const said =
            [...all.matchAll(/\bsay\(\s*'([^']+)'|room_(?:tell|refuse)\([^;"]*"([^"]+)"/g)].map(
                match => match[1] ?? match[2]);
        assert.ok(said.length > 200);
        assert.deepEqual(said.filter(words => /[a-z]{2}/.test(words) && !japanese[words]), []);
    },
});
