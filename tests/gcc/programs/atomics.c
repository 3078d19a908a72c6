/* Atomic operations of each size, and thread-local variables. */
#include <assert.h>
#include <stdint.h>
#include <stdio.h>

#define EXERCISE(type)                                                                             \
    do {                                                                                           \
        static type plain = 6;                                                                     \
        type expected = 1;                                                                         \
        assert(__atomic_fetch_add(&plain, 250, __ATOMIC_SEQ_CST) == 6 && plain == (type)256);      \
        assert(__atomic_exchange_n(&plain, 12, __ATOMIC_RELAXED) == (type)256);                    \
        assert(__atomic_nand_fetch(&plain, 5, __ATOMIC_SEQ_CST) == (type)-5);                      \
        assert(__sync_fetch_and_xor(&plain, (type)-1) == (type)-5);                                \
        assert(!__atomic_compare_exchange_n(&plain, &expected, 9, 0, 5, 5) && expected == 4);      \
        assert(__atomic_compare_exchange_n(&plain, &expected, 9, 0, 5, 5));                        \
        assert(__sync_bool_compare_and_swap(&plain, 9, 2) && __atomic_load_n(&plain, 5) == 2);     \
        __sync_lock_release(&plain);                                                               \
        assert(plain == 0);                                                                        \
    } while (0)

struct triple {
    int32_t values[3];
};

static _Thread_local volatile int32_t own = 41;

int main(void)
{
    EXERCISE(uint8_t);
    EXERCISE(uint16_t);
    EXERCISE(uint32_t);
    EXERCISE(uint64_t);

    static struct triple shared = {{1, 2, 3}};
    struct triple mine = {{4, 5, 6}};
    __atomic_exchange(&shared, &mine, &mine, __ATOMIC_SEQ_CST);
    assert(mine.values[2] == 3 && shared.values[2] == 6);
    assert(!__atomic_compare_exchange(&shared, &mine, &mine, 0, 5, 5) && mine.values[2] == 6);

    own++;
    printf("%d\n", (int)own);
    return 0;
}
