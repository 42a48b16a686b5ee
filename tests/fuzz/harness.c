#include "tests/fuzz/harness.h"

#include "tests/fuzz/folder.h"

#include <drawlane/log.h>
#include <drawlane/memory.h>

#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

/* Of the processor's time and not the clock's, so that a busy machine is not taken for a hang. */
enum {
    HANG_SECONDS = 20
};

static size_t bytes_held;
static size_t bytes_allowed;

void fuzz_fail(const char *expectation) {
    fprintf(stderr, "Expected: %s\nThe last failure: %s\n", expectation, drl_error_message());
    abort();
}

void fuzz_check_refusal(void) {
    fuzz_require(drl_error_code() != DRL_OK && drl_error_code() != DRL_ERROR_MEMORY);
    fuzz_require(drl_error_message()[0] != '\0');
}

static void release(void *block, void *user) {
    (void)user;
    bytes_held -= malloc_usable_size(block);
    free(block);
}

static void *resize(void *block, size_t kept, size_t size, size_t alignment, void *user) {
    if (bytes_held + size > bytes_allowed) {
        fprintf(stderr, "%zu bytes are held, and %zu more are asked for\n", bytes_held, size);
        fuzz_fail("memory in proportion to the input");
    }
    void *moved = NULL;
    alignment = alignment < sizeof(void *) ? sizeof(void *) : alignment;
    fuzz_require(posix_memalign(&moved, alignment, size) == 0);
    bytes_held += malloc_usable_size(moved);
    if (block) {
        memcpy(moved, block, kept);
        release(block, user);
    }
    return moved;
}

static void check_message(drl_log_level level, const char *message, void *user) {
    (void)level;
    (void)user;
    fuzz_require(strlen(message) > 0);
}

static void end_hang(int signal_number) {
    (void)signal_number;
    static const char message[] = "Expected: an end. The input hangs.\n";
    (void)!write(STDERR_FILENO, message, sizeof(message) - 1);
    abort();
}

static void set_deadline(time_t seconds) {
    const struct itimerval timer = {.it_value.tv_sec = seconds};
    fuzz_require(setitimer(ITIMER_PROF, &timer, NULL) == 0);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer sets the signature. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    fuzz_folder_find((*argv)[0]);
    drl_allocator_set(&(drl_allocator){.resize = resize, .release = release});
    drl_log_set_hook(check_message, NULL);
    fuzz_require(signal(SIGPROF, end_hang) != SIG_ERR);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bytes_allowed = fuzz_this.free_memory + fuzz_this.memory_for_a_byte * size;
    drl_fail(DRL_OK, "%s", "");
    set_deadline(HANG_SECONDS);
    fuzz_folder_confine(true);
    fuzz_this.run((drl_bytes){data, size});
    fuzz_folder_confine(false);
    set_deadline(0);
    fuzz_require(bytes_held == 0);
    return 0;
}
