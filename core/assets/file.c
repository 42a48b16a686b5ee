#include "core/assets/file.h"

#include <drawlane/memory.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static drl_result fail_with_errno(drl_result code, const char *action) {
    char reason[256] = "";
    strerror_r(errno, reason, sizeof(reason));
    return drl_fail(code, "cannot %s the file: %s", action, reason);
}

static drl_result check_readable(const struct stat *status) {
    if (!S_ISREG(status->st_mode)) {
        return drl_fail(DRL_ERROR_IO, S_ISDIR(status->st_mode) ? "it is a directory, not a file"
                                                               : "it is not a regular file");
    }
    if (status->st_size == 0) {
        return drl_fail(DRL_ERROR_FORMAT, "the file is empty");
    }
    if ((uintmax_t)status->st_size > DRL_FILE_MAX_SIZE) {
        return drl_fail(DRL_ERROR_LIMIT, "the file has %jd bytes, past the limit of %zu",
                        (intmax_t)status->st_size, DRL_FILE_MAX_SIZE);
    }
    return DRL_OK;
}

static drl_result read_all(int file, drl_blob contents) {
    for (size_t done = 0; done < contents.size;) {
        const ssize_t count = read(file, contents.data + done, contents.size - done);
        if (count == 0) {
            return drl_fail(DRL_ERROR_IO, "the file shrank while it was being read");
        }
        if (count < 0 && errno != EINTR) {
            return fail_with_errno(DRL_ERROR_IO, "read");
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return DRL_OK;
}

void drl_file_blame(const char *path) {
    drl_fail(drl_error_code(), "%s: %s", path && *path ? path : "(no path)", drl_error_message());
}

drl_result drl_file_read(const char *path, drl_blob *contents) {
    if (!path) {
        return drl_fail(DRL_ERROR_ARGUMENT, "the path is NULL");
    }
    /* Look first: merely opening a device or a pipe can block, or have effects. */
    struct stat status;
    if (stat(path, &status) != 0) {
        const bool missing = errno == ENOENT || errno == ENOTDIR;
        return missing ? drl_fail(DRL_ERROR_NOT_FOUND, "there is no such file")
                       : fail_with_errno(DRL_ERROR_IO, "open");
    }
    drl_result result = check_readable(&status);
    if (result != DRL_OK) {
        return result;
    }
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return fail_with_errno(DRL_ERROR_IO, "open");
    }
    const size_t size = (size_t)status.st_size;
    const drl_blob blob = {drl_resize(NULL, 0, size, alignof(max_align_t)), size};
    result = blob.data ? read_all(file, blob) : DRL_ERROR_MEMORY;
    close(file);
    if (result != DRL_OK) {
        drl_free(blob.data);
        return result;
    }
    *contents = blob;
    return DRL_OK;
}

static drl_result write_and_close(int file, drl_bytes contents) {
    for (size_t done = 0; done < contents.size;) {
        const ssize_t count = write(file, contents.data + done, contents.size - done);
        if (count < 0 && errno != EINTR) {
            const drl_result result = fail_with_errno(DRL_ERROR_IO, "write");
            close(file);
            return result;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return close(file) == 0 ? DRL_OK : fail_with_errno(DRL_ERROR_IO, "write");
}

/* Opens a new file beside `path`, to be renamed over it. Gives -1 for a link or a device, which
 * must be written through, and where no new file can be made. */
static int open_draft(const char *path, char draft[PATH_MAX]) {
    struct stat status;
    const bool exists = lstat(path, &status) == 0;
    if (exists && (!S_ISREG(status.st_mode) || access(path, W_OK) != 0)) {
        return -1;
    }
    if (snprintf(draft, PATH_MAX, "%s.%jd.part", path, (intmax_t)getpid()) >= PATH_MAX) {
        return -1;
    }
    const mode_t mode = exists ? status.st_mode & 0777 : 0666;
    return open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

drl_result drl_file_write(const char *path, drl_bytes contents) {
    char draft[PATH_MAX];
    int file = open_draft(path, draft);
    if (file < 0) {
        file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
        return file < 0 ? fail_with_errno(DRL_ERROR_IO, "create") : write_and_close(file, contents);
    }
    drl_result result = write_and_close(file, contents);
    if (result == DRL_OK && rename(draft, path) != 0) {
        result = fail_with_errno(DRL_ERROR_IO, "replace");
    }
    if (result != DRL_OK) {
        unlink(draft);
    }
    return result;
}
