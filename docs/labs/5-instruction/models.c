/* What the three instructions do. These run on the host, beside your Verilog. */
#include <stdint.h>

uint32_t hamming(uint32_t a, uint32_t b, uint32_t c);
uint32_t sad(uint32_t a, uint32_t b, uint32_t c);
uint32_t gcd(uint32_t a, uint32_t b, uint32_t c);

/* The number of bits in which a and b differ. */
uint32_t hamming(uint32_t a, uint32_t b, uint32_t c)
{
    (void)c;
    return (uint32_t)__builtin_popcount(a ^ b);
}

/* c, plus the distance between each unsigned byte of a and the same byte of b. */
uint32_t sad(uint32_t a, uint32_t b, uint32_t c)
{
    for (uint32_t shift = 0; shift < 32; shift += 8)
        c += (uint32_t)__builtin_abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
    return c;
}

/* The greatest common divisor of two unsigned numbers. With 0, it is the other number. */
uint32_t gcd(uint32_t a, uint32_t b, uint32_t c)
{
    return b == 0 ? a : gcd(b, a % b, c);
}
