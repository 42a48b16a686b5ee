#include "core/device/program_code.h"

#include "core/assets/store/store.h"

#include <drawlane/memory.h>

#include <string.h>

static size_t size_of_text(const char *text) {
    return text ? strlen(text) + 1 : 0;
}

/* Each piece starts on a whole word, as SPIR-V must. */
static size_t word_count(size_t size) {
    return (size + sizeof(uint32_t) - 1) / sizeof(uint32_t);
}

static const void *append(uint32_t **next, const void *bytes, size_t size) {
    if (!bytes) {
        return NULL;
    }
    const void *copy = memcpy(*next, bytes, size);
    *next += word_count(size);
    return copy;
}

drl_program_code *drl_program_code_copy(const drl_program_code *code) {
    size_t words = word_count(sizeof(*code)) + word_count(size_of_text(code->name));
    for (drl_stage stage = 0; stage < DRL_STAGE_COUNT; stage++) {
        const drl_stage_code *source = &code->stages[stage];
        words += word_count(source->spirv_size) + word_count(size_of_text(source->glsl));
    }
    for (uint32_t i = 0; i < code->translation_count; i++) {
        const drl_translation *source = &code->translations[i];
        words += word_count(sizeof(*source)) + word_count(size_of_text(source->language)) +
                 word_count(source->size);
    }
    drl_program_code *copy = drl_allocate(words, sizeof(uint32_t));
    if (!copy) {
        return NULL;
    }
    drl_translation *translations = (drl_translation *)(copy + 1);
    uint32_t *next = (uint32_t *)(translations + code->translation_count);
    *copy = *code;
    copy->asset = (drl_shader){0};
    copy->assets = NULL;
    copy->translations = translations;
    for (uint32_t i = 0; i < code->translation_count; i++) {
        const drl_translation *source = &code->translations[i];
        translations[i] = *source;
        translations[i].language = append(&next, source->language, size_of_text(source->language));
        translations[i].bytes = append(&next, source->bytes, source->size);
    }
    copy->name = append(&next, code->name, size_of_text(code->name));
    for (drl_stage stage = 0; stage < DRL_STAGE_COUNT; stage++) {
        const drl_stage_code *source = &code->stages[stage];
        copy->stages[stage].spirv = append(&next, source->spirv, source->spirv_size);
        copy->stages[stage].glsl = append(&next, source->glsl, size_of_text(source->glsl));
    }
    return copy;
}

const drl_program_code *drl_program_code_retain(const drl_program_code *code) {
    if (!code) {
        drl_fail(DRL_ERROR_ARGUMENT, "cannot retain program code that is NULL");
        return NULL;
    }
    const drl_program_code *loaded = drl_shader_code(code->assets, code->asset);
    if (!loaded) {
        return drl_program_code_copy(code);
    }
    drl_assets_hold(loaded->assets);
    drl_asset_hold(loaded->assets, DRL_ASSET_ID(DRL_ASSET_SHADER, loaded->asset));
    return loaded;
}

void drl_program_code_release(const drl_program_code *code) {
    drl_assets *assets = code ? code->assets : NULL;
    if (!assets) {
        drl_free((void *)(uintptr_t)code); /* NOLINT(performance-no-int-to-ptr): drops the const */
        return;
    }
    drl_asset_drop(assets, DRL_ASSET_ID(DRL_ASSET_SHADER, code->asset));
    drl_assets_end_hold(assets);
}

static bool are_equal_stages(const drl_stage_code *first, const drl_stage_code *second) {
    const bool has_same_spirv =
        first->spirv && second->spirv
            ? first->spirv_size == second->spirv_size &&
                  memcmp(first->spirv, second->spirv, first->spirv_size) == 0
            : first->spirv == second->spirv;
    const bool has_same_glsl = first->glsl && second->glsl ? strcmp(first->glsl, second->glsl) == 0
                                                           : first->glsl == second->glsl;
    return has_same_spirv && has_same_glsl;
}

bool drl_program_codes_are_equal(const drl_program_code *first, const drl_program_code *second) {
    bool are_equal = strcmp(first->name, second->name) == 0 &&
                     first->layout.is_known == second->layout.is_known &&
                     first->translation_count == 0 && second->translation_count == 0;
    for (drl_stage stage = 0; are_equal && stage < DRL_STAGE_COUNT; stage++) {
        are_equal = are_equal_stages(&first->stages[stage], &second->stages[stage]);
    }
    return are_equal;
}

const drl_translation *drl_program_translation(const drl_program_code *code, const char *language,
                                               drl_stage stage) {
    for (uint32_t i = 0; i < code->translation_count; i++) {
        const drl_translation *translation = &code->translations[i];
        if (translation->stage == stage && strcmp(translation->language, language) == 0) {
            return translation;
        }
    }
    return NULL;
}
