#include "core/assets/formats/gltf/pointers.h"

#include "core/assets/formats/gltf/material_members.h"
#include "core/assets/formats/gltf/members.h"
#include "core/assets/material/members.h"

#define LIGHTS "KHR_lights_punctual"

static const struct {
    const char *path;
    drl_gltf_owner owner;
    drl_track_property property;
    drl_gltf_conversion conversion;
} properties[] = {
    {"translation", DRL_GLTF_NODE, DRL_TRACK_POSITION, DRL_GLTF_AS_IS},
    {"rotation", DRL_GLTF_NODE, DRL_TRACK_ROTATION, DRL_GLTF_AS_IS},
    {"scale", DRL_GLTF_NODE, DRL_TRACK_SCALE, DRL_GLTF_AS_IS},
    {"weights", DRL_GLTF_NODE, DRL_TRACK_MORPH, DRL_GLTF_AS_IS},
    {"extensions/KHR_node_visibility/visible", DRL_GLTF_NODE, DRL_TRACK_VISIBLE, DRL_GLTF_BOOLEAN},
    {"weights", DRL_GLTF_MESH, DRL_TRACK_MORPH, DRL_GLTF_AS_IS},
    {"perspective/yfov", DRL_GLTF_CAMERA, DRL_TRACK_CAMERA_FIELD_OF_VIEW, DRL_GLTF_AS_IS},
    {"perspective/znear", DRL_GLTF_CAMERA, DRL_TRACK_CAMERA_NEAR_PLANE, DRL_GLTF_AS_IS},
    {"perspective/zfar", DRL_GLTF_CAMERA, DRL_TRACK_CAMERA_FAR_PLANE, DRL_GLTF_AS_IS},
    {"orthographic/ymag", DRL_GLTF_CAMERA, DRL_TRACK_CAMERA_HEIGHT, DRL_GLTF_HALF_HEIGHT},
    {"orthographic/znear", DRL_GLTF_CAMERA, DRL_TRACK_CAMERA_NEAR_PLANE, DRL_GLTF_AS_IS},
    {"orthographic/zfar", DRL_GLTF_CAMERA, DRL_TRACK_CAMERA_FAR_PLANE, DRL_GLTF_AS_IS},
    {"color", DRL_GLTF_LIGHT, DRL_TRACK_LIGHT_COLOR, DRL_GLTF_AS_IS},
    {"intensity", DRL_GLTF_LIGHT, DRL_TRACK_LIGHT_INTENSITY, DRL_GLTF_AS_IS},
    {"range", DRL_GLTF_LIGHT, DRL_TRACK_LIGHT_RANGE, DRL_GLTF_AS_IS},
    {"spot/innerConeAngle", DRL_GLTF_LIGHT, DRL_TRACK_LIGHT_INNER_ANGLE, DRL_GLTF_AS_IS},
    {"spot/outerConeAngle", DRL_GLTF_LIGHT, DRL_TRACK_LIGHT_OUTER_ANGLE, DRL_GLTF_AS_IS},
};

/* These three return the rest of `path`, or NULL if the path is NULL or starts otherwise. */

/* Skips `name` and the slash after it. */
static const char *after(const char *path, const char *name) {
    const size_t length = strlen(name);
    return path && strncmp(path, name, length) == 0 && path[length] == '/' ? path + length + 1
                                                                           : NULL;
}

static const char *after_index(const char *path, uint32_t *index) {
    const size_t length = path ? strspn(path, "0123456789") : 0;
    if (length == 0 || length > 9) {
        return NULL;
    }
    *index = 0;
    for (size_t i = 0; i < length; i++) {
        *index = 10 * *index + (uint32_t)(path[i] - '0');
    }
    return path + length;
}

/* `owner` is as in material_members.h. */
static const char *after_owner(const char *path, const char *owner) {
    if (!owner) {
        return path;
    }
    return after(strcmp(owner, "pbrMetallicRoughness") == 0 ? path : after(path, "extensions"),
                 owner);
}

static bool is(const char *path, const char *name) {
    return path && name && strcmp(path, name) == 0;
}

static drl_gltf_conversion conversion_of(const char *key) {
    return is(key, "emissiveFactor")     ? DRL_GLTF_EMISSIVE_FACTOR
           : is(key, "glossinessFactor") ? DRL_GLTF_GLOSSINESS
           : is(key, "ior")              ? DRL_GLTF_IOR
                                         : DRL_GLTF_AS_IS;
}

static uint32_t find_map_member(const drl_json_value *material, const char *path) {
    for (const drl_gltf_map *map = drl_gltf_maps; map->key; map++) {
        const char *rest = after(after_owner(path, map->owner), map->key);
        const char *transform = after_owner(rest, "KHR_texture_transform");
        if (!rest || drl_gltf_is_superseded(material, map->owner)) {
            continue;
        }
        if (transform) {
            return drl_material_map_member(map->role, transform);
        }
        if (is(rest, map->strength_key)) {
            return (uint32_t)map->strength_offset;
        }
    }
    return DRL_NO_MEMBER;
}

static bool find_member(const drl_json_value *material, const char *path, drl_gltf_target *target) {
    target->track = (drl_track){.property = DRL_TRACK_MATERIAL, .index = target->owner_index};
    if (is(path, "extensions/KHR_materials_emissive_strength/emissiveStrength")) {
        target->track.member = offsetof(drl_material_desc, emission);
        target->conversion = DRL_GLTF_EMISSIVE_STRENGTH;
        return true;
    }
    for (const drl_gltf_factor *factor = drl_gltf_factors; factor->key; factor++) {
        if (is(after_owner(path, factor->owner), factor->key)) {
            target->track.member = (uint32_t)factor->offset;
            target->conversion = conversion_of(factor->key);
            return !drl_gltf_is_superseded(material, factor->owner);
        }
    }
    target->track.member = find_map_member(material, path);
    return target->track.member != DRL_NO_MEMBER;
}

static bool find_property(const char *path, drl_gltf_target *target) {
    for (uint32_t i = 0; i < DRL_COUNT_OF(properties); i++) {
        if (properties[i].owner == target->owner && is(path, properties[i].path)) {
            target->track.property = properties[i].property;
            target->conversion = properties[i].conversion;
            return true;
        }
    }
    target->track.property = DRL_TRACK_MORPH_WEIGHT;
    return (target->owner == DRL_GLTF_NODE || target->owner == DRL_GLTF_MESH) &&
           is(after_index(after(path, "weights"), &target->track.index), "");
}

drl_result drl_gltf_pointer(const drl_gltf *gltf, const char *pointer, drl_gltf_target *target) {
    static const char *const arrays[] = {[DRL_GLTF_NODE] = "nodes",
                                         [DRL_GLTF_MESH] = "meshes",
                                         [DRL_GLTF_CAMERA] = "cameras",
                                         [DRL_GLTF_LIGHT] = "lights",
                                         [DRL_GLTF_MATERIAL] = "materials"};
    *target = (drl_gltf_target){0};
    for (drl_gltf_owner owner = DRL_GLTF_NODE; owner < DRL_COUNT_OF(arrays); owner++) {
        const char *extension = owner == DRL_GLTF_LIGHT ? LIGHTS : NULL;
        const char *start = after(after_owner(after(pointer, ""), extension), arrays[owner]);
        const char *path = after(after_index(start, &target->owner_index), "");
        if (!path) {
            continue;
        }
        const drl_json_value *objects = drl_json_member(
            extension ? drl_gltf_extension(gltf->root, extension) : gltf->root, arrays[owner]);
        const drl_json_value *object = drl_json_element(objects, target->owner_index);
        if (!object) {
            return drl_fail(DRL_ERROR_FORMAT, "there is no %s[%u] for %.150s: the file has %zu",
                            arrays[owner], target->owner_index, pointer, drl_json_length(objects));
        }
        target->owner = owner;
        const bool is_known = owner == DRL_GLTF_MATERIAL ? find_member(object, path, target)
                                                         : find_property(path, target);
        target->owner = is_known ? owner : DRL_GLTF_NOTHING;
    }
    return DRL_OK;
}

bool drl_gltf_target_reaches(const drl_gltf_target *target, const drl_json_value *node) {
    const drl_json_value *index = NULL;
    if (target->owner == DRL_GLTF_LIGHT) {
        index = drl_json_member(drl_gltf_extension(node, LIGHTS), "light");
    } else if (target->owner == DRL_GLTF_CAMERA) {
        index = drl_json_member(node, "camera");
    } else if (!drl_json_is(drl_json_member(node, "weights"), DRL_JSON_ARRAY)) {
        /* A node's own weights override those of its mesh. */
        index = drl_json_member(node, "mesh");
    }
    return drl_json_is(index, DRL_JSON_NUMBER) && drl_json_number(index) == target->owner_index;
}
