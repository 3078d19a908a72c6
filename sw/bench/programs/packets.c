/* A serial link: packets get a bitwise CRC-16 and SLIP framing, and a state machine takes them
 * back a byte at a time. One frame in eight is damaged on the way. */
#include "bench.h"

#include <stdbool.h>

enum {
    PACKETS = 400,
    LONGEST = 64,
    CRC_SIZE = 2
};
enum {
    END = 0xc0,
    ESCAPE = 0xdb,
    ESCAPED_END = 0xdc,
    ESCAPED_ESCAPE = 0xdd
};

struct receiver {
    uint8_t bytes[LONGEST + CRC_SIZE];
    size_t size;
    bool escaped;
    uint32_t checksum;
};

static uint16_t crc16(const uint8_t *bytes, size_t size)
{
    uint16_t crc = 0xffff;
    for (size_t i = 0; i < size; i++) {
        crc ^= (uint16_t)(bytes[i] << 8);
        for (int bit = 0; bit < 8; bit++)
            crc = (uint16_t)(crc & 0x8000 ? crc << 1 ^ 0x1021 : crc << 1);
    }
    return crc;
}

static size_t make_packet(uint8_t *packet, uint32_t *seed)
{
    size_t size = 1 + next_random(seed) % LONGEST;
    for (size_t i = 0; i < size; i++)
        packet[i] = (uint8_t)next_random(seed);
    uint16_t crc = crc16(packet, size);
    packet[size] = (uint8_t)(crc >> 8);
    packet[size + 1] = (uint8_t)crc;
    return size + CRC_SIZE;
}

static size_t make_frame(uint8_t *frame, const uint8_t *packet, size_t size)
{
    uint8_t *next = frame;
    for (size_t i = 0; i < size; i++) {
        if (packet[i] == END || packet[i] == ESCAPE) {
            *next++ = ESCAPE;
            *next++ = packet[i] == END ? ESCAPED_END : ESCAPED_ESCAPE;
        } else {
            *next++ = packet[i];
        }
    }
    *next++ = END;
    return (size_t)(next - frame);
}

static void receive(struct receiver *receiver, uint8_t byte)
{
    bool escaped = receiver->escaped;
    receiver->escaped = byte == ESCAPE;
    if (byte == END) {
        if (crc16(receiver->bytes, receiver->size) == 0)
            receiver->checksum = mix_bytes(receiver->checksum, receiver->bytes, receiver->size);
        receiver->size = 0;
    } else if (byte != ESCAPE && receiver->size < sizeof receiver->bytes) {
        if (escaped)
            byte = byte == ESCAPED_END ? END : ESCAPE;
        receiver->bytes[receiver->size++] = byte;
    }
}

uint32_t benchmark(uint32_t seed)
{
    struct receiver receiver = {0};
    for (int i = 0; i < PACKETS; i++) {
        uint8_t packet[LONGEST + CRC_SIZE], frame[2 * sizeof packet + 1];
        size_t size = make_frame(frame, packet, make_packet(packet, &seed));
        if (i % 8 == 0)
            frame[0] ^= 0x10;
        for (size_t k = 0; k < size; k++)
            receive(&receiver, frame[k]);
    }
    return receiver.checksum;
}
