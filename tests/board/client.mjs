// Talks to tokin-board through one of its links, as a page would.
import assert from 'node:assert/strict';

export class Client {
    constructor(link) {
        this.link = link;
    }

    post(body) {
        const headers = {origin: new URL(this.link).origin};
        return fetch(this.link + 'order/0', {method: 'POST', headers, body});
    }

    async order(body) {
        const response = await this.post(body);
        const text = await response.text();
        assert.equal(response.status, 200, text);
        return JSON.parse(text);
    }

    async get(route) {
        return (await fetch(this.link + route)).text();
    }

    async until(holds = () => true) {
        const deadline = Date.now() + 100000;
        for (let version = 0; Date.now() < deadline;) {
            await this.get(`state/${version}`);
            const state = JSON.parse(await this.get('state/0'));
            if (holds(state)) return state;
            version = state.version;
        }
        assert.fail(`never: ${holds}`);
    }
}
