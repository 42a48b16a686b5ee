#include "core/scene/files/paths.h"

#include <string.h>

const char *drl_path_from_scene(drl_arena *arena, const char *scene_path, const char *absolute) {
    size_t shared = 0;
    for (size_t i = 0; scene_path[i] && scene_path[i] == absolute[i]; i++) {
        shared = scene_path[i] == '/' ? i + 1 : shared;
    }
    size_t steps_up = 0;
    for (const char *rest = scene_path + shared; *rest; rest++) {
        steps_up += *rest == '/';
    }
    const size_t rest_size = strlen(absolute + shared) + 1;
    char *path = DRL_ARENA_NEW(arena, char, 3 * steps_up + rest_size);
    if (!path) {
        return NULL;
    }
    for (size_t i = 0; i < 3 * steps_up; i++) {
        path[i] = "../"[i % 3];
    }
    memcpy(path + 3 * steps_up, absolute + shared, rest_size);
    return path;
}

const char *drl_path_beside_scene(drl_arena *arena, const char *scene_path, const char *relative) {
    const char *slash = strrchr(scene_path, '/');
    const size_t folder_length = slash && *relative != '/' ? (size_t)(slash + 1 - scene_path) : 0;
    const size_t rest_size = strlen(relative) + 1;
    char *path = DRL_ARENA_NEW(arena, char, folder_length + rest_size);
    if (path) {
        memcpy(path, scene_path, folder_length);
        memcpy(path + folder_length, relative, rest_size);
    }
    return path;
}
