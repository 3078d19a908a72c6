/* The benchmarks' main. `PROGRAM ROUNDS` prints one checksum of that many rounds.
 *
 * It uses no stdio, so that a program's code size is its own and that of what it calls. */
#include "bench.h"

#include <unistd.h>

uint32_t mix_bytes(uint32_t checksum, const void *bytes, size_t size)
{
    const uint8_t *byte = bytes;
    for (size_t i = 0; i < size; i++)
        checksum = mix(checksum, byte[i]);
    return checksum;
}

void make_text(char *text, size_t size, uint32_t seed)
{
    static const char *const words[32] = {
        "the ",    "of ",    "to ",      "and ",     "in ",      "is ",      "on ",      "at ",
        "sensor ", "motor ", "battery ", "link ",    "reading ", "started ", "stopped ", "failed ",
        "low ",    "high ",  "retry ",   "timeout ", "0x",       "10.",      "192.",     "7",
        "42 ",     "2048 ",  "-",        "mV ",      "ok\n",     "error\n",  "done.\n",  "\n",
    };
    const char *word = "";
    for (size_t i = 0; i + 1 < size; i++) {
        if (!*word)
            word = words[next_random(&seed) % LENGTH(words)];
        text[i] = *word++;
    }
    text[size - 1] = '\0';
}

void require(int condition)
{
    if (!condition)
        _exit(1);
}

int main(int argc, char **argv)
{
    require(argc == 2);
    uint32_t rounds = 0;
    for (const char *digit = argv[1]; *digit; digit++)
        rounds = rounds * 10 + (uint32_t)(*digit - '0');

    uint32_t checksum = 0;
    for (uint32_t round = 1; round <= rounds; round++)
        checksum = mix(checksum, benchmark(round * 0x9e3779b9));

    char line[9] = {[8] = '\n'};
    for (int i = 0; i < 8; i++)
        line[i] = "0123456789abcdef"[checksum >> (28 - 4 * i) & 15];
    return write(STDOUT_FILENO, line, sizeof line) != sizeof line;
}
