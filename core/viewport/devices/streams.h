/* Room for bytes that last one frame. A backend keeps one of these for each frame in flight. */
#ifndef DRL_DEVICES_STREAMS_H
#define DRL_DEVICES_STREAMS_H

#include "core/viewport/devices/checks.h"

/* How a backend makes the buffer behind a block, at that index among its buffers. */
typedef struct drl_block_maker {
    drl_device *device;
    drl_packet_checks *checks;
    drl_result (*create)(drl_device *device, uint32_t index, size_t size);
    void (*destroy)(drl_device *device, uint32_t index);
} drl_block_maker;

typedef struct drl_stream_block {
    uint32_t index;
    uint32_t idle_frames;
    size_t size;
    size_t used;
} drl_stream_block;

typedef struct drl_streams {
    drl_block_maker maker;
    DRL_ARRAY(drl_stream_block) blocks;
} drl_streams;

/* Makes the first block, so that ordinary frames never allocate. */
drl_result drl_streams_open(drl_streams *streams, drl_block_maker maker);
void drl_streams_close(drl_streams *streams);

/* Once the device has finished the frame that last used them. */
void drl_streams_restart(drl_streams *streams);

/* The buffer always goes on for DRL_MAX_UNIFORM_SIZE bytes after the slice starts. */
drl_result drl_streams_take(drl_streams *streams, size_t size, size_t alignment, drl_slice *slice);

#endif
