/* Implements drl_programs of drawlane/packet.h, a cache of programs by their code. */
#include "core/base/array.h"
#include "core/base/saved_error.h"

#include <drawlane/backend.h>
#include <drawlane/log.h>

typedef struct drl_cached_program {
    const drl_program_code *code; /* the key; never dereferenced, as the code may have been freed */
    uint64_t revision;
    drl_program program; /* zero if the device cannot use the code */
} cached_program;

static drl_result create_program(drl_device *device, const drl_program_code *code,
                                 cached_program *entry) {
    drl_saved_error earlier;
    drl_error_save(&earlier);
    drl_program program = {0};
    const drl_result result = device->packets->program_create(device, code, &program);
    const bool is_code_at_fault = result != DRL_ERROR_MEMORY && !device->is_lost;
    if (result != DRL_OK && !is_code_at_fault) {
        return result;
    }
    if (result != DRL_OK) {
        drl_log(DRL_LOG_WARNING, "a shader is left out: %s", drl_error_message());
    }
    if (entry->program.generation) {
        device->packets->program_release(device, entry->program);
    }
    *entry = (cached_program){code, code->revision, program};
    return drl_error_restore_if_ok(&earlier, DRL_OK);
}

drl_result drl_programs_get(drl_device *device, drl_programs *programs,
                            const drl_program_code *code, drl_program *program) {
    *program = (drl_program){0};
    if (!device->packets || !code) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a program needs code, and a device that runs packets");
    }
    uint32_t index = 0;
    while (index < programs->count && programs->items[index].code != code) {
        index++;
    }
    const bool is_new = index == programs->count;
    if (is_new) {
        if (!DRL_ARRAY_RESERVE(programs, index + 1)) {
            return DRL_ERROR_MEMORY;
        }
        programs->items[index] = (cached_program){0};
    }
    cached_program *entry = &programs->items[index];
    if (is_new || entry->revision != code->revision) {
        const drl_result result = create_program(device, code, entry);
        if (result != DRL_OK) {
            return result;
        }
        programs->count += is_new;
    }
    *program = entry->program;
    return DRL_OK;
}

void drl_programs_drop(drl_device *device, drl_programs *programs) {
    for (uint32_t i = 0; i < programs->count; i++) {
        if (programs->items[i].program.generation) {
            device->packets->program_release(device, programs->items[i].program);
        }
    }
    DRL_ARRAY_FREE(programs);
}
