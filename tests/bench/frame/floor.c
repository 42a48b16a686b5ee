/* Hand-written OpenGL: a linear cull, and one instanced draw of compact records. */
#include "tests/bench/frame/frame.h"

#include "core/base/try.h"
#include "tests/bench/frame/gl.h"

#include <drawlane/memory.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <string.h>

static const char cube_vertex_shader[] = "#version 330\n"
                                         "layout(location = 0) in vec4 cube;\n"
                                         "layout(location = 1) in vec3 position;\n"
                                         "layout(location = 2) in vec3 normal;\n"
                                         "uniform mat4 view_projection;\n"
                                         "out vec3 place;\n"
                                         "out vec3 facing;\n"
                                         "void main() {\n"
                                         "    float c = cos(cube.w), s = sin(cube.w);\n"
                                         "    mat3 turn = mat3(c, 0, -s, 0, 1, 0, s, 0, c);\n"
                                         "    place = cube.xyz + turn * position;\n"
                                         "    facing = turn * normal;\n"
                                         "    gl_Position = view_projection * vec4(place, 1);\n"
                                         "}\n";

static const char sprite_vertex_shader[] =
    "#version 330\n"
    "layout(location = 0) in vec2 centre;\n"
    "layout(location = 1) in vec4 color;\n"
    "out vec2 uv;\n"
    "flat out vec4 tint;\n"
    "void main() {\n"
    "    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    tint = color;\n"
    "    vec2 pixel = centre + 8.0 * uv - 4.0;\n"
    "    gl_Position = vec4(pixel / vec2(640, -360) + vec2(-1, 1), 0, 1);\n"
    "}\n";

static const char sprite_fragment_shader[] =
    "#version 330\n"
    "in vec2 uv;\n"
    "flat in vec4 tint;\n"
    "uniform sampler2D image;\n"
    "out vec4 result;\n"
    "void main() { result = texture(image, uv) * tint; }\n";

typedef struct sprite_record {
    vec2s position;
    uint8_t tint[4];
} sprite_record;

static frame_scene scene;
static frame_cube *cubes;
static frame_cube *visible;
static GLint matrix_location;
static GLint eye_location;
static sprite_record *sprites;
static vec2s *velocities;

static drl_result use_program(const char *vertex, const char *fragment, GLuint *program) {
    const char *const sources[] = {vertex, fragment};
    *program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(*program, shader);
    }
    glLinkProgram(*program);
    glUseProgram(*program);
    return glGetError() ? drl_fail(DRL_ERROR_DEVICE, "the floor's shaders do not link") : DRL_OK;
}

static void bind_new_buffer(GLenum target, size_t size, const void *contents) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, contents, GL_STATIC_DRAW);
}

static void add_attribute(GLuint location, GLint width, GLenum type, GLsizei stride, size_t offset,
                          GLuint divisor) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer. */
    glVertexAttribPointer(location, width, type, type != GL_FLOAT, stride, (const void *)offset);
    glVertexAttribDivisor(location, divisor);
    glEnableVertexAttribArray(location);
}

static drl_result open_cubes(void) {
    GLuint program = 0;
    DRL_TRY(use_program(cube_vertex_shader, frame_cube_fragment_shader, &program));
    matrix_location = glGetUniformLocation(program, "view_projection");
    eye_location = glGetUniformLocation(program, "eye");
    cubes = drl_allocate(scene.count, sizeof(*cubes));
    visible = drl_allocate(scene.count, sizeof(*visible));
    if (!cubes || !visible) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < scene.count; i++) {
        cubes[i] = frame_cube_at(i, scene.count);
    }
    const drl_mesh_part *part = frame_cube_part();
    bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER, part->index_count * sizeof(uint32_t), part->indices);
    bind_new_buffer(GL_ARRAY_BUFFER, part->vertex_count * sizeof(vec3s), part->positions);
    add_attribute(1, 3, GL_FLOAT, 0, 0, 0);
    bind_new_buffer(GL_ARRAY_BUFFER, part->vertex_count * sizeof(vec3s), part->normals);
    add_attribute(2, 3, GL_FLOAT, 0, 0, 0);
    bind_new_buffer(GL_ARRAY_BUFFER, 0, NULL);
    add_attribute(0, 4, GL_FLOAT, 0, 0, 1);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    return DRL_OK;
}

static void draw_cubes(uint32_t frame) {
    for (uint32_t i = 0; scene.mover_interval && i < scene.count; i += scene.mover_interval) {
        cubes[i].position.y = frame_mover_height(i, frame);
    }
    const frame_camera camera = frame_camera_at(frame);
    size_t count = 0;
    for (uint32_t i = 0; i < scene.count; i++) {
        if (frame_camera_sees(&camera, cubes[i].position)) {
            visible[count++] = cubes[i];
        }
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniformMatrix4fv(matrix_location, 1, GL_FALSE, camera.view_projection);
    glUniform3fv(eye_location, 1, camera.eye.raw);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(*visible)), visible, GL_STREAM_DRAW);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)frame_cube_part()->index_count, GL_UNSIGNED_INT,
                            NULL, (GLsizei)count);
}

static drl_result open_sprites(void) {
    GLuint program = 0;
    DRL_TRY(use_program(sprite_vertex_shader, sprite_fragment_shader, &program));
    sprites = drl_allocate(scene.count, sizeof(*sprites));
    velocities = drl_allocate(scene.count, sizeof(*velocities));
    if (!sprites || !velocities) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < scene.count; i++) {
        const frame_sprite sprite = frame_sprite_at(i);
        sprites[i].position = sprite.position;
        memcpy(sprites[i].tint, sprite.tint, sizeof(sprite.tint));
        velocities[i] = sprite.velocity;
    }
    uint8_t dot[FRAME_DOT_SIDE * FRAME_DOT_SIDE * 4];
    frame_paint_dot(dot);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, FRAME_DOT_SIDE, FRAME_DOT_SIDE, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, dot);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    bind_new_buffer(GL_ARRAY_BUFFER, 0, NULL);
    add_attribute(0, 2, GL_FLOAT, sizeof(*sprites), 0, 1);
    add_attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(*sprites), offsetof(sprite_record, tint), 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return DRL_OK;
}

static void draw_sprites(void) {
    for (uint32_t i = 0; i < scene.count; i++) {
        vec2s *position = &sprites[i].position;
        position->x = frame_drift(position->x, velocities[i].x, FRAME_WIDTH);
        position->y = frame_drift(position->y, velocities[i].y, FRAME_HEIGHT);
    }
    glClear(GL_COLOR_BUFFER_BIT);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(scene.count * sizeof(*sprites)), sprites,
                 GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)scene.count);
}

static drl_result open_scene(const frame_scene *wanted) {
    scene = *wanted;
    DRL_TRY(frame_gl_open(true));
    frame_gl_bind_target();
    GLuint layout = 0;
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    return scene.kind == FRAME_CUBES ? open_cubes() : open_sprites();
}

static drl_result draw(uint32_t frame) {
    if (scene.kind == FRAME_CUBES) {
        draw_cubes(frame);
    } else {
        draw_sprites();
    }
    glFlush();
    return DRL_OK;
}

const frame_contender frame_floor = {.open = open_scene, .draw = draw, .read = frame_gl_read};
