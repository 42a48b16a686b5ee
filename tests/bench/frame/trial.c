/* Measures one contender on one scene, in a child process. */
#include "tests/bench/frame/frame.h"

#include "core/base/try.h"
#include "core/platform/clock.h"
#include "tests/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SETTLING_FRAMES = 3,
    CPU_SETTLING_FRAMES = 20,
    PARTICLE_SETTLING_FRAMES = 200, /* more than a particle's life */
    CPU_FRAMES = 60,
    WHOLE_FRAMES = 10,
    MEDIAN_SETTLING_FRAMES = 80,
    MEDIAN_FRAMES = 41,
};

typedef struct trial {
    const frame_contender *contender;
    uint32_t frame;
    double seconds;
} trial;

static drl_result draw_frames(trial *run, uint32_t count) {
    run->seconds = 0;
    for (uint32_t i = 0; i < count; i++, run->frame++) {
        if (run->contender->prepare) {
            DRL_TRY(run->contender->prepare(run->frame));
        }
        const double start = drl_clock_seconds();
        DRL_TRY(run->contender->draw(run->frame));
        run->seconds += drl_clock_seconds() - start;
    }
    return DRL_OK;
}

/* Reading back is the one way to wait that all contenders have. A second read shows its cost. */
static drl_result time_whole_frames(trial *run, uint32_t frames, frame_result *result) {
    DRL_TRY(draw_frames(run, SETTLING_FRAMES));
    DRL_TRY(run->contender->read(result->pixels));
    const double start = drl_clock_seconds();
    DRL_TRY(draw_frames(run, frames));
    DRL_TRY(run->contender->read(result->pixels));
    const double end = drl_clock_seconds();
    DRL_TRY(run->contender->read(result->pixels));
    result->value = (end - start - (drl_clock_seconds() - end)) * 1e3 / frames;
    return DRL_OK;
}

static int compare_times(const void *first, const void *second) {
    const double left = *(const double *)first;
    const double right = *(const double *)second;
    return (left > right) - (left < right);
}

/* Gives the median or the worst. */
static drl_result time_each_frame(trial *run, uint32_t frames, bool wants_worst,
                                  frame_result *result) {
    DRL_TRY(draw_frames(run, wants_worst ? SETTLING_FRAMES - 1 : MEDIAN_SETTLING_FRAMES));
    frames += wants_worst ? MEDIAN_SETTLING_FRAMES : 0;
    double *times = calloc(frames, sizeof(*times));
    drl_result outcome = times ? DRL_OK : drl_fail(DRL_ERROR_MEMORY, "out of memory");
    for (uint32_t i = 0; times && outcome == DRL_OK && i < frames; i++) {
        outcome = draw_frames(run, 1);
        times[i] = run->seconds * 1e3;
    }
    if (times) {
        qsort(times, frames, sizeof(*times), compare_times);
        result->value = times[wants_worst ? frames - 1 : frames / 2];
        result->checksum = run->contender->checksum();
    }
    free(times);
    return outcome;
}

static double peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

static drl_result take_measure(const frame_contender *contender, frame_scene scene,
                               frame_measure measure, uint32_t frames, frame_result *result) {
    trial run = {.contender = contender};
    DRL_TRY(contender->open(&scene));
    const double heap_before = bench_heap_bytes();
    const double peak_before = peak_megabytes();
    const double start = drl_clock_seconds();
    DRL_TRY(contender->populate ? contender->populate() : DRL_OK);
    DRL_TRY(draw_frames(&run, 1));
    switch (measure) {
    case FRAME_CPU_TIME:
        frames = frames ? frames : CPU_FRAMES;
        DRL_TRY(draw_frames(&run, scene.kind == FRAME_PARTICLES ? PARTICLE_SETTLING_FRAMES
                                                                : CPU_SETTLING_FRAMES));
        DRL_TRY(draw_frames(&run, frames));
        result->value = run.seconds * 1e3 / frames;
        result->checksum = contender->checksum ? contender->checksum() : 0;
        break;
    case FRAME_MEDIAN_TIME:
    case FRAME_WORST_TIME:
        return time_each_frame(&run, frames ? frames : MEDIAN_FRAMES, measure == FRAME_WORST_TIME,
                               result);
    case FRAME_WHOLE_TIME:
        return time_whole_frames(&run, frames ? frames : WHOLE_FRAMES, result);
    case FRAME_DRAW_CALLS:
        result->value = contender->draw_calls();
        break;
    case FRAME_LOAD_TIME:
        result->value = (drl_clock_seconds() - start) * 1e3;
        break;
    case FRAME_LOAD_PEAK:
        result->value = peak_megabytes() - peak_before;
        break;
    case FRAME_BYTES_FOR_EACH:
        DRL_TRY(draw_frames(&run, CPU_SETTLING_FRAMES));
        result->value = (bench_heap_bytes() - heap_before) / scene.count;
        break;
    case FRAME_PICTURE:
        DRL_TRY(draw_frames(&run, SETTLING_FRAMES));
        return contender->read(result->pixels);
    }
    return DRL_OK;
}

static void set_up_drivers(frame_measure measure) {
    unsetenv("DRAWLANE_BACKEND");
    if (measure == FRAME_WHOLE_TIME || measure == FRAME_PICTURE) {
        unsetenv("GALLIUM_NOOP");
    } else {
        setenv("GALLIUM_NOOP", "1", 1);
        setenv("GALLIUM_THREAD", "0", 1);
    }
}

bool frame_run_trial(const frame_contender *contender, frame_scene scene, frame_measure measure,
                     uint32_t frames, frame_result *result) {
    frame_result *shared =
        mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        perror("mmap");
        return false;
    }
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        set_up_drivers(measure);
        const drl_result outcome = take_measure(contender, scene, measure, frames, shared);
        if (outcome != DRL_OK) {
            fprintf(stderr, "%s\n", drl_error_message());
        }
        _exit(outcome != DRL_OK);
    }
    int status = 0;
    const bool has_run = child > 0 && waitpid(child, &status, 0) == child;
    if (!has_run) {
        perror("cannot run a trial");
    } else if (WIFSIGNALED(status)) {
        fprintf(stderr, "the trial was ended by signal %d\n", WTERMSIG(status));
    }
    *result = *shared;
    munmap(shared, sizeof(*shared));
    return has_run && status == 0;
}
