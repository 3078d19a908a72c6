// The panels of registers, flags, stack and output, as a clock leaves them.

const STACK_POINTER = 15;

/** @param {Run} run @returns {Panel} */
function registersPanel(run)
{
    return clock => {
        const {values, written} = run.registers(clock);
        const mismatch = run.mismatchAt(clock);
        const blamed = mismatch ? run.text(mismatch.what).split(" ") : [];
        byId("registers").replaceChildren(...values.map((value, number) => {
            const name = `r${number}`;
            const kinds = {
                zero: value == 0,
                changed: written[number] == clock,
                wrong: blamed.includes(name)
            };
            const row =
                make("div", classes(kinds), make("i", "", name), make("span", "", spell(value)));
            row.title = `0x${hex(value)} = ${value | 0}`;
            return row;
        }));

        const flags = run.flags(clock), changes = flags ^ run.flags(clock - 1);
        byId("flags").replaceChildren(...[..."SZVC"].map((name, index) => {
            const bit = 8 >> index;
            const kinds = {
                set: flags & bit,
                changed: changes & bit,
                wrong: blamed.includes("flags")
            };
            return make("span", classes(kinds), `${name} ${flags & bit ? 1 : 0}`);
        }));
    };
}

/** @param {Run} run @returns {Panel} */
function stackPanel(run)
{
    const stack = run.facts.stack;
    const [times, addresses, words] =
        [stack.times, stack.addresses, stack.words].map(place => run.numbers(place));
    const returns = new Set(run.facts.program.lines.filter(line => line.text.startsWith("call"))
                                .map(line => line.pc + line.size));
    return clock => {
        const pointer = run.registers(clock).values[STACK_POINTER], top = pointer - pointer % 4;
        const highest = top + 4 * stack.above, lowest = top - 4 * stack.below;
        const now = clock - run.first + 1;
        /**
         * The last change to each word.
         * @type {Map<number, number>}
         */
        const changes = new Map();
        for (let i = 0; pointer != 0 && i < times.length && times[i] <= now; i++)
            if (addresses[i] >= lowest && addresses[i] <= highest)
                changes.set(addresses[i], i);

        // A gap is the bottom of the stack.
        const downward = [...changes].sort(([a], [b]) => b - a);
        const unbroken = downward.filter(([address], row) => address + 4 * row == downward[0][0]);
        const rows = unbroken.map(([address, i]) => {
            const back = returns.has(words[i]) ? `↩ ${run.symbolAt(words[i] - 4)}` : "";
            const kinds = {changed: times[i] == now, top: address == top, free: address > top};
            const row = make("div", classes(kinds), make("i", "", hex(address)),
                             make("span", "", spell(words[i])),
                             make("span", "aside", address == top ? `◀ r15 ${back}` : back));
            row.title = back.replace("↩", "returns to");
            return row;
        });
        byId("stack").replaceChildren(
            ...rows.length ? rows : [make("div", "aside", "r15 points at no stack.")]);
    };
}

/** @param {Run} run @returns {Panel} */
function outputPanel(run)
{
    const {most, text: [offset], lengths} = run.facts.output;
    const ends = run.numbers(lengths), panel = byId("output");
    let shown = 0;
    return clock => {
        const end = ends[clock - run.first], start = Math.max(0, end - most);
        if (end == shown)
            return;
        shown = end;
        panel.textContent = (end >= most ? "…" : "") + run.text([offset + start, end - start]);
        panel.scrollTop = panel.scrollHeight;
    };
}
