/* Keeps the sites, and takes a stream of records to them, to the paths and to the timing. */
#include "profile/recorder.h"

#include "model/pages.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_ROOM = 4096
};

static void describe(const struct recorder *recorder, struct site *site, uint32_t word)
{
    site->word = word;
    site->shape = timing_shape(&recorder->timing, word);
    site->move = recorder_move(site->shape.op);
}

bool recorder_open(struct recorder *recorder, const struct recorder_setup *setup)
{
    const uint32_t ram_size = setup->model->memory->size;
    *recorder = (struct recorder){.model = setup->model,
                                  .sites = reallocarray(NULL, FIRST_ROOM, sizeof *recorder->sites),
                                  .site_count = 1,
                                  .site_room = FIRST_ROOM,
                                  .site_numbers = pages_reserve(ram_size),
                                  .ram_size = ram_size,
                                  .before_reset = setup->reset_after};
    if (!recorder->sites || !recorder->site_numbers ||
        !paths_open(&recorder->paths, setup->functions, ram_size, setup->most_paths))
        return false;
    timing_start(&recorder->timing, setup->timing);
    memcpy(recorder->registers, setup->model->r, sizeof recorder->registers);
    recorder->sites[0] = (struct site){.pc = FUNCTIONS_INTERRUPT};
    describe(recorder, &recorder->sites[0], ISA_INTERRUPT);
    paths_move(&recorder->paths, MOVE_ANEW, 0, setup->model->pc, 0);
    return true;
}

void recorder_close(struct recorder *recorder)
{
    paths_close(&recorder->paths);
    pages_release(recorder->site_numbers, recorder->ram_size);
    free(recorder->sites);
    *recorder = (struct recorder){0};
}

/* Returns its number, or 0 on failure. */
static uint32_t add_site(struct recorder *recorder, uint32_t pc, uint32_t word)
{
    if (recorder->site_count == recorder->site_room) {
        size_t room = 2 * (size_t)recorder->site_room;
        struct site *sites =
            recorder->failed ? NULL : reallocarray(recorder->sites, room, sizeof *sites);
        recorder->failed = !sites;
        if (!sites)
            return 0;
        recorder->sites = sites;
        recorder->site_room = (uint32_t)room;
    }
    struct site *site = &recorder->sites[recorder->site_count];
    *site = (struct site){.pc = pc};
    describe(recorder, site, word);
    return recorder->site_count++;
}

static inline uint32_t find_site(struct recorder *recorder, uint32_t pc, uint32_t word,
                                 uint32_t second)
{
    uint32_t *number = &recorder->site_numbers[pc / 4];
    if (__builtin_expect(*number == 0, false))
        *number = add_site(recorder, pc, word);
    struct site *site = &recorder->sites[*number];
    if (__builtin_expect(site->word != word, false))
        describe(recorder, site, word);
    site->second = second;
    return *number;
}

struct site *recorder_site(struct recorder *recorder, uint32_t pc, uint32_t word, uint32_t second)
{
    uint32_t number = find_site(recorder, pc, word, second);
    return &recorder->sites[number];
}

static inline void arrive(struct recorder *recorder, uint32_t pc)
{
    if (recorder->move != MOVE_ON || !spot_holds(recorder->paths.here, pc))
        paths_move(&recorder->paths, recorder->move, recorder->pc, pc, recorder->registers[ISA_SP]);
}

static struct payer payer_of(struct recorder *recorder, uint32_t site, uint32_t path)
{
    return (struct payer){&recorder->sites[site].costs, &recorder->paths.all[path].costs};
}

void recorder_observe(struct recorder *recorder, const struct record *record, uint64_t cycle)
{
    arrive(recorder, record->pc);
    uint32_t number = 0;
    if (record->word == ISA_INTERRUPT)
        paths_move(&recorder->paths, MOVE_INTERRUPT, record->pc, FUNCTIONS_INTERRUPT,
                   record->values[ISA_SP]);
    else
        number = find_site(recorder, record->pc, record->word, record->second);
    const struct site *site = &recorder->sites[number];
    const struct payer own = payer_of(recorder, number, recorder->paths.here.path);
    own.site->instructions++;
    own.path->instructions++;
    timing_charge(&recorder->timing, &site->shape, record, recorder->registers, cycle, own,
                  payer_of(recorder, recorder->site, recorder->path));

    for (uint32_t left = record->written; left != 0; left &= left - 1)
        recorder->registers[__builtin_ctz(left)] = record->values[__builtin_ctz(left)];
    recorder->site = number;
    recorder->path = recorder->paths.here.path;
    recorder->pc = site->pc;
    recorder->move = site->move;
    if (recorder->before_reset > 0 && --recorder->before_reset == 0) {
        recorder->move = MOVE_ANEW;
        timing_reset(&recorder->timing);
    }
}

void recorder_end(struct recorder *recorder)
{
    if (recorder->move != MOVE_ANEW)
        arrive(recorder, recorder->model->pc);
}
