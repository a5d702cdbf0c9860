// The engine's way to a relay: a WebSocket whose every message is a packet.
/** @import { Bytes } from "./files.js" */

/** Past these, packets are lost as UDP's would be, and the engine sends them again. */
const maxWaitingPackets = 4096;
const maxUnsentBytes = 65536;

const reopeningMilliseconds = 1000;

export class Socket {
    /** @type {Bytes[]} */
    arrived = [];
    #opened = 0;
    #socket;

    /** Throws on a bad address. @param {string} address @param {() => void} onArrival */
    constructor(address, onArrival) {
        if (!/^[^/?#@]+:\d+$/.test(address)) throw new Error(address);
        this.url = `${location.protocol === "https:" ? "wss" : "ws"}://${address}`;
        this.onArrival = onArrival;
        this.#socket = this.#open();
    }

    #open() {
        const socket = new WebSocket(this.url);
        this.#opened = performance.now();
        socket.binaryType = "arraybuffer";
        socket.onmessage = ({ data }) => {
            if (this.arrived.length < maxWaitingPackets) this.arrived.push(new Uint8Array(data));
            this.onArrival();
        };
        return socket;
    }

    /** @param {Bytes} packet */
    send(packet) {
        const { readyState, bufferedAmount } = this.#socket;
        if (readyState === WebSocket.OPEN && bufferedAmount < maxUnsentBytes)
            this.#socket.send(packet);
        else if (
            readyState === WebSocket.CLOSED &&
            performance.now() > this.#opened + reopeningMilliseconds
        )
            this.#socket = this.#open();
    }

    /** What has been sent still goes. */
    close() {
        this.#socket.close();
    }
}
