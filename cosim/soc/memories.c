/* The flash and the PSRAMs on a system's pins. They hold the core's copy of those two memories. */
#include "soc/outside.h"

#include "base/random.h"
#include "qspi/pmod.h"
#include "soc/map.h"

#include <stdlib.h>

enum {
    DELAY,
    ACTIVE,
    SCK,
    CS_N,
    RAM_CS_N,
    DRIVE,
    OUT,
    IN,
};

enum {
    CHIP_ADDRESSES = 16 << 20,
    RAMS_AT_REST = 3,
    REST_CLOCKS = 4, /* with no PSRAM selected, after which no write is under way */
};

struct memories {
    struct pmod *pmod;
    uint64_t seen, rests_at; /* clocks */
};

static struct pmod_contents contents_of(const struct outside *outside, enum soc_role role)
{
    const struct soc_device *device = soc_off_chip(outside->soc, role);
    if (!device)
        return (struct pmod_contents){0};
    return (struct pmod_contents){outside->bench->bytes + device->base,
                                  device->base % CHIP_ADDRESSES, device->size};
}

static struct pmod *create(const struct outside *outside, struct error *error)
{
    const struct surroundings *surroundings = outside->surroundings;
    struct random random = random_start(surroundings->seed, 0);
    const struct pmod_config config = {
        .hertz = outside->soc->hertz,
        .pad_delay = surroundings->pad_delay,
        .mode = surroundings->random ? random_below(&random, PMOD_MODES) : PMOD_POWER_ON,
        .flash = contents_of(outside, SOC_ROM),
        .ram = contents_of(outside, SOC_RAM),
    };
    return pmod_create(&config, error);
}

static void connect_memories(struct outside *outside)
{
    if (outside->surroundings->has_read_delay)
        outside->pins[DELAY] = outside->surroundings->read_delay;
}

static void clock_memories(struct outside *outside)
{
    struct memories *memories = outside->state;
    const uint32_t *levels = outside->pins;
    const struct pmod_pins pins = {.active = levels[ACTIVE],
                                   .sck = levels[SCK],
                                   .flash_cs_n = levels[CS_N],
                                   .drive = levels[DRIVE],
                                   .ram_cs_n = (uint8_t)levels[RAM_CS_N],
                                   .out = (uint8_t)levels[OUT]};
    uint64_t now = outside->bench->cycle;
    uint8_t lines = 0;
    struct error error;
    bool sound = memories->pmod || (memories->pmod = create(outside, &error));
    /* The bench shows no clock of a reset, in which the pins float. */
    while (sound && ++memories->seen < now)
        sound = pmod_clock(memories->pmod, &(struct pmod_pins){0}, &lines, &error);
    if (!sound || !pmod_clock(memories->pmod, &pins, &lines, &error)) {
        outside_fail(outside, "the chips on %s: %s", outside->device->name, error.text);
        return;
    }
    memories->seen = now;
    if (pins.ram_cs_n != RAMS_AT_REST)
        memories->rests_at = now + REST_CLOCKS;
    outside->pins[IN] = lines;
    outside->busy = now < memories->rests_at;
    outside->wake = 0;
}

static void close_memories(struct outside *outside)
{
    free(((struct memories *)outside->state)->pmod);
}

const struct outside_kind outside_memories = {.state_size = sizeof(struct memories),
                                              .connect = connect_memories,
                                              .clock = clock_memories,
                                              .close = close_memories};
