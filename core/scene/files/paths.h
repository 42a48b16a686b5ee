/* Paths as a scene file has them: from the folder of the scene, whose own path is absolute. */
#ifndef DRL_SCENE_FILES_PATHS_H
#define DRL_SCENE_FILES_PATHS_H

#include "core/base/arena.h"

/* Both give NULL when memory runs out. */
const char *drl_path_from_scene(drl_arena *arena, const char *scene_path, const char *spelling);
const char *drl_path_beside_scene(drl_arena *arena, const char *scene_path, const char *relative);

#endif
