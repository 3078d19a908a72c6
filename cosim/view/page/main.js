// Puts the panels together, and moves among the clocks.

const PLAY_MILLISECONDS = 400;

/** @type {Record<string, string>} */
const OUTCOMES = {
    exit: "Exit",
    halt: "Halt",
    limit: "Limit",
    fault: "Fault",
    mismatch: "Mismatch",
    interrupted: "Interrupted",
};

/**
 * How the run ended, shown in the clock where it did.
 * @param {Run} run
 * @returns {Panel}
 */
function verdictPanel(run)
{
    const {outcome, clock: ending, report, mismatch} = run.facts.ending;
    const button = /** @type {HTMLButtonElement} */ (byId("ending"));
    button.textContent = `${OUTCOMES[outcome]} at ${grouped(ending)}`;
    button.disabled = ending > run.last;
    if (button.disabled)
        button.title = "That is after these clocks: sz32 view --last shows it";
    for (const element of [button, byId("verdict")])
        element.classList.toggle("bad", outcome == "mismatch" || outcome == "fault");
    byId("report-text").textContent = run.text(report);
    byId("headline").textContent = run.text(report).split("\n")[0].replace("sz32: ", "");
    for (const id of ["stages", "datapath", "timing"])
        byId(id).hidden = run.facts.blank;
    byId("sides").hidden = !mismatch;
    if (mismatch) {
        byId("expected").textContent = run.text(mismatch.expected);
        byId("actual").textContent = run.text(mismatch.actual);
    }
    return clock => byId("verdict").hidden = clock != ending;
}

/** @param {Run} run @param {(clock: number) => void} go @returns {Panel} */
function headerPanel(run, go)
{
    const box = /** @type {HTMLInputElement} */ (byId("clock"));
    const slider = /** @type {HTMLInputElement} */ (byId("slider"));
    const name = run.text(run.facts.name), core = run.text(run.facts.core);
    document.title = `${name} on ${core}`;
    byId("name").textContent = name;
    byId("core").textContent = `on ${core}`;
    byId("range").textContent = `${grouped(run.first)} to ${grouped(run.last)}`;
    slider.min = String(run.first);
    slider.max = String(run.last);
    slider.addEventListener("input", () => go(slider.valueAsNumber));
    box.addEventListener("change", () => go(parseInt(box.value.replace(/[,_\s]/g, ""))));
    return clock => {
        box.value = slider.value = String(clock);
        byId("base").textContent = document.body.classList.contains("decimal") ? "decimal" : "hex";
    };
}

class Viewer
{
    timer = 0;

    /** @param {Run} run */
    constructor(run)
    {
        const go = this.go.bind(this), seek = this.seek.bind(this);
        this.run = run;
        this.clock = run.facts.opening;
        /** @type {Panel[]} The verdict takes room from the diagram, and so comes before it. */
        this.panels = [
            headerPanel(run, go), verdictPanel(run), stagesPanel(run), datapathPanel(run),
            registersPanel(run), stackPanel(run), outputPanel(run), sourcePanel(run, seek),
            assemblyPanel(run, seek), diagramPanel(run, go)
        ];
    }

    /**
     * Anything but a number shows the same clock again.
     * @param {number=} clock
     */
    go(clock)
    {
        if (clock !== undefined && !isNaN(clock))
            this.clock = Math.min(Math.max(clock, this.run.first), this.run.last);
        for (const panel of this.panels)
            panel(this.clock);
    }

    /** @param {number} direction @param {(line: Line) => boolean} wanted */
    seek(direction, wanted)
    {
        const run = this.run;
        this.go(run.seek(this.clock, direction, wanted) ??
                run.seek(this.clock, -direction, wanted));
    }

    /**
     * Goes to the next retirement that is wanted, or else to the end.
     * @param {number} direction
     * @param {(line: Line) => boolean} wanted
     */
    step(direction, wanted)
    {
        this.go(this.run.seek(this.clock, direction, wanted) ?? direction * Infinity);
    }

    /**
     * Passes over code with no source. Going back, too, it stops at a line's first instruction.
     * @param {number} direction
     */
    stepLine(direction)
    {
        const run = this.run;
        const leaves = () => {
            const from = run.focus(this.clock)?.line;
            return (/** @type {Line} */ line) => !!run.facts.program.files[line.file]?.text &&
                                                 (line.file != from?.file || line.row != from.row);
        };
        this.step(direction, leaves());
        if (direction < 0 && this.clock > run.first) {
            const before = run.seek(this.clock, -1, leaves()) ?? run.first - 1;
            this.go(run.seek(before, 1, line => !!run.facts.program.files[line.file]?.text));
        }
    }

    /** @param {boolean} playing */
    play(playing)
    {
        clearInterval(this.timer);
        const tick = () => this.clock < this.run.last ? this.go(this.clock + 1) : this.play(false);
        this.timer = playing ? setInterval(tick, PLAY_MILLISECONDS) : 0;
        byId("play").textContent = playing ? "Pause" : "Play";
    }

    /** @returns {Record<string, () => void>} */
    keys()
    {
        const open = (/** @type {string} */ id) =>
            /** @type {HTMLDialogElement} */ (byId(id)).showModal();
        return {
            "ArrowLeft": () => this.go(this.clock - 1),
            "ArrowRight": () => this.go(this.clock + 1),
            "ArrowUp": () => this.step(-1, () => true),
            "ArrowDown": () => this.step(1, () => true),
            "PageUp": () => this.stepLine(-1),
            "PageDown": () => this.stepLine(1),
            "Home": () => this.go(this.run.first),
            "End": () => this.go(this.run.last),
            " ": () => this.play(!this.timer),
            "g": () => /** @type {HTMLInputElement} */ (byId("clock")).select(),
            "m": () => this.go(this.run.facts.ending.clock),
            "r": () => open("report"),
            "?": () => open("help"),
            "d": () => {
                document.body.classList.toggle("decimal");
                this.go();
            },
        };
    }
}

/** @param {Viewer} viewer */
function listen(viewer)
{
    const keys = viewer.keys();
    addEventListener("keydown", event => {
        const action = keys[event.key.length == 1 ? event.key.toLowerCase() : event.key];
        if (event.target == byId("clock")) {
            if (event.key == "Enter" || event.key == "Escape")
                byId("clock").blur();
        } else if (action && !event.ctrlKey && !event.metaKey && !event.altKey &&
                   !document.querySelector("dialog[open]")) {
            event.preventDefault();
            action();
        }
    });
    for (const button of document.querySelectorAll("button")) {
        button.addEventListener("click", keys[button.dataset.key ?? ""]);
        button.addEventListener("mousedown", event => event.preventDefault()); // Space stays ours
    }
    for (const dialog of document.querySelectorAll("dialog"))
        dialog.addEventListener("click", event => event.target == dialog && dialog.close());
    const followAddress = () => viewer.go(parseInt(location.hash.slice(1)));
    addEventListener("hashchange", followAddress);
    addEventListener("resize", () => viewer.go());
    followAddress();
}

async function start()
{
    const [facts, pack] = await Promise.all([unpack("facts"), unpack("pack")]);
    listen(new Viewer(new Run(JSON.parse(new TextDecoder().decode(facts)), pack)));
    dispatchEvent(new Event("shown"));
}

start().catch(error => document.body.replaceChildren(`This page cannot be shown: ${error}`));
