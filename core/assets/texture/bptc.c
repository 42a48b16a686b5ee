#include "core/assets/texture/bptc.h"

#include "core/assets/formats/byte_order.h"

enum {
    PARTITIONS = 64,
    MAX_SUBSETS = 3,
    ALPHA = 3,
    HALF_ONE = 0x3C00,
    HALF_SIGN = 0x8000,
};

/* For each partition, the subset of each texel: one bit for two subsets, and two bits for three. */
static const uint16_t two_subsets[PARTITIONS] = {
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22,
};

static const uint32_t three_subsets[PARTITIONS] = {
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254,
};

/* Each subset has an anchor texel, whose index is stored without its top bit. That of the first
 * subset is texel 0. */
static const uint8_t second_of_two_anchors[PARTITIONS] = {
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2,  2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8,  2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15,
};

static const uint8_t second_of_three_anchors[PARTITIONS] = {
    3,  3,  15, 15, 8, 3,  15, 15, 8,  8,  6, 6,  6, 5,  3, 3,  3,  3,  8,  15, 3,  3,
    6,  10, 5,  8,  8, 6,  8,  5,  15, 15, 8, 15, 3, 5,  6, 10, 8,  15, 15, 3,  15, 5,
    15, 15, 15, 15, 3, 15, 5,  5,  5,  8,  5, 10, 5, 10, 8, 13, 15, 12, 3,  3,
};

static const uint8_t third_of_three_anchors[PARTITIONS] = {
    15, 8, 8, 3,  15, 15, 3,  8,  15, 15, 15, 15, 15, 15, 15, 8,  15, 8,  15, 3,  15, 8,
    15, 8, 3, 15, 6,  10, 15, 15, 10, 8,  15, 3,  15, 10, 10, 8,  9,  10, 6,  15, 8,  15,
    3,  6, 6, 8,  15, 3,  15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 3,  15, 15, 8,
};

/* The bits of a block that have not been read, lowest first. */
typedef struct bit_queue {
    uint64_t low;
    uint64_t high;
} bit_queue;

static bit_queue bits_of(const uint8_t *block) {
    return (bit_queue){drl_little_endian(block, 8), drl_little_endian(block + 8, 8)};
}

static uint32_t take(bit_queue *bits, uint32_t count) {
    if (count == 0) {
        return 0;
    }
    const uint32_t value = (uint32_t)bits->low & ((1u << count) - 1);
    bits->low = bits->low >> count | bits->high << (64 - count);
    bits->high >>= count;
    return value;
}

typedef struct partition {
    uint32_t subset_count;
    uint32_t number;
} partition;

static uint32_t subset_of(partition shape, uint32_t texel) {
    if (shape.subset_count == MAX_SUBSETS) {
        return three_subsets[shape.number] >> (2 * texel) & 3;
    }
    return shape.subset_count == 2 ? (uint32_t)two_subsets[shape.number] >> texel & 1 : 0;
}

static bool is_anchor(partition shape, uint32_t texel) {
    if (shape.subset_count == MAX_SUBSETS) {
        return texel == 0 || texel == second_of_three_anchors[shape.number] ||
               texel == third_of_three_anchors[shape.number];
    }
    return texel == 0 || (shape.subset_count == 2 && texel == second_of_two_anchors[shape.number]);
}

/* Reads each texel's index, and gives the weight of its second endpoint, in 64ths. */
static void take_weights(bit_queue *bits, partition shape, uint32_t index_bits,
                         int32_t weights[DRL_BLOCK_TEXELS]) {
    const uint32_t last = (1u << index_bits) - 1;
    for (uint32_t texel = 0; texel < DRL_BLOCK_TEXELS; texel++) {
        const uint32_t index = take(bits, index_bits - is_anchor(shape, texel));
        weights[texel] = (int32_t)((64 * index + last / 2) / last);
    }
}

static int32_t interpolate(int32_t first, int32_t second, int32_t weight) {
    return (first * (64 - weight) + second * weight + 32) >> 6;
}

/* By subset, then by end, then by channel. */
typedef struct endpoints {
    int32_t values[MAX_SUBSETS][2][4];
} endpoints;

/* But for the first, each member counts bits. */
typedef struct bc7_mode {
    uint8_t subset_count;
    uint8_t partition;
    uint8_t rotation;
    uint8_t index_choice;
    uint8_t color;
    uint8_t alpha;
    uint8_t low_bits; /* of a subset: 1 that both its ends share, or 1 for each */
    uint8_t index;
    uint8_t second_index;
} bc7_mode;

static const bc7_mode bc7_modes[] = {
    {3, 4, 0, 0, 4, 0, 2, 3, 0}, {2, 6, 0, 0, 6, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 2, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 2, 4, 0}, {2, 6, 0, 0, 5, 5, 2, 2, 0},
};

/* Appends the endpoint's low bit if the mode has one, and scales each channel to a byte. */
static void widen_bc7_endpoint(const bc7_mode *mode, uint32_t low_bit, int32_t channels[4]) {
    const uint32_t extra = mode->low_bits > 0;
    for (uint32_t channel = 0; channel < 4; channel++) {
        const uint32_t stored = channel == ALPHA ? mode->alpha : mode->color;
        const uint32_t value = ((uint32_t)channels[channel] << extra | low_bit)
                               << (8 - stored - extra);
        channels[channel] = stored ? (int32_t)(value | value >> (stored + extra)) : UINT8_MAX;
    }
}

static void take_bc7_endpoints(bit_queue *bits, const bc7_mode *mode, endpoints *ends) {
    const uint32_t count = 2u * mode->subset_count;
    for (uint32_t channel = 0; channel < 4; channel++) {
        for (uint32_t i = 0; i < count; i++) {
            ends->values[i / 2][i % 2][channel] =
                (int32_t)take(bits, channel == ALPHA ? mode->alpha : mode->color);
        }
    }
    uint32_t low_bit = 0;
    for (uint32_t i = 0; i < count; i++) {
        low_bit = i % 2 < mode->low_bits ? take(bits, 1) : low_bit;
        widen_bc7_endpoint(mode, low_bit, ends->values[i / 2][i % 2]);
    }
}

void drl_bc7_decode(const uint8_t *block, uint8_t texels[DRL_BLOCK_TEXELS][4]) {
    if (block[0] == 0) {
        memset(texels, 0, DRL_BLOCK_TEXELS * sizeof(*texels)); /* a reserved mode */
        return;
    }
    const uint32_t number = (uint32_t)__builtin_ctz(block[0]);
    const bc7_mode *mode = &bc7_modes[number];
    bit_queue bits = bits_of(block);
    take(&bits, number + 1);
    const partition shape = {mode->subset_count, take(&bits, mode->partition)};
    const uint32_t rotation = take(&bits, mode->rotation);
    const uint32_t color_set = take(&bits, mode->index_choice);
    const uint32_t alpha_set = mode->second_index ? 1 - color_set : 0;
    endpoints ends = {0};
    take_bc7_endpoints(&bits, mode, &ends);
    int32_t weights[2][DRL_BLOCK_TEXELS] = {0};
    take_weights(&bits, shape, mode->index, weights[0]);
    if (mode->second_index) {
        take_weights(&bits, shape, mode->second_index, weights[1]);
    }
    /* A rotation swaps alpha with one of the other channels. */
    uint32_t places[4] = {0, 1, 2, ALPHA};
    if (rotation) {
        places[rotation - 1] = ALPHA;
        places[ALPHA] = rotation - 1;
    }
    for (uint32_t texel = 0; texel < DRL_BLOCK_TEXELS; texel++) {
        const uint32_t subset = subset_of(shape, texel);
        for (uint32_t channel = 0; channel < 4; channel++) {
            texels[texel][places[channel]] = (uint8_t)interpolate(
                ends.values[subset][0][channel], ends.values[subset][1][channel],
                weights[channel == ALPHA ? alpha_set : color_set][texel]);
        }
    }
}

typedef struct bc6h_mode {
    uint8_t code; /* the block's first two bits, or five if those are above 1 */
    uint8_t subset_count;
    bool has_deltas;  /* the other endpoints are differences from the first */
    uint8_t bits;     /* of each channel of the first endpoint */
    uint8_t other[3]; /* bits of the other endpoints, by channel */
    /* The endpoints' bits, in the order stored. Each run is a channel, an endpoint from 0 to 3, and
     * its first and last bit in hexadecimal. */
    const char *runs;
} bc6h_mode;

static const bc6h_mode bc6h_modes[] = {
    {0,
     2,
     true,
     10,
     {5, 5, 5},
     "g244 b244 b344 r009 g009 b009 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 "
     "r304 b333"},
    {1,
     2,
     true,
     7,
     {6, 6, 6},
     "g255 g344 g355 r006 b300 b311 b244 g006 b255 b322 g244 b006 b333 b355 b344 r105 g203 "
     "g105 g303 b105 b203 r205 r305"},
    {2,
     2,
     true,
     11,
     {5, 4, 4},
     "r009 g009 b009 r104 r0AA g203 g103 g0AA b300 g303 b103 b0AA b311 b203 r204 b322 r304 "
     "b333"},
    {6,
     2,
     true,
     11,
     {4, 5, 4},
     "r009 g009 b009 r103 r0AA g344 g203 g104 g0AA g303 b103 b0AA b311 b203 r203 b300 b322 "
     "r303 g244 b333"},
    {10,
     2,
     true,
     11,
     {4, 4, 5},
     "r009 g009 b009 r103 r0AA b244 g203 g103 g0AA b300 g303 b104 b0AA b203 r203 b311 b322 "
     "r303 b344 b333"},
    {14,
     2,
     true,
     9,
     {5, 5, 5},
     "r008 b244 g008 g244 b008 b344 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 "
     "r304 b333"},
    {18,
     2,
     true,
     8,
     {6, 5, 5},
     "r007 g344 b244 g007 b322 g244 b007 b333 b344 r105 g203 g104 b300 g303 b104 b311 b203 "
     "r205 r305"},
    {22,
     2,
     true,
     8,
     {5, 6, 5},
     "r007 b300 b244 g007 g255 g244 b007 g355 b344 r104 g344 g203 g105 g303 b104 b311 b203 "
     "r204 b322 r304 b333"},
    {26,
     2,
     true,
     8,
     {5, 5, 6},
     "r007 b311 b244 g007 b255 g244 b007 b355 b344 r104 g344 g203 g104 b300 g303 b105 b203 "
     "r204 b322 r304 b333"},
    {30,
     2,
     false,
     6,
     {6, 6, 6},
     "r005 g344 b300 b311 b244 g005 g255 b255 b322 g244 b005 g355 b333 b355 b344 r105 g203 "
     "g105 g303 b105 b203 r205 r305"},
    {3, 1, false, 10, {10, 10, 10}, "r009 g009 b009 r109 g109 b109"},
    {7, 1, true, 11, {9, 9, 9}, "r009 g009 b009 r108 r0AA g108 g0AA b108 b0AA"},
    {11, 1, true, 12, {8, 8, 8}, "r009 g009 b009 r107 r0BB r0AA g107 g0BB g0AA b107 b0BB b0AA"},
    {15,
     1,
     true,
     16,
     {4, 4, 4},
     "r009 g009 b009 r103 r0FF r0EE r0DD r0CC r0BB r0AA g103 g0FF g0EE g0DD g0CC g0BB g0AA "
     "b103 b0FF b0EE b0DD b0CC b0BB b0AA"},
};

static const bc6h_mode *take_bc6h_mode(bit_queue *bits) {
    uint32_t code = take(bits, 2);
    code |= code > 1 ? take(bits, 3) << 2 : 0;
    for (size_t i = 0; i < DRL_COUNT_OF(bc6h_modes); i++) {
        if (bc6h_modes[i].code == code) {
            return &bc6h_modes[i];
        }
    }
    return NULL;
}

static uint32_t digit_value(char digit) {
    return (uint32_t)(digit <= '9' ? digit - '0' : digit - 'A' + 10);
}

static void take_bc6h_endpoints(bit_queue *bits, const char *runs, endpoints *ends) {
    for (const char *run = runs; *run; run += run[4] ? 5 : 4) {
        const uint32_t channel = run[0] == 'r' ? 0 : run[0] == 'g' ? 1 : 2;
        const uint32_t end = digit_value(run[1]);
        const uint32_t first = digit_value(run[2]);
        const uint32_t count = digit_value(run[3]) + 1 - first;
        ends->values[end / 2][end % 2][channel] |= (int32_t)(take(bits, count) << first);
    }
}

static int32_t extend_sign(int32_t value, uint32_t bits) {
    const int32_t sign = 1 << (bits - 1);
    return (value ^ sign) - sign;
}

/* Scales an endpoint of `bits` to 16 bits, or to 15 and a sign. */
static int32_t widen_bc6h_endpoint(int32_t stored, uint32_t bits, bool is_signed) {
    const int32_t value = is_signed ? extend_sign(stored, bits) : stored;
    if (bits == 16 || value == 0) {
        return value;
    }
    const int32_t magnitude = value < 0 ? -value : value;
    const int32_t largest = (1 << (bits - is_signed)) - 1;
    const int32_t scaled =
        magnitude >= largest ? 0xFFFF >> is_signed : (2 * magnitude + 1) << (15 - bits);
    return value < 0 ? -scaled : scaled;
}

static void widen_bc6h_endpoints(const bc6h_mode *mode, bool is_signed, endpoints *ends) {
    for (uint32_t channel = 0; channel < 3; channel++) {
        const int32_t base = ends->values[0][0][channel];
        for (uint32_t i = 0; i < 2u * mode->subset_count; i++) {
            int32_t *value = &ends->values[i / 2][i % 2][channel];
            if (i > 0 && mode->has_deltas) {
                *value =
                    (base + extend_sign(*value, mode->other[channel])) & ((1 << mode->bits) - 1);
            }
            *value = widen_bc6h_endpoint(*value, mode->bits, is_signed);
        }
    }
}

/* Scales the full range down to the bit patterns of the finite halves. */
static uint16_t half_of(int32_t value, bool is_signed) {
    if (!is_signed) {
        return (uint16_t)(value * 31 / 64);
    }
    return (uint16_t)(value < 0 ? HALF_SIGN | -value * 31 / 32 : value * 31 / 32);
}

void drl_bc6h_decode(const uint8_t *block, bool is_signed, uint16_t halves[DRL_BLOCK_TEXELS][4]) {
    bit_queue bits = bits_of(block);
    const bc6h_mode *mode = take_bc6h_mode(&bits);
    endpoints ends = {0};
    partition shape = {.subset_count = 1};
    int32_t weights[DRL_BLOCK_TEXELS] = {0};
    /* A reserved mode is black. */
    if (mode) {
        take_bc6h_endpoints(&bits, mode->runs, &ends);
        widen_bc6h_endpoints(mode, is_signed, &ends);
        shape = (partition){mode->subset_count, take(&bits, mode->subset_count == 2 ? 5 : 0)};
        take_weights(&bits, shape, mode->subset_count == 2 ? 3 : 4, weights);
    }
    for (uint32_t texel = 0; texel < DRL_BLOCK_TEXELS; texel++) {
        const uint32_t subset = subset_of(shape, texel);
        for (uint32_t channel = 0; channel < ALPHA; channel++) {
            const int32_t value = interpolate(ends.values[subset][0][channel],
                                              ends.values[subset][1][channel], weights[texel]);
            halves[texel][channel] = half_of(value, is_signed);
        }
        halves[texel][ALPHA] = HALF_ONE;
    }
}
