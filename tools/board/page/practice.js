// The desk for mate problems.

function practiceStatus() {
    const {status, plies} = state.practice;
    /** @type {Record<string, string>} */
    const words = {
        'judging': say('Thinking…'),
        'open': state.ply > 0 ? say('Right. Go on.') :
            plies             ? say('Mate in {0}', plies) :
                                say('Find the mate.'),
        'slower': say('That mates too, but there was a shorter way. Go on.'),
        'failed': say('That fails: the king gets away.'),
        'unsettled': say('Time ran out before all was known.'),
        'solved': say('Solved!'),
        'shown': say('That is the solution. Step back to see it.'),
        'no mate': say('There is no mate by checks.')
    };
    return words[status];
}

function drawExercise() {
    const {number, count, solved, status, title, missed} = state.practice;
    const choose = (/** @type {number} */ step) => () =>
        order(`problem ${state.practice.number + step}`);
    const isOpen = state.legal.length > 0;
    const hasFailed = status === 'failed' || (status === 'unsettled' && state.ply > 0);
    return [
        html(
            'h3', {
                id: 'status',
                'data-tone': hasFailed  ? 'blunder' :
                    status === 'solved' ? 'better' :
                                          ''
            },
            practiceStatus()),
        faint(present([
                  say('Problem {0} of {1}, {2} solved', number, count, solved), title,
                  missed && say('You missed this mate.')
              ]).join(' · ')),
        row(hasFailed && action(say('Try again'), () => order('retry'), PRIMARY),
            isOpen && action(say('Hint'), () => order('clue')),
            isOpen && action(say('Show the solution'), () => order('reveal')),
            state.ply > 0 && action(say('Start again'), choose(0))),
        row(number > 1 && action(say('Previous'), choose(-1)),
            number < count && action(say('Next'), choose(1), status === 'solved' ? PRIMARY : {}),
            count > 2 && action(say('Go to'), askForProblem), action(say('Study'), studyThis))
    ];
}

/** @param {File[]} files */
async function openProblems(files) {
    let isFirst = true;
    for (const file of files)
        if (await order(`problems ${isFirst ? 'first' : 'next'} ${file.name}`, file))
            isFirst = false;
}

/** @type {Desk} */
const PRACTICE_DESK = {
    draw: () =>
        [...state.practice.count > 0 ? drawExercise() : [html('h3', {}, say('Mate problems'))],
         row(action(say('Open a collection'), () => pickFiles(openProblems)),
             action(say('From my games'), () => order('harvest'))),
         state.practice.harvesting && faint(say('Looking through your games…'))],
    arrows: () => arrowFor(state.practice.hint, 'better'),
    move: words => order(`try ${state.ply} ${words}`)
};
