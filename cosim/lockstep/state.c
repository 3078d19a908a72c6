/* Compares what the core really holds, not what its trace port says: after reset, after a
 * debugger's changes, and at the end. */
#include "lockstep/checker.h"
#include "lockstep/prologue.h"

#include <inttypes.h>
#include <string.h>

struct state {
    uint32_t r[ISA_REGISTERS];
    uint32_t flags;
};

/* The last checked instruction is the nearest that there is to blame. */
static struct mismatch *blame(struct lockstep *lockstep, const char *what, const char *when)
{
    const struct model *model = lockstep->model;
    struct mismatch *mismatch =
        checker_blame(lockstep, model->pc, lockstep->tally.cycles, "%s %s", what, when);
    bool faulted = model_core_fault(model->stop) != ISA_FAULT_NONE;
    return faulted ? mismatch : checker_blame_last(lockstep, mismatch);
}

/* Each register may hold its value in either state. */
static bool compare_state(struct lockstep *lockstep, const struct state *state,
                          const struct state *other, const char *when)
{
    const struct bench *bench = &lockstep->rig.bus.bench;
    for (uint32_t reg = 0; reg < ISA_REGISTERS; reg++) {
        uint32_t real = bench->peeked[reg];
        if (real == state->r[reg] || real == other->r[reg])
            continue;
        char what[MISMATCH_TEXT_SIZE];
        checker_say(what, "the real r%" PRIu32, reg);
        struct mismatch *mismatch = blame(lockstep, what, when);
        mismatch->suspects = 1U << reg;
        return checker_say_words(mismatch, state->r[reg], real);
    }
    return bench->peeked_flags == state->flags ||
           checker_say_flags(blame(lockstep, "the real flags", when), state->flags,
                             bench->peeked_flags);
}

static struct state state_of(const struct model *model)
{
    struct state state = {.flags = model->flags};
    memcpy(state.r, model->r, sizeof state.r);
    return state;
}

bool checker_compare_start(struct lockstep *lockstep)
{
    struct state state = state_of(lockstep->model);
    bool loaded = memcmp(state.r, lockstep->rig.bus.bench.peeked, sizeof state.r) == 0;
    return compare_state(lockstep, &state, &state,
                         loaded ? "after reset" : "after an ldi to set it, and a reset");
}

static void apply_writes(struct state *state, const struct bench_write *write,
                         const struct bench_write *end)
{
    for (; write < end; write++)
        state->r[write->reg] = write->value;
}

/* A core cannot stop dead: it finishes the instructions that it has fetched. What those wrote is
 * taken from the trace port, and everything else must be the model's. */
static bool compare_registers(struct lockstep *lockstep, bool faulted)
{
    const struct rig *rig = &lockstep->rig;
    const struct bench *bench = &rig->bus.bench;
    struct state retired = state_of(lockstep->model);
    struct state begun = retired;
    if (!faulted && lockstep->model->stop != MODEL_SELF_JUMP) {
        apply_writes(&begun, rig->write, bench->write);
        if (rig->retirement < bench->retirement) {
            apply_writes(&retired, rig->write, bench->retirement[-1].writes_end);
            retired.flags = bench->retirement[-1].flags;
        }
    }
    return compare_state(lockstep, &retired, &begun, "at the end");
}

/* Takes back the stores of those same instructions. */
static void undo_stores(struct lockstep *lockstep)
{
    const struct rig *rig = &lockstep->rig;
    for (const struct bench_request *request = rig->access; request < rig->bus.bench.access;
         request++) {
        uint32_t address = request->address & ~3U;
        uint32_t word = 0;
        if (request->write && memory_load(lockstep->model->memory, address, 4, &word))
            memory_store(lockstep->memory, address, 4, word);
    }
}

static bool compare_memory(struct lockstep *lockstep)
{
    undo_stores(lockstep);
    uint32_t address = 0;
    if (!memory_differs(lockstep->model->memory, lockstep->memory, &address))
        return true;
    uint32_t expected = 0;
    uint32_t actual = 0;
    memory_load(lockstep->model->memory, address, 4, &expected);
    memory_load(lockstep->memory, address, 4, &actual);
    char what[MISMATCH_TEXT_SIZE];
    checker_say(what, "the word at 0x%08" PRIx32, address);
    return checker_say_words(blame(lockstep, what, "at the end"), expected, actual);
}

/* A fault stops the core until reset. */
static bool stays_stopped(struct lockstep *lockstep, enum isa_fault fault)
{
    const struct rig *rig = &lockstep->rig;
    bool retired = rig->retirement < rig->bus.bench.retirement;
    if (!retired && rig->bus.bench.fault == fault)
        return true;
    struct mismatch *mismatch = blame(lockstep, "the core", "after its fault");
    checker_say(mismatch->expected, "stopped, showing %s", isa_fault_names[fault]);
    return checker_say(mismatch->actual, retired ? "it retires more" : "fault_o changes");
}

/* Whether an instruction past the model's last may have made a data access. */
static bool may_access(const struct lockstep *lockstep)
{
    const struct rig *rig = &lockstep->rig;
    if (lockstep->model->stop == MODEL_SELF_JUMP)
        return false;
    return rig->retirement < rig->bus.bench.retirement ||
           rig->bus.bench.fault == ISA_FAULT_DATA_BUS;
}

/* Where the model found nothing to fetch, the core must have asked for the same word. A system's
 * own memories answer any fetch, and leave no trace of it. */
static bool missed_a_fetch(const struct lockstep *lockstep)
{
    const struct model *model = lockstep->model;
    const struct bus *bus = &lockstep->rig.bus;
    bool ran_off = model->stop == MODEL_RAN_OFF;
    if (bus->bench.system || (!ran_off && model->stop != MODEL_FETCH_NOT_CODE &&
                              model_core_fault(model->stop) != ISA_FAULT_FETCH_BUS))
        return false;
    uint32_t address = ran_off ? model->pc : model->refused.address;
    return address % 4 == 0 && !memory_is_code(lockstep->memory, address) &&
           !bus_refused_fetch(bus, address);
}

static bool compare_next_pc(struct lockstep *lockstep)
{
    const struct model *model = lockstep->model;
    const struct rig *rig = &lockstep->rig;
    const struct bus *bus = &rig->bus;
    bool retired = rig->retirement < bus->bench.retirement;
    if (retired ? rig->retirement->pc == model->pc
                : model->stop != MODEL_SELF_JUMP && !missed_a_fetch(lockstep))
        return true;
    struct mismatch *mismatch = checker_blame_last(
        lockstep, checker_blame(lockstep, model->pc, lockstep->tally.cycles, "next PC"));
    checker_say(mismatch->expected, "0x%08" PRIx32, model->pc);
    if (retired)
        return checker_say(mismatch->actual, "0x%08" PRIx32, rig->retirement->pc);
    if (bus->bench.fault == ISA_FAULT_FETCH_BUS && bus->refusals > 0)
        return checker_say(mismatch->actual, "a bus error, after a fetch from 0x%08" PRIx32,
                           bus_last_refused_fetch(bus));
    if (bus->bench.fault != ISA_FAULT_NONE)
        return checker_say_fault(mismatch->actual, bus->bench.fault);
    return checker_say(mismatch->actual, "a hang: nothing more retires");
}

static bool compare_settled(struct lockstep *lockstep)
{
    enum isa_fault fault = model_core_fault(lockstep->model->stop);
    bool faulted = fault != ISA_FAULT_NONE;
    bool agreed = checker_core_is_sound(lockstep) && (!faulted || stays_stopped(lockstep, fault)) &&
                  compare_next_pc(lockstep) &&
                  checker_no_extra_access(lockstep, faulted || !may_access(lockstep)) &&
                  compare_registers(lockstep, faulted) && compare_memory(lockstep);
    lockstep->mismatch.at_end = !agreed;
    return agreed;
}

bool lockstep_finish(struct lockstep *lockstep)
{
    if (lockstep->differs || lockstep->finished)
        return !lockstep->differs;
    lockstep->finished = true;
    /* A PC is compared when its instruction retires, which would leave a last jump unchecked. So
     * after a halt the core goes on until it shows where it went. */
    if (lockstep->model->stop == MODEL_SELF_JUMP || lockstep->model->stop == MODEL_RAN_OFF)
        checker_await_core(lockstep);
    rig_settle(&lockstep->rig);
    return compare_settled(lockstep);
}

/* The system's memories cannot take back the stores of unchecked instructions. */
static void adopt_stores(struct lockstep *lockstep)
{
    const struct rig *rig = &lockstep->rig;
    for (const struct bench_request *request = rig->access; request < rig->bus.bench.access;
         request++)
        for (uint32_t byte = 0; request->write && byte < 4; byte++)
            if (request->lanes & 8 >> byte)
                memory_store(lockstep->model->memory, (request->address & ~3U) + byte, 1,
                             request->data >> 8 * (3 - byte));
}

bool lockstep_reset(struct lockstep *lockstep)
{
    struct model *model = lockstep->model;
    struct rig *rig = &lockstep->rig;
    rig_settle(rig);
    adopt_stores(lockstep);
    if (!compare_settled(lockstep))
        return false;
    rig_restart(rig);
    memcpy(model->r, rig->bus.bench.peeked, sizeof model->r);
    model->pc = ISA_RESET_PC;
    model->flags = 0;
    model->enabled = false;
    lockstep->tally.cycles = lockstep_clock(lockstep);
    return checker_core_is_sound(lockstep) && checker_compare_start(lockstep);
}

void lockstep_reload(struct lockstep *lockstep)
{
    static const char when[] = "after the debugger's changes";
    const struct model *model = lockstep->model;
    struct tally *tally = &lockstep->tally;
    struct prologue prologue = prologue_make(model);
    bool ran = rig_run_prologue(&lockstep->rig, model->memory, &prologue);
    lockstep->rig.bus.bench.cycle = tally->cycles;
    lockstep->differs = lockstep->finished = lockstep->withheld = false;
    tally->checked = tally->since = model->retired;
    for (uint32_t reg = 0; reg < ISA_REGISTERS; reg++)
        tally->writers[reg] = CHECKER_NO_WRITER;
    if (!checker_core_is_sound(lockstep))
        return;
    if (ran) {
        struct state state = state_of(model);
        compare_state(lockstep, &state, &state, when);
        return;
    }
    struct mismatch *mismatch = blame(lockstep, "the core", when);
    checker_say(mismatch->expected, "after a reset, it runs the base instructions that make them");
    checker_say(mismatch->actual, "it does not");
}
