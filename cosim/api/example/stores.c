/* Steps a C program up to main, runs it to its end, and counts its stores.
 *
 *     cc stores.c $(pkg-config --cflags --libs sz32) -o stores
 *     ./stores ../primes.c
 */
#include <inttypes.h>
#include <stdio.h>
#include <sz32.h>

static void count_stores(void *context, const struct sz32_retirement *retirement)
{
    uint64_t *stores = context;
    for (size_t i = 0; i < retirement->access_count; i++)
        *stores += retirement->accesses[i].write;
}

int main(int argc, const char **argv)
{
    uint64_t stores = 0;
    struct sz32_config config = SZ32_CONFIG_DEFAULTS;
    config.programs = argc > 1 ? argv + 1 : NULL;
    config.core = "swift";
    config.observe = count_stores;
    config.context = &stores;
    struct sz32 *sz32 = sz32_open(&config);

    uint32_t entry = 0;
    if (sz32_find_symbol(sz32, "main", &entry)) {
        while (sz32_get_register(sz32, SZ32_PC) != entry && sz32_run(sz32, 1) == SZ32_PAUSED)
            continue;
        fprintf(stderr, "at main, argc is %" PRIu32 "\n", sz32_get_register(sz32, 4));
    }

    enum sz32_state state = sz32_run(sz32, SZ32_TO_THE_END);
    fprintf(stderr, "%s%" PRIu64 " stores in %" PRIu64 " cycles\n", sz32_get_report(sz32), stores,
            sz32_get_cycles(sz32));
    int status = state == SZ32_EXITED ? sz32_get_exit_code(sz32) : 1;
    sz32_close(sz32);
    return status;
}
