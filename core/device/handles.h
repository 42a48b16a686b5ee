/* The handles of programs and buffers, and the objects behind them. */
#ifndef DRL_DEVICE_HANDLES_H
#define DRL_DEVICE_HANDLES_H

#include "core/base/slot_pool.h"
#include "core/device/objects.h"

typedef struct drl_program_entry {
    drl_gpu_program *program;            /* shared by the entries whose code is equal */
    DRL_ARRAY(uint64_t) failed_variants; /* variants that the driver could not compile */
} drl_program_entry;

typedef struct drl_handles {
    drl_objects *objects;
    DRL_SLOT_POOL(drl_program_entry) programs;
    DRL_SLOT_POOL(drl_gpu_buffer *) buffers;
} drl_handles;

/* Both functions create the backend's object and a handle to it. On failure, they set no handle. */
drl_result drl_handles_add_program(drl_handles *handles, const drl_program_code *code,
                                   drl_program *program);
drl_result drl_handles_add_buffer(drl_handles *handles, size_t size, drl_buffer *buffer);

/* Both functions return NULL for a zero or stale handle. */
drl_program_entry *drl_handles_program(const drl_handles *handles, drl_program program);
drl_gpu_buffer *drl_handles_buffer(const drl_handles *handles, drl_buffer buffer);

/* The handle must be valid. Its object is destroyed once no frame in flight uses it. */
void drl_handles_remove_program(drl_handles *handles, drl_program program);
void drl_handles_remove_buffer(drl_handles *handles, drl_buffer buffer);

void drl_handles_free(drl_handles *handles);

#endif
