#ifndef DRL_ASSETS_BYTE_ORDER_H
#define DRL_ASSETS_BYTE_ORDER_H

#include <stdint.h>

static inline uint64_t drl_little_endian(const uint8_t *bytes, uint32_t size) {
    uint64_t value = 0;
    for (uint32_t i = 0; i < size; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}

static inline uint64_t drl_big_endian(const uint8_t *bytes, uint32_t size) {
    uint64_t value = 0;
    for (uint32_t i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static inline uint32_t drl_little_16(const uint8_t *bytes) {
    return (uint32_t)drl_little_endian(bytes, 2);
}

static inline uint32_t drl_little_32(const uint8_t *bytes) {
    return (uint32_t)drl_little_endian(bytes, 4);
}

#endif
