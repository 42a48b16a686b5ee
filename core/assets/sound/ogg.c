#include "core/assets/sound/ogg.h"

#include "core/assets/byte_order.h"
#include "core/base/try.h"

/* Places within a page's header. */
enum {
    FLAGS_AT = 5,
    POSITION_AT = 6,
    SERIAL_AT = 14,
    SEQUENCE_AT = 18,
    CHECKSUM_AT = 22,
    SEGMENT_COUNT_AT = 26,
    SEGMENTS_AT = 27,
};

enum {
    LAST_PAGE_FLAG = 4
};

static void fill_checksum_table(uint32_t table[256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t sum = byte << 24;
        for (int bit = 0; bit < 8; bit++) {
            sum = sum << 1 ^ (sum >> 31 ? 0x04C11DB7u : 0);
        }
        table[byte] = sum;
    }
}

static bool has_right_checksum(drl_bytes page, const uint32_t table[256]) {
    uint32_t sum = 0;
    for (size_t i = 0; i < page.size; i++) {
        const bool is_checksum = i >= CHECKSUM_AT && i < SEGMENT_COUNT_AT;
        sum = sum << 8 ^ table[sum >> 24 ^ (is_checksum ? 0 : page.data[i])];
    }
    return sum == drl_little_32(page.data + CHECKSUM_AT);
}

static size_t header_size(const uint8_t *page) {
    return (size_t)SEGMENTS_AT + page[SEGMENT_COUNT_AT];
}

/* 0 if the page does not fit. */
static size_t page_size(drl_bytes rest) {
    if (rest.size < SEGMENTS_AT || rest.size < header_size(rest.data)) {
        return 0;
    }
    size_t size = header_size(rest.data);
    for (size_t i = SEGMENTS_AT; i < header_size(rest.data); i++) {
        size += rest.data[i];
    }
    return size <= rest.size ? size : 0;
}

static drl_result check_codec(drl_bytes first_page) {
    const size_t skipped = header_size(first_page.data);
    const drl_bytes packet = {first_page.data + skipped, first_page.size - skipped};
    if (drl_bytes_start_with(packet, "\x01vorbis")) {
        return DRL_OK;
    }
    return drl_fail(DRL_ERROR_UNSUPPORTED, "the Ogg file holds %s, not Vorbis",
                    drl_bytes_start_with(packet, "OpusHead")   ? "Opus"
                    : drl_bytes_start_with(packet, "\177FLAC") ? "FLAC"
                                                               : "another kind of stream");
}

static drl_result refuse_second_stream(void) {
    return drl_fail(DRL_ERROR_UNSUPPORTED, "the Ogg file holds more than one stream");
}

drl_result drl_ogg_check(drl_bytes file, drl_ogg *ogg) {
    uint32_t table[256];
    fill_checksum_table(table);
    drl_bytes rest = file;
    for (uint32_t number = 0;; number++) {
        const drl_bytes page = {rest.data, page_size(rest)};
        const size_t at = file.size - rest.size;
        if (page.size == 0) {
            return drl_fail(DRL_ERROR_FORMAT,
                            "the Ogg file is cut short: its last page is missing");
        }
        if (!drl_bytes_start_with(page, "OggS") || !has_right_checksum(page, table)) {
            return drl_fail(DRL_ERROR_FORMAT,
                            "the Ogg file is damaged: the page at byte %zu fails its checksum", at);
        }
        if (number == 0) {
            DRL_TRY(check_codec(page));
        }
        if (drl_little_32(page.data + SERIAL_AT) != drl_little_32(file.data + SERIAL_AT)) {
            return refuse_second_stream();
        }
        if (drl_little_32(page.data + SEQUENCE_AT) != number) {
            return drl_fail(DRL_ERROR_FORMAT,
                            "the Ogg file is damaged: a page is missing at byte %zu", at);
        }
        rest = (drl_bytes){rest.data + page.size, rest.size - page.size};
        if (page.data[FLAGS_AT] & LAST_PAGE_FLAG) {
            *ogg = (drl_ogg){at + page.size, drl_little_endian(page.data + POSITION_AT, 8)};
            return drl_bytes_start_with(rest, "OggS") ? refuse_second_stream() : DRL_OK;
        }
    }
}
