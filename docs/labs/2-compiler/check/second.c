#include <stddef.h>

#include "../lab.h"
#include "common/trial.h"

enum {
    LONGEST = 8
};

static struct parcel parcels[LONGEST];

static const struct parcel *make_list(uint32_t length)
{
    const struct parcel *list = NULL;
    for (uint32_t i = 0; i < length; i++) {
        uint32_t bits = trial_random();
        parcels[i] = (struct parcel){.zone = bits >> 31 ? 200 : 1,
                                     .marks = (uint8_t)bits,
                                     .weight = (int16_t)(bits >> 8),
                                     .price = (int32_t)(trial_random() % 1000),
                                     .next = list};
        list = &parcels[i];
    }
    return list;
}

void trial(void)
{
    trial_word((uint32_t)second(NULL, 1), "second(NULL, 1)");
    for (uint32_t n = 0; n < 60; n++) {
        const struct parcel *one = make_list(1);
        uint32_t a = n % 3 ? one->zone : 1 + 256 * (n % 2);
        trial_word((uint32_t)second(one, a),
                   "second({zone %u, marks 0x%02x, weight %d, price %d, next NULL}, %u)", one->zone,
                   one->marks, one->weight, one->price, a);
    }
    for (uint32_t n = 0; n < 60; n++) {
        uint32_t length = 2 + n % (LONGEST - 1), a = n % 2 ? 200 : 1;
        trial_word((uint32_t)second(make_list(length), a), "second(a list of %u parcels, %u)",
                   length, a);
    }
}
