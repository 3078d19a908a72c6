/* Compares what the core really holds, not what its trace port says: after reset, and at the end.
 */
#include "lockstep/checker.h"

#include <inttypes.h>
#include <string.h>

struct state {
    uint32_t r[ISA_REGISTERS];
    uint32_t flags;
};

/* The last checked instruction is the nearest that there is to blame. */
static struct mismatch *blame(struct lockstep *lockstep, const char *what, const char *when)
{
    uint32_t pc = lockstep->model->pc;
    if (model_core_fault(lockstep->model->stop) == ISA_FAULT_NONE)
        lockstep_history(lockstep, &pc, 1);
    return checker_blame(lockstep, pc, lockstep->cycles, "%s %s", what, when);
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
        return checker_say_words(blame(lockstep, what, when), state->r[reg], real);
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
    if (!faulted) {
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

bool lockstep_finish(struct lockstep *lockstep)
{
    if (lockstep->differs)
        return false;
    rig_settle(&lockstep->rig);
    enum isa_fault fault = model_core_fault(lockstep->model->stop);
    bool faulted = fault != ISA_FAULT_NONE;
    return checker_core_is_sound(lockstep) && (!faulted || stays_stopped(lockstep, fault)) &&
           checker_no_extra_access(lockstep, faulted || !may_access(lockstep)) &&
           compare_registers(lockstep, faulted) && compare_memory(lockstep);
}
