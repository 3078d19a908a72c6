# shellcheck shell=bash
# One system is built for these three.
three_slips() {
    sed -i 's/i < 32/i < 31/' hamming.v
    sed -i "s/result_o = c_i;/result_o = 32'd0;/" sad.v
    sed -i "/else if (!a_q\[0\]/,/twos_q + /d; s/(\(._q - ._q\)) >> 1/\1/" gcd.v
}
variant 'a bit lost, no total, and only subtraction' '1 2b 3a 3b 4c' 'a hang' three_slips

variant 'aligned words only' 3b 'misaligned' sed -i 's/(uintptr_t)window % 4/0/' difference.c
variant 'little-endian' 3b '1 bytes past a multiple of 4' \
    sed -i 's/\] << 8/] >> 8/; s/\] >> (32/] << (32/' difference.c
variant 'no work' '3a 3b' 'expected' sed -i 's/i < BLOCK_BYTES \/ 4/i < 1/' difference.c
variant 'a divider' '4a 4b 4c' 'may not have this' sed -i 's/a_q - b_q/a_q % b_q/' gcd.v
variant 'plain C' '3a 3b' '' cp "$STARTER/difference.c" .
