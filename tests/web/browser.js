// Chromium, and a plain file host on loopback for it to visit.
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join, normalize } from "node:path";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const root = normalize(join(import.meta.dirname, "../.."));

/** Serves the build folder with no special headers, and lists what it was asked for. */
export async function serve() {
    const requests = [];
    const server = createServer((request, response) => {
        const path = join(root, "build", normalize(decodeURIComponent(request.url.split("?")[0])));
        requests.push(request.url);
        if (!existsSync(path)) return response.writeHead(404).end();
        const type = { ".html": "text/html", ".js": "text/javascript" }[extname(path)];
        response
            .writeHead(200, { "content-type": type ?? "application/octet-stream" })
            .end(readFileSync(path));
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    return {
        url: `http://127.0.0.1:${server.address().port}`,
        requests,
        close: () => server.close(),
    };
}

export const launch = () =>
    chromium.launch({
        executablePath: process.env.PATH.split(delimiter)
            .map((folder) => join(folder, "chromium"))
            .find(existsSync),
        args: [
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader",
            "--autoplay-policy=document-user-activation-required",
        ],
    });

/** Stops the page's clock and its frames. `step(milliseconds)` there then runs one. */
export const stepFrames = (page) =>
    page.addInitScript(() => {
        let now = 0;
        let waiting = [];
        window.realNow = performance.now.bind(performance);
        performance.now = () => now;
        window.requestAnimationFrame = (callback) => waiting.push(callback);
        window.step = (milliseconds) => {
            now += milliseconds;
            const due = waiting;
            waiting = [];
            for (const callback of due) callback(now);
        };
    });
