// Matches between the desktop and the browser, on loopback.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { root } from "./browser.js";
import { colorAt, desktop, eventually, visit, work } from "./visiting.js";

writeFileSync(`${work}/first.txt`, "5 +s\n40 -s\n90 +w\n100 left ctrl");
writeFileSync(`${work}/second.txt`, "9 +s\n30 look 40 0\n70 -s\n80 +w");

/** Starts a desktop program, and returns a way to wait for the line that begins with a word. */
function launch(t, program, ...flags) {
    const child = spawn(`${root}/build/release/bin/${program}`, flags.map(String), {
        cwd: work,
        stdio: ["ignore", "pipe", "inherit"],
    });
    t.after(() => child.kill());
    let output = "";
    child.stdout.on("data", (data) => (output += data));
    return (word) => eventually(word, () => output.match(new RegExp(`^${word} (.*)\n`, "m"))?.[1]);
}

const scripted = ["--headless", "--ticks", 400, "--hash", "--script", "first.txt"];
const query = "ticks=400&hash&script=/browser/second.txt";

for (const game of ["pong", "dungeon"])
    test(`${game}: a page joins the desktop, and both end on one hash`, async (t) => {
        const host = launch(t, game, "--host", "127.0.0.1:0", ...scripted);
        const { prints } = await visit(t, game, `join=${await host("join")}&${query}&headless`);
        assert.equal(await prints("hash"), `hash ${await host("hash")}`);
        assert.notEqual(await prints("hash"), desktop(game, ...scripted));
    });

test("a page hosts on a relay, and the desktop joins it late", async (t) => {
    const relay = await launch(t, "retick", "relay", "127.0.0.1:0")("relay");
    const { prints } = await visit(t, "dungeon", `relay=${relay}&players=1&${query}`, {
        viewport: { width: 160, height: 90 },
    });
    const guest = launch(t, "dungeon", "--join", (await prints("join")).slice(5), ...scripted);
    assert.equal(await prints("hash"), `hash ${await guest("hash")}`);
});

test("a player types an invitation into the online screen, and plays", async (t) => {
    const host = launch(t, "pong", "--host", "127.0.0.1:0", "--headless");
    const { page } = await visit(t, "pong");
    for (const key of ["F2", "ArrowDown", "ArrowDown", "Enter"])
        await page.keyboard.press(key, { delay: 200 });
    await eventually("it takes text", () => page.isVisible("#typing"));
    await page.keyboard.insertText(await host("join"));
    await page.keyboard.press("Enter");
    await eventually("it starts", async () => (await colorAt(page, 22, 60)) === "e6b300");
    await page.keyboard.down("s");
    await eventually(
        "S moves the right paddle",
        async () => (await colorAt(page, 612, 440)) === "e6b300",
    );
    assert.equal(await colorAt(page, 22, 60), "e6b300");
});

test("a page that joins another game is told so", async (t) => {
    const host = launch(t, "dungeon", "--host", "127.0.0.1:0", "--headless");
    const { errors } = await visit(t, "pong", `join=${await host("join")}`, { fails: true });
    await eventually("the reason", () => errors.join().includes('playing "Dungeon", not "Pong"'));
});
