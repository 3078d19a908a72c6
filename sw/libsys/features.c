/* Reads the core's feature word. */
#include <sz32.h>

uint32_t sz32_features(void)
{
    uint32_t features = 0;
    __asm__("feat %0" : "=r"(features));
    return features;
}
