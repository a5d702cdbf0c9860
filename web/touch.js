// On-screen controls, made from the game's own. They show once the screen has been touched.

const forms = ["button", "axis", "stick"]; // As `ControlForm`.

/**
 * @param {string} name @param {number} form
 * @param {(x: number, y: number) => void} set
 */
export function addControl(name, form, set) {
    const control = document.createElement("div");
    control.className = `control ${forms[form]}`;
    control.textContent = name.replaceAll("_", " ");
    document.getElementById(form === 0 ? "buttons" : "sticks")?.append(control);

    /** @param {PointerEvent} event */
    const hold = (event) => {
        if (event.type === "pointerdown") control.setPointerCapture(event.pointerId);
        if (!control.hasPointerCapture(event.pointerId)) return;
        const { x, y, width, height } = control.getBoundingClientRect();
        const fullTilt = width / 3;
        control.classList.add("held");
        if (form === 0) set(1, 0);
        else
            set(
                (event.x - x - width / 2) / fullTilt,
                form === 2 ? (event.y - y - height / 2) / fullTilt : 0,
            );
    };
    control.onpointerdown = control.onpointermove = hold;
    control.onpointerup = control.onpointercancel = () => {
        control.classList.remove("held");
        set(0, 0);
    };
    control.oncontextmenu = (event) => event.preventDefault();
}

export function showControlsOnTouch() {
    addEventListener("pointerdown", (event) => {
        if (event.pointerType === "touch") document.body.classList.add("touch");
    });
    addEventListener("keydown", (event) => {
        if (event.target === document.getElementById("game"))
            document.body.classList.remove("touch");
    });
}
