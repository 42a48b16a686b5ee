#include "backends/opengl/programs.h"

#include "backends/opengl/context.h"
#include "backends/opengl/errors.h"
#include "core/base/try.h"

#include <stdio.h>
#include <string.h>

enum {
    LOG_SIZE = 2048
};

static drl_result attach_stage(const GladGLContext *api, GLuint program, drl_stage stage,
                               const char *source, uint64_t variant) {
    static const GLenum types[DRL_STAGE_COUNT] = {GL_VERTEX_SHADER, GL_GEOMETRY_SHADER,
                                                  GL_FRAGMENT_SHADER, GL_COMPUTE_SHADER};
    char definition[128];
    snprintf(definition, sizeof(definition),
             "\n#define DRL_VARIANT %uu\n#define DRL_SECOND_VARIANT %uu\n"
             "#define DRL_HAS_CLIP_CONTROL %s\n",
             (uint32_t)variant, (uint32_t)(variant >> 32),
             drl_gl_has_clip_control(api) ? "true" : "false");
    const size_t version_length = strcspn(source, "\n");
    const char *const pieces[] = {source, definition, source + version_length};
    const GLint lengths[] = {(GLint)version_length, -1, -1};
    const GLuint shader = api->CreateShader(types[stage]);
    api->ShaderSource(shader, DRL_COUNT_OF(pieces), pieces, lengths);
    api->CompileShader(shader);
    GLint is_compiled = GL_FALSE;
    char log[LOG_SIZE] = "";
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    api->GetShaderInfoLog(shader, sizeof(log), NULL, log);
    api->AttachShader(program, shader);
    api->DeleteShader(shader);
    return is_compiled ? DRL_OK : drl_fail(DRL_ERROR_FORMAT, "it does not compile: %s", log);
}

static drl_result build(const GladGLContext *api, GLuint program, const drl_program_code *code,
                        uint64_t variant) {
    for (drl_stage stage = 0; stage < DRL_STAGE_COUNT; stage++) {
        if (code->stages[stage].glsl) {
            DRL_TRY(attach_stage(api, program, stage, code->stages[stage].glsl, variant));
        } else if (code->stages[stage].spirv) {
            return drl_fail(DRL_ERROR_FORMAT, "one of its stages has no GLSL");
        }
    }
    api->LinkProgram(program);
    GLint is_linked = GL_FALSE;
    char log[LOG_SIZE] = "";
    api->GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    api->GetProgramInfoLog(program, sizeof(log), NULL, log);
    return is_linked ? DRL_OK : drl_fail(DRL_ERROR_FORMAT, "it does not link: %s", log);
}

/* GLSL 330 has no `binding` qualifier. The names are prelude.glsl's, in the order of the units.
 * Returns a bit for each of a packet's textures that the program uses. */
static uint32_t assign_bindings(const GladGLContext *api, GLuint program) {
    static const char *const blocks[] = {"drl_pass_block", "drl_draw_block"};
    static const char *const units[DRL_GL_UPLOAD_UNIT] = {
        "drl_texture0",     "drl_texture1",       "drl_texture2",
        "drl_texture3",     "drl_texture4",       "drl_texture5",
        "drl_texture6",     "drl_texture7",       "drl_texture8",
        "drl_texture9",     "drl_texture10",      "drl_texture11",
        "drl_texture12",    "drl_texture13",      "drl_texture14",
        "drl_texture15",    "drl_array_texture",  "drl_cube_texture",
        "drl_buffer0",      "drl_buffer1",        "drl_buffer2",
        "drl_buffer3",      "drl_pass_color",     "drl_pass_depth",
        "drl_pass_texture", "drl_input0",         "drl_input1",
        "drl_input2",       "drl_input3",         "drl_pass_local_shadows",
        "drl_pass_probes",  "drl_pass_occlusion", "drl_pass_background",
        "drl_pass_buffer"};
    for (GLuint i = 0; i < DRL_COUNT_OF(blocks); i++) {
        const GLuint index = api->GetUniformBlockIndex(program, blocks[i]);
        if (index != GL_INVALID_INDEX) {
            api->UniformBlockBinding(program, index, i);
        }
    }
    api->UseProgram(program);
    uint32_t used_textures = 0;
    for (GLint unit = 0; unit < DRL_GL_UPLOAD_UNIT; unit++) {
        const GLint location = api->GetUniformLocation(program, units[unit]);
        api->Uniform1i(location, unit);
        if (location >= 0 && unit < DRL_GPU_TEXTURE_COUNT) {
            used_textures |= 1u << unit;
        }
    }
    return used_textures;
}

drl_result drl_gl_variant_for(drl_gl *gl, drl_gl_program *program, uint64_t variant,
                              drl_gl_variant *found) {
    for (uint32_t i = 0; i < program->variants.count; i++) {
        if (program->variants.items[i].variant == variant) {
            *found = program->variants.items[i];
            return DRL_OK;
        }
    }
    if (!DRL_ARRAY_RESERVE(&program->variants, program->variants.count + 1)) {
        return DRL_ERROR_MEMORY;
    }
    const GladGLContext *api = &gl->native.api;
    const GLuint name = api->CreateProgram();
    const drl_result result = build(api, name, program->base.code, variant);
    if (result != DRL_OK) {
        api->DeleteProgram(name);
        /* If the context was reset or ran out of memory, report that, and not a compile error. */
        DRL_TRY(drl_gl_check(gl, "compile it"));
        return result;
    }
    *found = (drl_gl_variant){variant, name, assign_bindings(api, name)};
    gl->bindings.program = name;
    drl_gl_name(gl, GL_PROGRAM, name, program->base.code->name);
    program->variants.items[program->variants.count++] = *found;
    return DRL_OK;
}

drl_result drl_gl_program_create(drl_device *device, drl_gpu_program *program) {
    DRL_TRY(drl_gl_make_current(drl_gl_of(device)));
    /* Compile one variant now. A pathway whose shader the driver rejects then fails to start, and
     * the next pathway is tried. */
    drl_gl_variant first;
    return drl_gl_variant_for(drl_gl_of(device), (drl_gl_program *)program, 0, &first);
}

void drl_gl_program_destroy(drl_device *device, drl_gpu_program *program) {
    drl_gl *gl = drl_gl_of(device);
    drl_gl_program *own = (drl_gl_program *)program;
    for (uint32_t i = 0; gl->is_loaded && i < own->variants.count; i++) {
        gl->native.api.DeleteProgram(own->variants.items[i].name);
    }
    DRL_ARRAY_FREE(&own->variants);
    gl->bindings.program = 0;
}
