#include "core/assets/formats/gltf/draco.h"

#include "core/assets/formats/gltf/budget.h"
#include "core/assets/formats/gltf/buffers.h"
#include "core/assets/formats/gltf/members.h"

#include <stdalign.h>

static const char extension_name[] = "KHR_draco_mesh_compression";

/* libdraco frees its working memory before it returns, so the budget gets that much back. */
static drl_result permit(uint64_t size, void *user) {
    drl_gltf *gltf = user;
    DRL_TRY(drl_gltf_charge(gltf, size, 1));
    gltf->bytes_charged -= size;
    return DRL_OK;
}

static void *allocate(uint64_t size, void *user) {
    drl_gltf *gltf = user;
    return drl_gltf_charge(gltf, size, 1) == DRL_OK
               ? drl_arena_allocate(&gltf->scratch, (size_t)size, alignof(max_align_t))
               : NULL;
}

static bool has_fallback(const drl_gltf *gltf, const drl_json_value *attributes) {
    const drl_json_value *position = drl_json_member(attributes, "POSITION");
    const drl_json_value *accessors = drl_json_member(gltf->root, "accessors");
    const double index = drl_json_is(position, DRL_JSON_NUMBER) ? drl_json_number(position) : -1;
    return index >= 0 && index < (double)drl_json_length(accessors) &&
           drl_json_is(drl_json_member(drl_json_element(accessors, (size_t)index), "bufferView"),
                       DRL_JSON_NUMBER);
}

static drl_result decode(drl_gltf *gltf, const drl_json_value *extension, drl_gltf_draco *draco) {
    uint32_t view = 0;
    uint32_t stride = 0;
    drl_bytes packed = {0};
    DRL_TRY(drl_gltf_required_number(extension, "bufferView", &view));
    DRL_TRY(drl_gltf_member(extension, "attributes", DRL_JSON_OBJECT, &draco->ids));
    if (!draco->ids) {
        return drl_fail(DRL_ERROR_FORMAT, "attributes is missing");
    }
    DRL_TRY(drl_gltf_view(gltf, view, &packed, &stride));
    DRL_TRY(drl_gltf_charge(gltf, packed.size, 1));
    return drl_draco_decode(packed.data, packed.size, &(drl_draco_memory){permit, allocate, gltf},
                            &draco->mesh);
}

drl_result drl_gltf_draco_decode(drl_gltf *gltf, const drl_json_value *primitive) {
    const drl_json_value *extension = drl_gltf_extension(primitive, extension_name);
    const drl_json_value *attributes = drl_json_member(primitive, "attributes");
    gltf->draco = (drl_gltf_draco){0};
    if (!extension || (!drl_draco_is_available() && has_fallback(gltf, attributes))) {
        return DRL_OK;
    }
    gltf->draco.attributes = attributes;
    return drl_gltf_under(decode(gltf, extension, &gltf->draco), extension_name);
}

static drl_result find_attribute(const drl_gltf_draco *draco, const char *name,
                                 const drl_draco_attribute **found) {
    uint32_t id = DRL_GLTF_ABSENT;
    DRL_TRY(drl_gltf_number(draco->ids, name, &id));
    if (id == DRL_GLTF_ABSENT) {
        return DRL_OK;
    }
    for (uint32_t i = 0; i < draco->mesh.attribute_count; i++) {
        if (draco->mesh.attributes[i].id == id) {
            *found = &draco->mesh.attributes[i];
            return (*found)->component
                       ? DRL_OK
                       : drl_fail(DRL_ERROR_FORMAT, "%s has a type that glTF lacks", name);
        }
    }
    return drl_fail(DRL_ERROR_FORMAT, "its data has no attribute %u, for %s", id, name);
}

drl_result drl_gltf_draco_attribute(const drl_gltf *gltf, const drl_json_value *attributes,
                                    const char *name, const drl_draco_attribute **found) {
    *found = NULL;
    /* Morph targets have attributes of the same names, and are never packed. */
    return attributes == gltf->draco.attributes
               ? drl_gltf_under(find_attribute(&gltf->draco, name, found), extension_name)
               : DRL_OK;
}
