// The module that Emscripten makes of a game. src/host/web/main.cpp describes its functions.

export interface Engine {
    HEAPU8: Uint8Array<ArrayBuffer>;
    HEAPF32: Float32Array<ArrayBuffer>;
    _inbox(size: number): number;
    _add_flag(nameSize: number): void;
    _prepare(): boolean;
    _start(): boolean;
    _set_display(width: number, height: number, fullscreen: boolean, audible: boolean): void;
    _frame(drawn: boolean): boolean;
    _finish(): boolean;
    _save_replay(): void;
    _mix(frames: number): number;
    _repaint(newContext: boolean): boolean;
    _set_key(code: number, down: boolean, withAlt: boolean): void;
    _label_key(code: number): void;
    _type(): void;
    _release_all(): void;
    _point(x: number, y: number): void;
    _leave(): void;
    _look(x: number, y: number): void;
    _scroll(x: number, y: number): void;
    _set_pad(device: number, part: number, amount: number): void;
    _unplug(device: number): void;
    _set_control(index: number, x: number, y: number): void;
}

export default function createEngine(setup: {
    wasmBinary: Uint8Array;
    page: Record<string, (...numbers: number[]) => unknown>;
}): Promise<Engine>;

declare global {
    /** Emscripten's, for imports.js. */
    function addToLibrary(symbols: Record<string, string>): void;
}
