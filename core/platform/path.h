/* Joins, splits and resolves paths. A folder's path ends with a slash. A function that fails
 * returns false and sets errno. */
#ifndef DRL_PLATFORM_PATH_H
#define DRL_PLATFORM_PATH_H

#include <limits.h>
#include <stdbool.h>
#include <string.h>

/* Returns the length of the folder part, including its last slash. 0 for a bare name. */
static inline size_t drl_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

static inline bool drl_path_is_absolute(const char *path) {
    return path[0] == '/';
}

/* Returns the part of `path` after its last slash. */
static inline const char *drl_path_name(const char *path) {
    return path + drl_folder_length(path);
}

/* Returns the file name's last dot and the text after it, or the empty end of `path`. */
static inline const char *drl_path_extension(const char *path) {
    const char *dot = strrchr(drl_path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

/* Whether the path is absolute, or starts by going up. */
static inline bool drl_path_leaves_folder(const char *path) {
    return drl_path_is_absolute(path) || strncmp(path, "../", strlen("../")) == 0;
}

/* Turns Windows backslashes into slashes. */
void drl_path_use_slashes(char *path);

/* Replaces the file name in `path` with `name`. Either argument may overlap `joined`. */
bool drl_path_beside(const char *path, const char *name, char joined[PATH_MAX]);

/* Like drl_path_beside, but an absolute `path` is copied unchanged. */
bool drl_path_join(const char *origin, const char *path, char joined[PATH_MAX]);

/* Room for a "../" for each byte of one path, and for a second path with its links resolved. */
#define DRL_RELATIVE_PATH_SIZE (5 * PATH_MAX)

/* The path to `target` from the folder of `origin`, which is absolute with its links resolved. An
 * empty `origin` gives an absolute path. */
void drl_path_relative(const char *origin, const char *target,
                       char relative[DRL_RELATIVE_PATH_SIZE]);

/* The absolute path of an existing file, with all links resolved. */
bool drl_path_resolve(const char *path, char resolved[PATH_MAX]);

/* Like drl_path_resolve, but only for the folders. The file may be a link, or missing. */
bool drl_path_resolve_folder(const char *path, char resolved[PATH_MAX]);

/* The path of a program's file in the user's data folder. errno is ENOENT if the environment names
 * no such folder. */
bool drl_user_data_path(const char *program, const char *name, char path[PATH_MAX]);

/* The same in the user's cache folder, for files that the program can make again. */
bool drl_user_cache_path(const char *program, const char *name, char path[PATH_MAX]);

/* Gets the absolute folder of `path`, with links resolved. The file need not exist. */
bool drl_real_folder(const char *path, char folder[PATH_MAX]);

bool drl_executable_folder(char folder[PATH_MAX]);

/* Gets the absolute path that writing to `path` would reach. Unlike drl_path_resolve, follows a
 * link to a file that does not exist yet. `is_descriptor` is set if a link went through an open
 * file descriptor, as /dev/stdout does. */
bool drl_path_follow_links(const char *path, char target[PATH_MAX], bool *is_descriptor);

#endif
