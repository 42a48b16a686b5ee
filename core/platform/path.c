#include "core/platform/path.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

bool drl_path_beside(const char *path, const char *name, char joined[PATH_MAX]) {
    char text[PATH_MAX];
    if (snprintf(text, sizeof(text), "%.*s%s", (int)drl_folder_length(path), path, name) >=
        PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(joined, text, strlen(text) + 1);
    return true;
}

bool drl_path_join(const char *origin, const char *path, char joined[PATH_MAX]) {
    return drl_path_beside(drl_path_is_absolute(path) ? "" : origin, path, joined);
}

void drl_path_use_slashes(char *path) {
    for (char *backslash = strchr(path, '\\'); backslash; backslash = strchr(backslash, '\\')) {
        *backslash = '/';
    }
}

bool drl_path_resolve(const char *path, char resolved[PATH_MAX]) {
    return realpath(path, resolved) != NULL;
}

bool drl_real_folder(const char *path, char folder[PATH_MAX]) {
    char given[PATH_MAX];
    char real[PATH_MAX];
    if (!drl_path_beside(path, ".", given) || !realpath(given, real)) {
        return false;
    }
    if (snprintf(folder, PATH_MAX, "%s%s", real, real[1] ? "/" : "") >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

static bool read_link(const char *path, char text[PATH_MAX]) {
    const ssize_t length = readlink(path, text, PATH_MAX - 1);
    if (length >= 0) {
        text[length] = '\0';
    }
    return length >= 0;
}

bool drl_executable_folder(char folder[PATH_MAX]) {
    return read_link("/proc/self/exe", folder) && drl_path_beside(folder, "", folder);
}

bool drl_path_resolve_folder(const char *path, char resolved[PATH_MAX]) {
    char folder[PATH_MAX];
    return drl_real_folder(path, folder) && drl_path_beside(folder, drl_path_name(path), resolved);
}

bool drl_path_follow_links(const char *path, char target[PATH_MAX], bool *is_descriptor) {
    *is_descriptor = false;
    char link[PATH_MAX];
    bool is_found = drl_path_resolve_folder(path, target);
    for (int i = 0; is_found && i < MAX_LINKS && read_link(target, link); i++) {
        *is_descriptor |= strncmp(target, "/proc/", strlen("/proc/")) == 0;
        is_found = drl_path_join(target, link, target) && drl_path_resolve_folder(target, target);
    }
    return is_found;
}

/* Returns the number of "../" steps from the folder of `origin` to the folder that the two paths
 * have in common. `shared` gets the common folder's length. */
static size_t count_steps_up(const char *origin, const char *absolute, size_t *shared) {
    *shared = 0;
    for (size_t i = 0; origin[i] && origin[i] == absolute[i]; i++) {
        *shared = origin[i] == '/' ? i + 1 : *shared;
    }
    size_t steps_up = 0;
    for (const char *rest = origin + *shared; *rest; rest++) {
        steps_up += *rest == '/';
    }
    return steps_up;
}

/* Resolves the links in whichever leading folders of `spelling` give the fewest steps up from
 * `origin`. So a link within a project is kept, and the project can be moved. */
static void choose_spelling(const char *origin, const char *spelling, char best[2 * PATH_MAX]) {
    size_t fewest = SIZE_MAX;
    snprintf(best, (size_t)2 * PATH_MAX, "%s", spelling);
    for (const char *slash = strchr(spelling, '/'); slash; slash = strchr(slash + 1, '/')) {
        char file_path[2 * PATH_MAX];
        char real[PATH_MAX];
        snprintf(file_path, sizeof(file_path), "%.*s/", (int)(slash - spelling), spelling);
        if (strstr(slash, "/../") || !realpath(file_path, real)) {
            continue;
        }
        snprintf(file_path, sizeof(file_path), "%s%s", real[1] ? real : "", slash);
        size_t shared = 0;
        const size_t steps_up = count_steps_up(origin, file_path, &shared);
        if (steps_up <= fewest) {
            fewest = steps_up;
            memcpy(best, file_path, strlen(file_path) + 1);
        }
    }
}

void drl_path_relative(const char *origin, const char *target,
                       char relative[DRL_RELATIVE_PATH_SIZE]) {
    char absolute[2 * PATH_MAX];
    choose_spelling(origin, target, absolute);
    size_t shared = 0;
    const size_t steps_up = count_steps_up(origin, absolute, &shared);
    for (size_t i = 0; i < 3 * steps_up; i++) {
        relative[i] = "../"[i % 3];
    }
    memcpy(relative + 3 * steps_up, absolute + shared, strlen(absolute + shared) + 1);
}

/* `variable` names one of the XDG base folders, and `usual` is its default, below the home folder.
 */
static bool user_path(const char *variable, const char *usual, const char *program,
                      const char *name, char path[PATH_MAX]) {
    const char *base = getenv(variable);
    const bool has_base = base && drl_path_is_absolute(base);
    const char *start = has_base ? base : getenv("HOME");
    if (!start || !*start) {
        errno = ENOENT;
        return false;
    }
    if (snprintf(path, PATH_MAX, "%s%s/%s/%s", start, has_base ? "" : usual, program, name) >=
        PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

bool drl_user_data_path(const char *program, const char *name, char path[PATH_MAX]) {
    return user_path("XDG_DATA_HOME", "/.local/share", program, name, path);
}

bool drl_user_cache_path(const char *program, const char *name, char path[PATH_MAX]) {
    return user_path("XDG_CACHE_HOME", "/.cache", program, name, path);
}
