
#include "core/assets/formats/gltf/members.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Treats null as absent, since some exporters write null for omitted members. */
static const drl_json_value *find(const drl_json_value *object, const char *key) {
    const drl_json_value *value = drl_json_member(object, key);
    return drl_json_is(value, DRL_JSON_NULL) ? NULL : value;
}

drl_result drl_gltf_as_number(const drl_json_value *value, const char *what, uint32_t *number) {
    const double exact = drl_json_is(value, DRL_JSON_NUMBER) ? drl_json_number(value) : -1;
    if (exact < 0 || exact >= UINT32_MAX || exact != floor(exact)) {
        return drl_fail(DRL_ERROR_FORMAT, "%s must be a whole number from 0 to %u", what,
                        UINT32_MAX - 1);
    }
    *number = (uint32_t)exact;
    return DRL_OK;
}

drl_result drl_gltf_number(const drl_json_value *object, const char *key, uint32_t *number) {
    return find(object, key) ? drl_gltf_as_number(find(object, key), key, number) : DRL_OK;
}

drl_result drl_gltf_required_number(const drl_json_value *object, const char *key,
                                    uint32_t *number) {
    return find(object, key) ? drl_gltf_number(object, key, number)
                             : drl_fail(DRL_ERROR_FORMAT, "%s is missing", key);
}

drl_result drl_gltf_floats(const drl_json_value *object, const char *key, float *values,
                           size_t count) {
    const drl_json_value *member = find(object, key);
    for (size_t i = 0; member && i < count; i++) {
        const drl_json_value *value = count == 1 ? member : drl_json_element(member, i);
        if (!drl_json_is(value, DRL_JSON_NUMBER) ||
            fabs(drl_json_number(value)) > (double)FLT_MAX ||
            (count > 1 && drl_json_length(member) != count)) {
            return drl_fail(DRL_ERROR_FORMAT, "%s must be %zu finite number%s", key, count,
                            count > 1 ? "s" : "");
        }
        values[i] = (float)drl_json_number(value);
    }
    return DRL_OK;
}

drl_result drl_gltf_member(const drl_json_value *object, const char *key, drl_json_type type,
                           const drl_json_value **member) {
    const drl_json_value *value = find(object, key);
    if (value && value->type != type) {
        return drl_fail(DRL_ERROR_FORMAT, "%s must be %s", key,
                        type == DRL_JSON_OBJECT  ? "an object"
                        : type == DRL_JSON_ARRAY ? "an array"
                                                 : "a string");
    }
    *member = value ? value : *member;
    return DRL_OK;
}

drl_result drl_gltf_flag(const drl_json_value *object, const char *key, bool *flag) {
    const drl_json_value *value = find(object, key);
    if (value && !drl_json_is(value, DRL_JSON_TRUE) && !drl_json_is(value, DRL_JSON_FALSE)) {
        return drl_fail(DRL_ERROR_FORMAT, "%s must be true or false", key);
    }
    *flag = value ? drl_json_is(value, DRL_JSON_TRUE) : *flag;
    return DRL_OK;
}

drl_result drl_gltf_text(const drl_json_value *object, const char *key, const char **text) {
    const drl_json_value *value = NULL;
    DRL_TRY(drl_gltf_member(object, key, DRL_JSON_STRING, &value));
    /* Exporters pad names with zeros. Any other string would change its meaning if cut at a
     * zero. */
    if (value && strcmp(key, "name") != 0 && strlen(drl_json_string(value)) != value->count) {
        return drl_fail(DRL_ERROR_FORMAT, "%s has a zero character in it", key);
    }
    *text = value ? drl_json_string(value) : *text;
    return DRL_OK;
}

drl_result drl_gltf_name(drl_gltf *gltf, const drl_json_value *object, const char *prefix,
                         uint32_t index, const char **name) {
    *name = "";
    DRL_TRY(drl_gltf_text(object, "name", name));
    if (!**name) {
        char numbered[32];
        snprintf(numbered, sizeof(numbered), "%s_%u", prefix, index);
        *name = drl_arena_copy_text(&gltf->model_arena, numbered);
    }
    return *name ? DRL_OK : DRL_ERROR_MEMORY;
}

drl_result drl_gltf_choice(const drl_json_value *object, const char *key, const char *const *names,
                           uint32_t count, uint32_t *index) {
    const char *name = NULL;
    DRL_TRY(drl_gltf_text(object, key, &name));
    for (uint32_t i = 0; name && i < count; i++) {
        if (strcmp(name, names[i]) == 0) {
            *index = i;
            return DRL_OK;
        }
    }
    return name ? drl_fail(DRL_ERROR_FORMAT, "%s cannot be \"%.20s\"", key, name) : DRL_OK;
}

const drl_json_value *drl_gltf_extension(const drl_json_value *object, const char *name) {
    return find(find(object, "extensions"), name);
}

uint32_t drl_gltf_count(const drl_gltf *gltf, const char *array) {
    return (uint32_t)drl_json_length(find(gltf->root, array));
}

drl_result drl_gltf_element(const drl_gltf *gltf, const char *array, uint32_t index,
                            const drl_json_value **element) {
    const drl_json_value *elements = find(gltf->root, array);
    *element = drl_json_element(elements, index);
    if (!*element) {
        return drl_fail(DRL_ERROR_FORMAT, "there is no %s[%u]: the file has %zu", array, index,
                        drl_json_length(elements));
    }
    return drl_json_is(*element, DRL_JSON_OBJECT)
               ? DRL_OK
               : drl_fail(DRL_ERROR_FORMAT, "%s[%u] must be an object", array, index);
}

drl_result drl_gltf_within(drl_result result, const char *array, uint32_t index) {
    return result == DRL_OK ? DRL_OK
                            : drl_fail(result, "%s[%u]: %s", array, index, drl_error_message());
}

drl_result drl_gltf_under(drl_result result, const char *key) {
    return result == DRL_OK ? DRL_OK : drl_fail(result, "%s: %s", key, drl_error_message());
}
