// Hands the keyboard, the mouse and gamepads to the engine.
/** @import { Engine } from "./engine.js" */
import { post } from "./memory.js";

/** @param {string} prefix @param {Iterable<string>} endings */
const each = (prefix, endings) => [...endings].map((ending) => prefix + ending).join(" ");

/** `KeyboardEvent.code` in the order of `Key`, from 4 and then from 224. */
const keys = [
    each("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    each("Digit", "1234567890"),
    "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash IntlHash",
    "Semicolon Quote Backquote Comma Period Slash CapsLock",
    each("F", [..."123456789", "10", "11", "12"]),
    "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown",
    "ArrowRight ArrowLeft ArrowDown ArrowUp NumLock",
    each("Numpad", ["Divide", "Multiply", "Subtract", "Add", "Enter", ..."1234567890", "Decimal"]),
]
    .join(" ")
    .split(" ");
const modifiers = ["Left", "Right"].flatMap((side) =>
    ["Control", "Shift", "Alt", "Meta"].map((key) => key + side),
);

/** 0 for a key that the engine has no name for. @param {string} code */
export const keyNumber = (code) =>
    keys.includes(code)
        ? 4 + keys.indexOf(code)
        : modifiers.includes(code)
          ? 224 + modifiers.indexOf(code)
          : 0;

const firstMouseButton = 256;

/** The `Pad` of each button of the standard layout, and then of each axis. */
const padParts = [0, 1, 2, 3, 9, 10, 19, 20, 4, 6, 7, 8, 11, 12, 13, 14, 5, 15, 16, 17, 18];
const padButtons = 17;

export class Input {
    #capturesMouse = false;
    /** What each gamepad last said. @type {Map<number, number[]>} */
    #pads = new Map();

    /** @param {Engine} engine @param {HTMLElement} canvas @param {HTMLInputElement} typing */
    constructor(engine, canvas, typing) {
        this.engine = engine;
        this.canvas = canvas;
        this.typing = typing;
    }

    /** @param {AbortSignal} signal Ends the listening. */
    listen(signal) {
        const { engine, canvas, typing } = this;
        const options = { signal, passive: false };
        for (const type of /** @type {const} */ (["keydown", "keyup"]))
            addEventListener(type, (event) => this.#key(event), options);
        addEventListener("blur", () => engine._release_all(), options);
        for (const type of ["input", "compositionend"])
            typing.addEventListener(
                type,
                (event) => {
                    if (event instanceof InputEvent && event.isComposing) return;
                    this.#type(typing.value);
                    typing.value = "";
                },
                options,
            );
        canvas.addEventListener("pointermove", (event) => this.#point(event), options);
        canvas.addEventListener("pointerdown", (event) => this.#point(event), options);
        addEventListener("pointerup", (event) => this.#press(event), options);
        addEventListener(
            "pointercancel",
            () => engine._set_key(firstMouseButton, false, false),
            options,
        );
        canvas.addEventListener("pointerleave", () => engine._leave(), options);
        canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
        canvas.addEventListener(
            "wheel",
            (event) => {
                const notch = [100, 3, 1][event.deltaMode];
                engine._scroll(event.deltaX / notch, -event.deltaY / notch);
                event.preventDefault();
            },
            options,
        );
        // The browser keeps the Escape that frees the mouse, which a game takes to mean pause.
        document.addEventListener(
            "pointerlockchange",
            () => {
                if (!document.pointerLockElement && this.#capturesMouse) this.tap("Escape");
            },
            options,
        );
    }

    /** @param {string} code */
    tap(code) {
        for (const down of [true, false]) this.engine._set_key(keyNumber(code), down, false);
    }

    /** @param {boolean} takesText @param {boolean} capturesMouse */
    setModes(takesText, capturesMouse) {
        this.typing.hidden = !takesText;
        this.#capturesMouse = capturesMouse;
        if (!capturesMouse && document.pointerLockElement) document.exitPointerLock();
        this.#engage();
    }

    /** Browsers have no events for a gamepad's buttons. */
    pollPads() {
        const present = navigator.getGamepads?.().filter((pad) => pad !== null) ?? [];
        for (const index of this.#pads.keys())
            if (!present.some((pad) => pad.index === index)) {
                this.#pads.delete(index);
                this.engine._unplug(index);
            }
        for (const pad of present) {
            const now = padParts.map(
                (_, part) =>
                    (part < padButtons ? pad.buttons[part]?.value : pad.axes[part - padButtons]) ??
                    0,
            );
            const before = this.#pads.get(pad.index);
            for (const [part, amount] of now.entries())
                if (amount !== before?.[part])
                    this.engine._set_pad(pad.index, padParts[part], amount);
            this.#pads.set(pad.index, now);
        }
    }

    /** A browser captures the mouse only just after a key or a click, so each of those asks. */
    #engage() {
        (this.typing.hidden ? this.canvas : this.typing).focus();
        if (
            this.#capturesMouse &&
            !document.pointerLockElement &&
            navigator.userActivation?.isActive !== false
        )
            this.canvas.requestPointerLock?.()?.catch(() => {});
    }

    /** @param {string} text */
    #type(text) {
        post(this.engine, text);
        this.engine._type();
    }

    /** @param {KeyboardEvent} event */
    #key(event) {
        const code = keyNumber(event.code);
        const down = event.type === "keydown";
        if (code === 0 || event.isComposing) return;
        const forBrowser =
            event.ctrlKey || event.metaKey || ["F5", "F11", "F12"].includes(event.code);
        if (!forBrowser && (this.typing.hidden || event.key.length > 1)) event.preventDefault();
        if (event.repeat) return event.code === "Backspace" ? this.#type("\b") : undefined;
        if (event.key.trim().length === 1 && !event.shiftKey && !event.altKey) {
            post(this.engine, event.key.toUpperCase());
            this.engine._label_key(code);
        }
        this.engine._set_key(code, down, event.altKey);
        if (down && event.code !== "Escape") this.#engage();
    }

    /** @param {PointerEvent} event */
    #point(event) {
        if (!event.isPrimary) return;
        this.engine._look(event.movementX, event.movementY);
        this.engine._point(event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio);
        this.#press(event);
    }

    /** A second button of a mouse comes as a move. @param {PointerEvent} event */
    #press(event) {
        if (event.button < 0 || event.button > 4) return;
        const down = (event.buttons & [1, 4, 2, 8, 16][event.button]) !== 0;
        this.engine._set_key(firstMouseButton + event.button, down, false);
        if (!down) return;
        event.preventDefault(); // It would take the focus from the text field.
        this.#engage();
    }
}
