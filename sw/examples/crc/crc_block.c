/* The accelerator's model, which runs on the host. */
#include <sz32_model.h>

#include "steps.h"

static uint32_t crc;

void sz32_model_write(uint32_t offset, uint32_t value, uint32_t mask)
{
    (void)mask;
    crc = offset >= 32 ? crc_steps(crc ^ value, 32) : value;
}

uint32_t sz32_model_read(uint32_t offset, uint32_t *value)
{
    (void)offset;
    *value = crc;
    return UINT32_MAX;
}
