"""How long the table takes to show the computer's moves. Pauses are added up, not waited for."""

from statistics import mean

from tests.support.browsers import arrived
from tests.support.servers import FixedChance
from tests.support.wire import play_out

# Gives the pacer one of the computer's turns at a time, as a live table does.
PAUSES_OF_EACH_TURN = """async ([state, events]) => {
  const { boardFor } = await import("/static/boards/index.js");
  const { gameOf } = await import("/static/shell/games.js");
  const { Pacer } = await import("/static/table/pacer.js");
  const { advance, openingScene } = await import("/static/table/scene.js");
  const board = boardFor(gameOf(state));
  const realTimeout = setTimeout;
  const lengths = [];
  let scene = openingScene(board, 2);
  for (let at = 0; at < events.length; ) {
    const turn = [];
    const before = scene;
    while (events[at].seat === 1) turn.push(events[at++]);
    for (const event of [...turn, events[at++]]) scene = advance(board, scene, event);
    if (!turn.length) continue;
    let length = 0;
    window.setTimeout = (wake, pause) => ((length += pause), wake());
    await new Promise((onCaughtUp) =>
      new Pacer(board, before, state, { onFrame() {}, onCaughtUp }).add({ events: turn, state }),
    );
    window.setTimeout = realTimeout;
    lengths.push(length / 1000);
  }
  return lengths;
}"""


async def test_the_computers_turn_takes_under_three_seconds_at_the_default_pace(serve, visit):
    server = await serve(chance=FixedChance())
    ada = await server.guest()
    page = await visit(f"{server.url}/rules", ada, pace="human", reduced_motion="no-preference")
    await arrived(page)

    def fixed_move(state):
        action = state["legal"][-1]["action"]
        return {**action, "salt": "abc"} if action["type"] == "roll" else action

    seconds = {}
    for game, options in (("poker_dice", {}), ("farkle", {"turns": 20})):
        match = await ada.create(game, [{"kind": "bot", "level": "expert"}], options=options)
        state = await play_out(match["id"], ada, choose=fixed_move)
        turns = await page.evaluate(PAUSES_OF_EACH_TURN, [state, await ada.events(match["id"])])
        seconds[game] = mean(turns)
        print(f"{game}: {seconds[game]:.2f} s on average over {len(turns)} turns")
    assert all(1 < length < 3 for length in seconds.values()), seconds
