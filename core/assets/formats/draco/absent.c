/* Takes the place of decoder.cpp in a build without libdraco. */
#include "core/assets/formats/draco/decoder.h"

bool drl_draco_is_available(void) {
    return false;
}

drl_result drl_draco_decode(const uint8_t *packed, size_t size, const drl_draco_memory *memory,
                            drl_draco_mesh *mesh) {
    (void)packed;
    (void)size;
    (void)memory;
    (void)mesh;
    return drl_fail(DRL_ERROR_UNSUPPORTED, "Drawlane was built without Draco: install libdraco-dev "
                                           "and a C++ compiler, and build Drawlane again");
}
