# shellcheck shell=bash
variant 'shift for division' 1a 'first(' sed -i 's|b / 16|(b >> 4)|' decoded.c
variant 'unsigned weight' 1b 'weight -' sed -i 's/+= list->weight/+= (uint16_t)list->weight/' decoded.c
variant 'a case missed' 1c 'third(9, ' sed -i '/case 9:/d' decoded.c
variant 'pasted assembly' '1a 1b 1c' 'may not have this' sed -i '1a __asm__("nop");' decoded.c
variant 'packed' 2 'may not have this' sed -i 's/^struct /&__attribute__((packed)) /' record.h
variant 'a smaller type' 2 'its type was changed' sed -i 's/uint16_t port/uint8_t port/' record.h
variant 'arguments swapped' 3a 'weigh(0, 0, 0, 0, 1, 0): expected 0x00000005, got 0x00000006' \
    sed -i 's/- 4\]/- 8]/; t; s/- 8\]/- 4]/' calls.s
variant 'nothing saved' 3b 'not restored' sed -i 's/push .*//; s/popret .*/ret/' calls.s
variant 'scratch kept over a call' 3b '' sed -i 's/r8$/r1/; s/\[r8\]/[r1]/' calls.s
variant 'rounds the other way' '4a 4b 4c' 'the character 2: expected 0x00000001, got 0x00000002' \
    sed -i 's|\* 3 / 4|- (uint32_t)*text / 4|' dim.c
variant 'dims nothing' '4a 4b 4c' 'the character' sed -i 's/if (!\*text)/if (1)/' dim.c

from_starter() {
    sed "$1" "$STARTER/dim.c" >dim.c
}
variant 'no strlen' '4b 4c' '' from_starter 's/i < strlen(text)/text[i]/'
variant 'no strlen or double' 4c '' from_starter 's/i < strlen(text)/text[i]/; s|\* 0.75|* 3 / 4|'
