/* A system's serial port. <soc.h> names each one: sz32_uart_put(SOC_UART, 'A'). */
#ifndef SZ32_UART_H
#define SZ32_UART_H

#include <stdint.h>

struct sz32_uart {
    volatile uint32_t send;
    const volatile uint32_t receive;
    const volatile uint32_t status;
};

/* What comes with a received byte. */
enum {
    SZ32_UART_READY = 1 << 8,
    SZ32_UART_BROKEN = 1 << 9,   /* it had no stop bit; with a byte of 0, that is a break */
    SZ32_UART_OVERRUN = 1 << 10, /* the one before it was lost */
};

/* Waits until the last byte has left. */
static inline void sz32_uart_drain(const struct sz32_uart *uart)
{
    while (uart->status & 1)
        continue;
}

static inline void sz32_uart_put(struct sz32_uart *uart, uint8_t byte)
{
    sz32_uart_drain(uart);
    uart->send = byte;
}

/* 0 if nothing has come; otherwise the byte, with the bits above. */
static inline uint32_t sz32_uart_poll(struct sz32_uart *uart)
{
    return uart->receive;
}

/* Waits for a whole byte. A break gives -1. */
static inline int sz32_uart_get(struct sz32_uart *uart)
{
    for (;;) {
        uint32_t word = sz32_uart_poll(uart) & ~(uint32_t)SZ32_UART_OVERRUN;
        if (word == (SZ32_UART_READY | SZ32_UART_BROKEN))
            return -1;
        if (word >> 8 == SZ32_UART_READY >> 8)
            return (uint8_t)word;
    }
}

#endif
