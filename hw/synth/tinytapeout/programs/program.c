/* Uses every pin: takes a byte from the UART, works on it in the PSRAM, answers, and then faults.
 */
#include <soc.h>

enum {
    ROUNDS = 4,
    ALL_PINS = 0xf,
    COMPUTING = 0x5,
    DONE = 0xa
};

static volatile uint32_t sums[ROUNDS + 1];

int main(void)
{
    sums[0] = (uint32_t)sz32_uart_get(SOC_UART);
    uint32_t switches = sz32_gpio_read(SOC_GPIO);

    sz32_gpio_write(SOC_GPIO, ALL_PINS, COMPUTING);
    for (uint32_t n = 1; n <= ROUNDS; n++)
        sums[n] = sums[n - 1] * 0x9e3779b1U + sums[n - 1] / (switches + n);
    sz32_gpio_write(SOC_GPIO, ALL_PINS, DONE);

    sz32_uart_put(SOC_UART, (uint8_t)(sums[ROUNDS] >> 24));
    sz32_uart_drain(SOC_UART);
    SOC_SYSTEM_EXIT = 0;
    return (int)*(const volatile uint32_t *)(SOC_GPIO_BASE + SOC_GPIO_BYTES);
}
