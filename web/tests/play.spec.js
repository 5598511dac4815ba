import { expect, test, WON_BIDDING } from "./fixtures.js";

const picked = (page) =>
  page
    .locator(".picker [aria-pressed=true]")
    .evaluateAll((cards) => cards.map((it) => it.ariaLabel));

/** The middle of the strip of a card that its neighbour leaves in view. */
async function spot(page, place) {
  const { x, y, width, height } = await page.locator(`[data-place="${place}"]`).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A quick one, however busy the machine is. */
async function swipe(page, from, to) {
  const touch = await page.context().newCDPSession(page);
  const [start, end] = [await spot(page, from), await spot(page, to)];
  let timestamp = Date.now() / 1000;
  const send = (type, ...touchPoints) =>
    touch.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: (timestamp += 0.01) });
  await send("touchStart", start);
  await send("touchMove", end);
  await send("touchEnd");
}

test.describe(() => {
  test.use({ pauses: "endless" });

  test("cards are picked by tap and swipe, and keep their suits", async ({ player, page }) => {
    await player.resume(WON_BIDDING);
    await swipe(page, 0, 6);
    expect(await picked(page), "the spare 7 stays down").toEqual(["8", "7", "6", "5", "4", "3"]);

    for (const place of [4, 5]) await page.locator(`[data-place="${place}"]`).tap();
    const suits = (cards) =>
      cards.evaluateAll((all) => all.map((card) => card.className + card.textContent).sort());
    const chosen = await suits(page.locator(".picker [aria-pressed=true] .card"));
    const kept = await suits(page.locator(".picker [aria-pressed=false] .card"));
    await page.locator(".prompt .go").tap();
    await expect(page.locator(".own .laid")).toContainText("Straight");
    expect(await suits(page.locator(".own .laid .card"))).toEqual(chosen);
    expect(await suits(page.locator(".picker .card"))).toEqual(kept);
  });
});

test("a wrong play is refused, a hint picks cards, and a reload keeps the game", async ({
  player,
  page,
}) => {
  await player.resume(WON_BIDDING, { totals: [10, -5, -5] });
  const counter = page.getByRole("table", { name: "Card counter" }).getByRole("cell");
  await expect(counter).toHaveText([..."000233333323333"]);
  for (const place of [0, 1]) await page.locator(`[data-place="${place}"]`).tap();
  await page.locator(".prompt .go").tap();
  await expect(player.alert).toContainText("34 is not a play");

  await player.button("Hint").tap();
  await expect(player.verdict).toContainText("The best bot’s choice");
  const left = 20 - (await picked(page)).length;
  await page.locator(".prompt .go").tap();
  await expect(page.locator(".picker .card")).toHaveCount(left);
  await page.reload();
  await expect(page.locator(".picker .card")).toHaveCount(left);

  await player.button("Options").tap();
  await player.choose("Bidding", "Call and grab");
  await player.button("Back to the game").tap();
  await expect(page.locator(".picker .card")).toHaveCount(left);
});

test("the score runs on from game to game", async ({ player, page }) => {
  const nearlyOver = `${WON_BIDDING} 3456789TJQKA pass pass 22227A pass pass`;
  await player.resume(nearlyOver, { totals: [10, -5, -5], bidding: "grab" });
  await swipe(page, 0, 1);
  await page.locator(".prompt .go").tap();
  await expect(player.verdict).toContainText("You won +24");
  await expect(player.verdict).toContainText("Stake 3, 1 bomb, spring");
  await player.button("Next game").tap();
  await expect(page.getByRole("button", { name: /^(Call|Grab)$/ })).toBeVisible();
  await expect(page.getByLabel("Score")).toHaveText(["−17", "−17", "+34"]);
});

test("Practise makes levels, and remembers which were solved", async ({ player, page }) => {
  await page.addInitScript(() => (Math.random = () => 0.5));
  await page.clock.setFixedTime(new Date("2027-03-04T12:00"));
  await player.open();
  await player.tab("Practise").tap();
  await player.button("Today’s").tap();
  await expect(player.verdict).toContainText("Level of 2027-03-04");
  const daily = page.url();

  await page.getByLabel("Grade").selectOption("1");
  await player.button("New level").tap();
  await expect(player.verdict).toContainText("Grade 1");
  while (!(await player.verdict.textContent()).includes("You won!")) {
    await player.button("Hint").tap();
    await player.suggestion.tap();
    await expect(player.verdict).toContainText(/Your move|You won!/);
  }
  await page.reload();
  await expect(page.getByLabel("Grade")).toContainText("Grade 1 · ✓1");
  await player.button("Play again").tap();
  await expect(player.verdict).toContainText("solved before");

  await player.button("Today’s").tap();
  await expect(page).toHaveURL(daily);
});
