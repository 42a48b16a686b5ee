#include "tests/fuzz/folder.h"

#include "tests/fuzz/harness.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* The linker sends the library's calls to the first of each pair, and the second is libc's. */
#define WRAPPED(type, name, parameters)                                                            \
    type confined_##name parameters __asm__("__wrap_" #name);                                      \
    type real_##name parameters __asm__("__real_" #name)

WRAPPED(int, open, (const char *path, int flags, ...));
WRAPPED(int, stat, (const char *path, struct stat *status));
WRAPPED(int, access, (const char *path, int mode));
WRAPPED(DIR *, opendir, (const char *path));
WRAPPED(char *, realpath, (const char *path, char *resolved));
WRAPPED(int, fsync, (int file));

static char folder[PATH_MAX];
static bool is_confined;

void fuzz_folder_find(const char *program) {
    char path[PATH_MAX];
    snprintf(path, sizeof(path), "%s.files", program);
    if (!real_realpath(path, folder)) {
        fuzz_fail("the scratch folder that tests/fuzz/run makes");
    }
}

void fuzz_folder_confine(bool is_on) {
    is_confined = is_on;
}

/* The folder holds no links, so the text of a path tells where it leads. */
static bool stays_inside(const char *path) {
    const size_t folder_length = strlen(folder);
    if (strncmp(path, folder, folder_length) != 0 || strcspn(path + folder_length, "/") != 0) {
        return false;
    }
    int depth = 0;
    for (const char *step = path + folder_length; *step && depth >= 0;) {
        step += strspn(step, "/");
        const size_t length = strcspn(step, "/");
        if (length == 2 && step[0] == '.' && step[1] == '.') {
            depth--;
        } else if (length > 1 || (length == 1 && step[0] != '.')) {
            depth++;
        }
        step += length;
    }
    return depth >= 0;
}

static bool is_allowed(const char *path) {
    if (is_confined && !stays_inside(path)) {
        errno = ENOENT;
        return false;
    }
    return true;
}

int confined_open(const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return is_allowed(path) ? real_open(path, flags, mode) : -1;
}

int confined_stat(const char *path, struct stat *status) {
    return is_allowed(path) ? real_stat(path, status) : -1;
}

int confined_access(const char *path, int mode) {
    return is_allowed(path) ? real_access(path, mode) : -1;
}

DIR *confined_opendir(const char *path) {
    return is_allowed(path) ? real_opendir(path) : NULL;
}

char *confined_realpath(const char *path, char *resolved) {
    return is_allowed(path) ? real_realpath(path, resolved) : NULL;
}

/* Waiting for the disk would be most of a run, and scratch files need not outlast a power cut. */
int confined_fsync(int file) {
    return is_confined ? 0 : real_fsync(file);
}

fuzz_path fuzz_path_of(const char *name) {
    fuzz_path path;
    fuzz_require(snprintf(path.text, sizeof(path.text), "%s/%s", folder, name) < PATH_MAX);
    return path;
}

fuzz_path fuzz_write(const char *name, drl_bytes contents) {
    const fuzz_path path = fuzz_path_of(name);
    const int file = open(path.text, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    fuzz_require(file >= 0);
    fuzz_require(write(file, contents.data, contents.size) == (ssize_t)contents.size);
    fuzz_require(ftruncate(file, (off_t)contents.size) == 0);
    fuzz_require(close(file) == 0);
    return path;
}
