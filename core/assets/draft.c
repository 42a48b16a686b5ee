#include "core/assets/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
    MOST_TRIES = 100,
};

/* These three set errno. */
static bool join(char joined[PATH_MAX], const char *folder, int length, const char *name) {
    char text[PATH_MAX];
    if (snprintf(text, sizeof(text), "%.*s%s", length, folder, name) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(joined, text, strlen(text) + 1);
    return true;
}

/* Unlike realpath, this follows a link to a file that is yet to be made. */
static bool find_target(const char *path, char target[PATH_MAX]) {
    char text[PATH_MAX];
    bool is_found = join(target, "", 0, path);
    for (int i = 0; is_found && i < MOST_LINKS; i++) {
        const ssize_t length = readlink(target, text, sizeof(text) - 1);
        if (length < 0) {
            break;
        }
        text[length] = '\0';
        is_found = join(target, target, text[0] == '/' ? 0 : (int)drl_folder_length(target), text);
    }
    char folder[PATH_MAX];
    return is_found && join(text, target, (int)drl_folder_length(target), ".") &&
           realpath(text, folder) && join(folder, folder, PATH_MAX, folder[1] ? "/" : "") &&
           join(target, folder, PATH_MAX, target + (int)drl_folder_length(target));
}

static bool create_beside_target(drl_draft *draft, mode_t mode) {
    static atomic_uint serial;
    /* A process that was killed may have left one of the same name. */
    for (int i = 0; i < MOST_TRIES; i++) {
        char name[256];
        snprintf(name, sizeof(name), "%.200s.%jd-%u.part",
                 draft->target + (int)drl_folder_length(draft->target), (intmax_t)getpid(),
                 serial++);
        if (!join(draft->path, draft->target, (int)drl_folder_length(draft->target), name)) {
            return false;
        }
        draft->file = open(draft->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (draft->file >= 0 || errno != EEXIST) {
            break;
        }
    }
    return draft->file >= 0;
}

drl_result drl_draft_open_in_place(drl_draft *draft, const char *path) {
    draft->path[0] = '\0';
    draft->target[0] = '\0';
    draft->file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return draft->file < 0 ? drl_file_fail("create") : DRL_OK;
}

drl_result drl_draft_open(drl_draft *draft, const char *path) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) {
        return drl_file_fail("create");
    }
    if (exists && !S_ISREG(status.st_mode)) {
        return drl_draft_open_in_place(draft, path);
    }
    const mode_t mode = exists ? status.st_mode & 0777 : 0666;
    if (!find_target(path, draft->target) || !create_beside_target(draft, mode)) {
        return drl_file_fail("create");
    }
    if (exists) {
        /* The umask may have taken some of it. */
        fchmod(draft->file, mode);
    }
    return DRL_OK;
}

drl_result drl_draft_write(const drl_draft *draft, drl_bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        const ssize_t count = write(draft->file, bytes.data + done, bytes.size - done);
        if (count < 0 && errno != EINTR) {
            return drl_file_fail("write");
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return DRL_OK;
}

/* So that the new name outlasts a power cut. Whichever file has it by then is whole. */
static void sync_folder(const char *path) {
    char folder[PATH_MAX];
    const int file = join(folder, path, (int)drl_folder_length(path), ".")
                         ? open(folder, O_RDONLY | O_CLOEXEC)
                         : -1;
    if (file >= 0) {
        fsync(file);
        close(file);
    }
}

drl_result drl_draft_close(const drl_draft *draft, drl_result result) {
    const bool is_beside = draft->path[0] != '\0';
    if (result == DRL_OK && is_beside && fsync(draft->file) != 0 && errno != EINVAL) {
        result = drl_file_fail("write");
    }
    if (close(draft->file) != 0 && result == DRL_OK) {
        result = drl_file_fail("write");
    }
    if (!is_beside) {
        return result;
    }
    if (result == DRL_OK && rename(draft->path, draft->target) != 0) {
        result = drl_file_fail("replace");
    }
    if (result == DRL_OK) {
        sync_folder(draft->target);
    } else {
        unlink(draft->path);
    }
    return result;
}
