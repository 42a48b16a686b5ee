/* Compiled shaders. drawlane-shader writes one either as a C header, to be compiled into a program,
 * or as a .drlshader file, to be loaded as an asset. Both give a drl_program_code. */
#ifndef DRAWLANE_SHADER_H
#define DRAWLANE_SHADER_H

#include <drawlane/texture.h>

DRL_BEGIN_API

typedef struct drl_shader {
    uint32_t index;
    uint32_t generation;
} drl_shader;

typedef enum drl_stage {
    DRL_STAGE_VERTEX,
    DRL_STAGE_GEOMETRY,
    DRL_STAGE_FRAGMENT,
    DRL_STAGE_COMPUTE,
    DRL_STAGE_COUNT,
} drl_stage;

/* One shader stage, as SPIR-V and as GLSL. All zero if the program lacks the stage. */
typedef struct drl_stage_code {
    const uint32_t *spirv;
    size_t spirv_size; /* bytes */
    const char *glsl;  /* its first line is the #version */
} drl_stage_code;

enum {
    DRL_PASS_INPUTS = 4,
    DRL_PASS_STORAGE_IMAGES = 4,
};

/* How a shader declares a DRL_INPUT or a DRL_IMAGE. An input that is read as floats is listed as
 * DRL_FORMAT_RGBA16F, and accepts any format except DRL_FORMAT_R32UI. */
typedef struct drl_image_slot {
    bool is_used;
    drl_image_type type;
    drl_format format;
} drl_image_slot;

/* The resources that a program uses, against which its packets are checked. If `is_known` is false,
 * the program is assumed to read every packet texture and to write one colour target. */
typedef struct drl_program_layout {
    bool is_known;
    uint32_t textures; /* bits: drl_texture0 and on, drl_array_texture, then drl_cube_texture */
    uint32_t outputs;  /* a bit for each colour target that the program writes */
    uint32_t integer_outputs;
    uint32_t uniform_size; /* of its DRL_DRAW_BLOCK. Bytes that a packet does not give are zeros. */
    bool reads_pass_color;
    /* A bit for each drl_stage that reads drl_time or drl_delta_time. */
    uint32_t stages_reading_time;
    bool reads_texture_arrays; /* it has `#pragma textures arrays`: see `texture_layer` in packet.h
                                */
    drl_image_slot inputs[DRL_PASS_INPUTS];
    drl_image_slot storage_images[DRL_PASS_STORAGE_IMAGES];
} drl_program_layout;

/* One stage in a further language, for a backend that reads neither SPIR-V nor GLSL. */
typedef struct drl_translation {
    const char *language;
    drl_stage stage;
    const uint8_t *bytes;
    size_t size;
} drl_translation;

/* A program's shaders, as drawlane-shader generates them. A device's programs keep their own
 * copy. */
typedef struct drl_program_code {
    const char *name;
    drl_stage_code stages[DRL_STAGE_COUNT];
    drl_program_layout layout;
    const drl_translation *translations;
    uint32_t translation_count;
    uint64_t revision; /* change it when the code changes, to recreate its programs */

    /* Private, and zero unless the code is a shader asset's. */
    drl_shader asset;
    drl_assets *assets;
} drl_program_code;

/* Returns code that lasts until drl_program_code_release, or NULL on failure. A shader asset's code
 * holds that asset and its store, and follows reloads. Any other code is copied. */
const drl_program_code *drl_program_code_retain(const drl_program_code *code);

/* Takes a result of drl_program_code_retain, or NULL. */
void drl_program_code_release(const drl_program_code *code);

/* Loads a .drlshader file. Its code goes to the graphics driver, so load only files that you trust.
 */
drl_shader drl_shader_load(drl_assets *assets, const char *path);

/* The same from bytes, which are copied. Such a shader cannot be reloaded. */
drl_shader drl_shader_load_memory(drl_assets *assets, const void *bytes, size_t size);

/* Undoes one load. Materials and effects hold their shaders; passes do not. */
drl_result drl_shader_release(drl_assets *assets, drl_shader shader);

/* For a material, an effect or a pass. The pointer stays the same across reloads, and is valid
 * until the shader is freed. NULL, with no failure recorded, for none or a stale handle. */
const drl_program_code *drl_shader_code(const drl_assets *assets, drl_shader shader);

/* The file's absolute path, or NULL if the shader has no file. */
const char *drl_shader_path(const drl_assets *assets, drl_shader shader);

/* Reads the file again. If the file is bad, or would turn a material's shader into a full-screen or
 * compute shader, this fails and the old code stays. */
drl_result drl_shader_reload(drl_assets *assets, drl_shader shader);

/* Reloads each shader whose file has changed, and returns how many it reloaded. A bad file is
 * logged once. It reads 16 bytes of each unchanged file, and so can be called in every frame. */
uint32_t drl_shaders_reload_changed(drl_assets *assets);

DRL_END_API

#endif
