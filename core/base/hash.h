/* For tables in memory. No file holds these values, so they may change. */
#ifndef DRL_BASE_HASH_H
#define DRL_BASE_HASH_H

#include <drawlane/api.h>

/* Takes in one more value. The high bits are the best mixed. */
static inline uint64_t drl_hash_mix(uint64_t hash, uint64_t value) {
    return (hash ^ (hash >> 29) ^ value) * UINT64_C(0x9E3779B97F4A7C15);
}

/* FNV-1a. */
static inline uint32_t drl_hash_text(const char *text, size_t length) {
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 16777619u;
    }
    return hash;
}

#endif
