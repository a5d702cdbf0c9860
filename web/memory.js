// Text and bytes on their way into and out of the engine.
/** @import { Engine } from "./engine.js" */

/** @param {Engine} engine @param {number} start @param {number} size */
export const bytesAt = (engine, start, size) => engine.HEAPU8.slice(start, start + size);

/** @param {Engine} engine @param {number} start @param {number} size */
export const textAt = (engine, start, size) =>
    new TextDecoder().decode(bytesAt(engine, start, size));

/** @param {string} text */
export const utf8 = (text) => new TextEncoder().encode(text);

/**
 * Leaves something for the engine's next call.
 * @param {Engine} engine @param {Uint8Array | string} contents
 */
export function post(engine, contents) {
    const bytes = typeof contents === "string" ? utf8(contents) : contents;
    const start = engine._inbox(bytes.length); // This can replace the heap, so it comes first.
    engine.HEAPU8.set(bytes, start);
}
