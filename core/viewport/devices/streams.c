#include "core/viewport/devices/streams.h"

#include "core/base/try.h"

enum {
    BLOCK_SIZE = 4 << 20,
    MOST_IDLE_FRAMES = 60,
};

static drl_result add_block(drl_streams *streams, size_t size) {
    const drl_block_maker *maker = &streams->maker;
    uint32_t index = 0;
    if (!DRL_ARRAY_RESERVE(&streams->blocks, streams->blocks.count + 1)) {
        return DRL_ERROR_MEMORY;
    }
    DRL_TRY(drl_stream_block_add(maker->checks, &index));
    const drl_result result = maker->create(maker->device, index, size + DRL_MAX_UNIFORM_SIZE);
    if (result != DRL_OK) {
        drl_stream_block_remove(maker->checks, index);
        return result;
    }
    streams->blocks.items[streams->blocks.count++] =
        (drl_stream_block){.index = index, .size = size};
    return DRL_OK;
}

static void remove_block(drl_streams *streams, uint32_t position) {
    const uint32_t index = streams->blocks.items[position].index;
    streams->maker.destroy(streams->maker.device, index);
    drl_stream_block_remove(streams->maker.checks, index);
    streams->blocks.items[position] = streams->blocks.items[--streams->blocks.count];
}

drl_result drl_streams_open(drl_streams *streams, drl_block_maker maker) {
    streams->maker = maker;
    return add_block(streams, BLOCK_SIZE);
}

void drl_streams_close(drl_streams *streams) {
    while (streams->blocks.count > 0) {
        remove_block(streams, 0);
    }
    DRL_ARRAY_FREE(&streams->blocks);
}

void drl_streams_restart(drl_streams *streams) {
    for (uint32_t i = streams->blocks.count; i-- > 0;) {
        drl_stream_block *block = &streams->blocks.items[i];
        block->idle_frames = block->used > 0 ? 0 : block->idle_frames + 1;
        block->used = 0;
        if (i > 0 && block->idle_frames > MOST_IDLE_FRAMES) {
            remove_block(streams, i);
        }
    }
}

drl_result drl_streams_take(drl_streams *streams, size_t size, size_t alignment, drl_slice *slice) {
    for (uint32_t i = 0;; i++) {
        if (i == streams->blocks.count) {
            /* With some slack, or a stream that grows a little would need a new block each frame.
             */
            DRL_TRY(add_block(streams, size > BLOCK_SIZE / 2 ? size + size / 2 + BLOCK_SIZE / 4
                                                             : BLOCK_SIZE));
        }
        drl_stream_block *block = &streams->blocks.items[i];
        const size_t offset = (block->used + alignment - 1) / alignment * alignment;
        if (offset <= block->size && size <= block->size - offset) {
            block->used = offset + size;
            *slice = drl_stream_block_slice(streams->maker.checks, block->index, offset, size);
            return DRL_OK;
        }
    }
}
