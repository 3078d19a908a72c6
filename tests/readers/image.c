/* The libFuzzer target for .mem images. */
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct image image;
    struct error error = {""};
    if (image_read_mem(&image, (const char *)data, size, INPUT_NAME, &error))
        check_image(&image);
    else
        check_refusal(&error);
    image_free(&image);
    return 0;
}
