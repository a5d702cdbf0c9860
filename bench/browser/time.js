// Prints, as JSON, the milliseconds that a frame of each workload takes in Chromium.
import { readFileSync } from "node:fs";
import { launch, root, serve, stepFrames } from "../../tests/web/browser.js";

const server = await serve();
const browser = await launch();

/**
 * The least mean time of five runs of 48 frames, after 60.
 * @param {import("../../tests/web/browser.js").Page} page
 * @returns {Promise<number>}
 */
const timeFrames = (page) =>
    page.evaluate(`(async () => {
        const run = (count) => {
            const start = realNow();
            for (let frame = 0; frame < count; frame++) step(1000 / 60 + 1e-3);
            return (realNow() - start) / count;
        };
        run(60);
        await new Promise((resolve) => setTimeout(resolve, 1000)); // The optimiser works aside.
        return Math.min(...Array.from({ length: 5 }, () => run(48)));
    })()`);

/** @param {string} work @param {number} width @param {number} height */
async function timeRetick(work, width, height) {
    const page = await browser.newPage({ viewport: { width, height } });
    await stepFrames(page);
    // The native side does not show its frames either.
    await page.addInitScript("CanvasRenderingContext2D.prototype.putImageData = () => {}");
    await page.goto(`${server.url}/web/workloads/index.html?renderer=cpu&seed=0&work=${work}`);
    await page.waitForSelector("#notice", { state: "hidden" });
    return timeFrames(page).finally(() => page.close());
}

/** The same crowd in Arcade physics, with no sprites and no drawing. */
async function timePhaser() {
    const page = await browser.newPage();
    await page.addScriptTag({
        content: readFileSync(`${root}/tests/web/node_modules/phaser/dist/phaser.min.js`, "utf8"),
    });
    await page.evaluate(`new Promise((ready) => new Phaser.Game({
        type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, physics: { default: "arcade" },
        scene: { create() {
            const [count, world] = [10000, this.physics.world];
            const side = Math.sqrt(2560 * count);
            world.setBounds(0, 0, side, side);
            const turn = (body) => this.physics.velocityFromAngle(360 * Math.random(), 120, body.velocity);
            const group = this.physics.add.group({ collideWorldBounds: true });
            for (let index = 0; index < count; index++) {
                const zone = this.add.zone((index % 100 + 0.5) * side / 100, (Math.floor(index / 100) + 0.5) * side / 100, 16, 16);
                turn(group.add(zone).getChildren()[index].body);
            }
            this.physics.add.collider(group, group);
            this.game.loop.stop();
            window.realNow = () => performance.now();
            window.step = (milliseconds) => {
                for (const { body } of group.getChildren()) if (Math.random() < 1 / 60) turn(body);
                world.update(0, milliseconds);
                world.postUpdate();
            };
            ready(null);
        } },
    }))`);
    return timeFrames(page).finally(() => page.close());
}

console.log(
    JSON.stringify({
        crowd: await timeRetick("crowd", 16, 16),
        plain: await timeRetick("plain", 1280, 720),
        rotated: await timeRetick("rotated", 1280, 720),
        raycast: await timeRetick("raycast", 1920, 1080),
        phaser: await timePhaser(),
    }),
);
await browser.close();
server.close();
