/* What a program can ask of the sz32 that it runs on. */
#ifndef SZ32_H
#define SZ32_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The C library's clocks take a cycle for a microsecond, and reset for the start of 1970. A system
 * on a chip has its real rate instead, SOC_HERTZ, and no sz32_instructions. */
#define SZ32_CYCLES_PER_SECOND 1000000

/* Counts since reset. They repeat exactly from run to run. */
uint64_t sz32_cycles(void);
uint64_t sz32_instructions(void);

/* The bits of the feature word. */
#define SZ32_HAS_BASE 1
#define SZ32_HAS_EXT 2
#define SZ32_HAS_MUL 4
#define SZ32_HAS_DIV 8
#define SZ32_HAS_IRQ 16
#define SZ32_HAS_CUSTOM 32

/* What this core has, whatever the program was compiled for. */
uint32_t sz32_features(void);

#ifdef __cplusplus
}
#endif

#endif
