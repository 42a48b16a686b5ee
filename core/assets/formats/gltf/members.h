/* Typed access to the members of glTF objects. A getter leaves its output unchanged if the member
 * is absent, and fails if the member has the wrong type. `object` may be NULL. */
#ifndef DRL_ASSETS_FORMATS_GLTF_MEMBERS_H
#define DRL_ASSETS_FORMATS_GLTF_MEMBERS_H

#include "core/assets/formats/gltf/reader.h"

drl_result drl_gltf_number(const drl_json_value *object, const char *key, uint32_t *number);

drl_result drl_gltf_required_number(const drl_json_value *object, const char *key,
                                    uint32_t *number);

/* `what` names the value in the error message. */
drl_result drl_gltf_as_number(const drl_json_value *value, const char *what, uint32_t *number);

drl_result drl_gltf_floats(const drl_json_value *object, const char *key, float *values,
                           size_t count);

drl_result drl_gltf_member(const drl_json_value *object, const char *key, drl_json_type type,
                           const drl_json_value **member);

drl_result drl_gltf_flag(const drl_json_value *object, const char *key, bool *flag);

drl_result drl_gltf_text(const drl_json_value *object, const char *key, const char **text);

/* Reads the object's name. An object with none is called after its index, as in "animation_0". */
drl_result drl_gltf_name(drl_gltf *gltf, const drl_json_value *object, const char *prefix,
                         uint32_t index, const char **name);

/* Reads a string that must be one of `names`, as its index among them. */
drl_result drl_gltf_choice(const drl_json_value *object, const char *key, const char *const *names,
                           uint32_t count, uint32_t *index);

const drl_json_value *drl_gltf_extension(const drl_json_value *object, const char *name);

/* Returns the length of one of the file's top-level arrays. */
uint32_t drl_gltf_count(const drl_gltf *gltf, const char *array);

/* Finds an object in one of the file's top-level arrays. */
drl_result drl_gltf_element(const drl_gltf *gltf, const char *array, uint32_t index,
                            const drl_json_value **element);

/* If `result` is a failure, prefixes the error message with "array[index]: ". */
drl_result drl_gltf_within(drl_result result, const char *array, uint32_t index);

/* If `result` is a failure, prefixes the error message with "key: ". */
drl_result drl_gltf_under(drl_result result, const char *key);

#endif
