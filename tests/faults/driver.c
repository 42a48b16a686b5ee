#include "tests/faults/driver.h"

#include "tests/support/check.h"

test_driver test_vulkan;
test_driver test_opengl;
static bool is_installed;

void *__real_dlsym(void *library, const char *name); /* NOLINT: the linker's names */
void *__wrap_dlsym(void *library, const char *name); /* NOLINT */

/* A sanitizer that is linked in comes through here before it has started. */
__attribute__((no_sanitize("address", "undefined"))) void *
__wrap_dlsym(void *library, const char *name) { /* NOLINT */
    union {
        void *object;
        drl_function *function;
    } found = {__real_dlsym(library, name)};
    if (is_installed && found.object && strcmp(name, "vkGetInstanceProcAddr") == 0) {
        found.function = test_vulkan_entry(found.function);
    } else if (is_installed && found.object && strcmp(name, "eglGetProcAddress") == 0) {
        found.function = test_egl_entry(found.function);
    }
    return found.object;
}

void test_drivers_install(void) {
    is_installed = true;
}

test_driver *test_driver_of(const char *backend) {
    if (strcmp(backend, "vulkan") == 0) {
        return &test_vulkan;
    }
    return strcmp(backend, "opengl") == 0 ? &test_opengl : NULL;
}

drl_function *test_hook_find(const test_hook *hooks, size_t count, const char *name,
                             drl_function *real) {
    for (size_t i = 0; real && i < count; i++) {
        if (strcmp(hooks[i].name, name) == 0) {
            memcpy(hooks[i].real, &real, sizeof(real));
            return hooks[i].stand_in;
        }
    }
    return real;
}

void test_inject(test_driver *driver, test_fault fault) {
    driver->fault = fault;
    driver->struck = NULL;
}

static bool is_meant_for(const test_fault *fault, const char *call) {
    for (uint32_t i = 0; i < fault->spared_count; i++) {
        if (strcmp(fault->spared[i], call) == 0) {
            return false;
        }
    }
    return fault->cause != NO_FAULT && (!fault->call || strcmp(fault->call, call) == 0);
}

test_cause test_fate_of(test_driver *driver, const char *call, size_t bytes) {
    test_fault *fault = &driver->fault;
    const test_cause cause = fault->cause;
    if (!is_meant_for(fault, call) || fault->after-- > 0) {
        const bool fits =
            bytes == 0 || driver->budget == 0 || driver->bytes + bytes <= driver->budget;
        return fits ? NO_FAULT : NO_MEMORY;
    }
    *fault = fault->persists ? (test_fault){cause, call, .persists = true} : (test_fault){0};
    driver->struck = call;
    driver->is_lost = driver->is_lost || cause == DEVICE_LOST;
    return cause;
}

static test_object *find(test_driver *driver, const char *type, uint64_t handle) {
    uint32_t i = 0;
    while (i < driver->object_count &&
           (driver->objects[i].handle != handle || strcmp(driver->objects[i].type, type) != 0)) {
        i++;
    }
    test_require(i < driver->object_count, "the driver is given only objects that it made");
    return &driver->objects[i];
}

void test_note_made(test_driver *driver, test_object object) {
    test_require(driver->object_count < sizeof(driver->objects) / sizeof(object),
                 "the driver's objects do not pile up");
    if (object.handle) {
        driver->objects[driver->object_count++] = object;
        driver->bytes += object.bytes;
    }
}

void test_note_destroyed(test_driver *driver, const char *type, uint64_t handle) {
    if (handle) {
        test_object *object = find(driver, type, handle);
        driver->bytes -= object->bytes;
        *object = driver->objects[--driver->object_count];
    }
}

void test_note_bytes(test_driver *driver, test_object object) {
    find(driver, object.type, object.handle)->bytes += object.bytes;
    driver->bytes += object.bytes;
}
