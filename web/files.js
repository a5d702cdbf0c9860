// Fetching, inflating and offering files.
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** As on the desktop. */
const largestFile = 2 ** 30;

/**
 * @param {ReadableStream<Bytes>} stream
 * @param {(size: number) => void} [onPart]
 */
async function collect(stream, onPart) {
    const reader = stream.getReader();
    const parts = [];
    for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
        size += part.value.length;
        if (size > largestFile) throw new Error("it is larger than the limit of 1 GiB");
        parts.push(part.value);
        onPart?.(part.value.length);
    }
    return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** @param {Bytes} bytes @param {CompressionStream | DecompressionStream} codec */
export const through = (bytes, codec) => collect(new Blob([bytes]).stream().pipeThrough(codec));

/** Gives back what is not a gzip stream as it is. @param {Bytes} bytes */
export const inflated = async (bytes) =>
    bytes[0] === 0x1f && bytes[1] === 0x8b
        ? through(bytes, new DecompressionStream("gzip"))
        : bytes;

/** @param {Bytes} bytes @param {boolean} packed */
export const stored = async (bytes, packed) =>
    packed ? through(bytes, new CompressionStream("gzip")) : bytes;

/**
 * A file from the page's own site, and from no other.
 * @param {string} name @param {(size: number) => void} [onPart]
 */
export async function fetchFile(name, onPart) {
    try {
        if (new URL(name, location.href).origin !== location.origin)
            throw new Error("it is on another site, and a game reads only its own");
        const response = await fetch(name, { mode: "same-origin" });
        if (!response.ok || !response.body) throw new Error(`the server says ${response.status}`);
        return await inflated(await collect(response.body, onPart));
    } catch (error) {
        throw new Error(`${name}: ${error instanceof Error ? error.message : error}`);
    }
}

/** @param {string} name @param {Blob | Bytes} contents */
export function download(name, contents) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([contents]));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
