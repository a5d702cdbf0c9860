// Plays the engine's mixer. With no shared memory, short buffers are queued end to end instead.
/** @import { Engine } from "./engine.js" */

const sampleRate = 48000;
const bufferFrames = 1024;

export class Sound {
    /** By the address of each file in the pack. @type {Map<number, AudioBuffer>} */
    #decoded = new Map();
    /** @type {AudioContext | undefined} */
    #context;
    #queuedUntil = 0; // In frames.
    /** How far ahead to queue. It grows on a machine that cannot keep up. */
    #leadFrames = 2400;

    get audible() {
        return this.#context?.state === "running";
    }

    /** A sound that the browser cannot decode is silent. @param {number} address @param {ArrayBuffer} file */
    async decode(address, file) {
        try {
            const decoder = new OfflineAudioContext(2, 1, sampleRate);
            this.#decoded.set(address, await decoder.decodeAudioData(file));
        } catch (error) {
            console.warn(`a sound is left out (${error})`);
        }
    }

    /** @param {number} address @param {number} first @param {Float32Array} stereo */
    read(address, first, stereo) {
        const sound = this.#decoded.get(address);
        if (!sound) return 0;
        const frames = Math.min(stereo.length / 2, sound.length - first);
        for (const side of [0, 1]) {
            const samples = sound.getChannelData(Math.min(side, sound.numberOfChannels - 1));
            for (let frame = 0; frame < frames; frame++)
                stereo[2 * frame + side] = samples[first + frame];
        }
        return frames;
    }

    /** Browsers allow sound only once the player has done something. @param {boolean} wanted */
    allow(wanted) {
        if (wanted && navigator.userActivation?.hasBeenActive !== false)
            this.#context ??= new AudioContext({ sampleRate });
        if (wanted !== this.audible) this.#context?.[wanted ? "resume" : "suspend"]();
    }

    /** @param {Engine} engine */
    feed(engine) {
        const context = this.#context;
        if (!context || !this.audible) return;
        const now = Math.ceil(context.currentTime * sampleRate);
        if (this.#queuedUntil < now) {
            if (this.#queuedUntil > 0) this.#leadFrames = Math.min(this.#leadFrames + 480, 9600);
            this.#queuedUntil = now + 256;
        }
        for (; this.#queuedUntil < now + this.#leadFrames; this.#queuedUntil += bufferFrames) {
            const start = engine._mix(bufferFrames) / 4;
            const buffer = context.createBuffer(2, bufferFrames, sampleRate);
            for (const side of [0, 1])
                buffer.copyToChannel(engine.HEAPF32.subarray(start + side * bufferFrames), side);
            const source = new AudioBufferSourceNode(context, { buffer });
            source.connect(context.destination);
            source.start(this.#queuedUntil / sampleRate);
        }
    }
}
