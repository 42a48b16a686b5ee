#include "core/scene/files/paths.h"

#include "core/assets/file.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How many folders above the scene's the two paths meet, and the length of what they share. */
static size_t count_steps_up(const char *scene_path, const char *absolute, size_t *shared) {
    *shared = 0;
    for (size_t i = 0; scene_path[i] && scene_path[i] == absolute[i]; i++) {
        *shared = scene_path[i] == '/' ? i + 1 : *shared;
    }
    size_t steps_up = 0;
    for (const char *rest = scene_path + *shared; *rest; rest++) {
        steps_up += *rest == '/';
    }
    return steps_up;
}

/* Follows the links up to whichever folder of the path leaves the fewest steps up from the scene.
 * So a link within a project is kept, and the project can be moved. */
static void choose_way(const char *scene_path, const char *spelling, char best[2 * PATH_MAX]) {
    size_t fewest = SIZE_MAX;
    snprintf(best, (size_t)2 * PATH_MAX, "%s", spelling);
    for (const char *slash = strchr(spelling, '/'); slash; slash = strchr(slash + 1, '/')) {
        char way[2 * PATH_MAX];
        char real[PATH_MAX];
        snprintf(way, sizeof(way), "%.*s/", (int)(slash - spelling), spelling);
        if (strstr(slash, "/../") || !realpath(way, real)) {
            continue;
        }
        snprintf(way, sizeof(way), "%s%s", real[1] ? real : "", slash);
        size_t shared = 0;
        const size_t steps_up = count_steps_up(scene_path, way, &shared);
        if (steps_up <= fewest) {
            fewest = steps_up;
            memcpy(best, way, strlen(way) + 1);
        }
    }
}

const char *drl_path_from_scene(drl_arena *arena, const char *scene_path, const char *spelling) {
    char absolute[2 * PATH_MAX];
    choose_way(scene_path, spelling, absolute);
    size_t shared = 0;
    const size_t steps_up = count_steps_up(scene_path, absolute, &shared);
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
    const size_t folder_length = *relative == '/' ? 0 : drl_folder_length(scene_path);
    const size_t rest_size = strlen(relative) + 1;
    char *path = DRL_ARENA_NEW(arena, char, folder_length + rest_size);
    if (path) {
        memcpy(path, scene_path, folder_length);
        memcpy(path + folder_length, relative, rest_size);
    }
    return path;
}
