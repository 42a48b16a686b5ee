/* A viewport in a window and a loop that the program owns, with no drl_app.
 * Usage: own_window [BACKEND [PICTURE]]. With a picture to save, it ends after ten frames. */
#include <drawlane/drawlane.h>

#include <vulkan/vulkan.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>

/* Each backend that is tried needs a window made for its API. */
static drl_result open_window(drl_window_api api, bool debug, void *user) {
    GLFWwindow **window = user;
    glfwWindowHint(GLFW_CLIENT_API, api == DRL_WINDOW_OPENGL ? GLFW_OPENGL_API : GLFW_NO_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, debug);
    *window = glfwCreateWindow(640, 400, "My own window", NULL, NULL);
    return *window ? DRL_OK : drl_fail(DRL_ERROR_UNSUPPORTED, "GLFW cannot make the window");
}

static GLFWwindow *window_at(void *user) {
    return *(GLFWwindow **)user;
}

static void close_window(void *user) {
    glfwDestroyWindow(window_at(user));
}

static drl_size pixel_size(void *user) {
    int size[2] = {0};
    glfwGetFramebufferSize(window_at(user), &size[0], &size[1]);
    return (drl_size){(uint32_t)size[0], (uint32_t)size[1]};
}

static const char *const *vulkan_extensions(uint32_t *count, void *user) {
    (void)user;
    const char *const *names = glfwGetRequiredInstanceExtensions(count);
    if (!names) {
        drl_fail(DRL_ERROR_UNSUPPORTED, "GLFW finds no Vulkan");
    }
    return names;
}

static drl_result vulkan_surface(uintptr_t instance, uint64_t *surface, void *user) {
    VkSurfaceKHR made = VK_NULL_HANDLE;
    VkInstance vulkan = (VkInstance)instance; /* NOLINT(performance-no-int-to-ptr) */
    const VkResult result = glfwCreateWindowSurface(vulkan, window_at(user), NULL, &made);
    *surface = (uint64_t)made;
    return result == VK_SUCCESS ? DRL_OK : drl_fail(DRL_ERROR_DEVICE, "GLFW cannot make a surface");
}

static void make_current(void *user) {
    glfwMakeContextCurrent(window_at(user));
}

static drl_function *find_function(const char *name, void *user) {
    (void)user;
    return glfwGetProcAddress(name);
}

static void swap(bool vsync, void *user) {
    glfwSwapInterval(vsync);
    glfwSwapBuffers(window_at(user));
}

static drl_result run(drl_world *world, drl_viewport *viewport, GLFWwindow **window,
                      const char *picture) {
    const drl_entity square = drl_create(world);
    drl_set(world, square, drl_sprite, .facing = DRL_FACING_FLAT, .tint = drl_srgb(0xFF8800));
    drl_set(world, drl_create(world), drl_camera, .background = drl_srgb(0x203040));
    drl_result result = drl_builtins_add(viewport);
    for (int frame = 0; result == DRL_OK && !glfwWindowShouldClose(*window); frame++) {
        glfwPollEvents();
        drl_set(world, square, drl_transform, .position.z = -3,
                .rotation = drl_rotation_about(DRL_FORWARD, (float)glfwGetTime()));
        result = drl_viewport_draw(viewport);
        if (result == DRL_OK && picture && frame == 9) {
            return drl_viewport_save_png(viewport, picture);
        }
    }
    return result;
}

int main(int argc, char **argv) {
    if (!glfwInit()) {
        fputs("GLFW cannot reach a display\n", stderr);
        return 1;
    }
    GLFWwindow *window = NULL;
    const drl_window callbacks = {
        .size = sizeof(drl_window),
        .user = &window,
        .open = open_window,
        .close = close_window,
        .pixel_size = pixel_size,
        .vulkan_extensions = vulkan_extensions,
        .vulkan_surface = vulkan_surface,
        .opengl_make_current = make_current,
        .opengl_function = find_function,
        .opengl_swap = swap,
    };
    const drl_backend *const backends[] = {drl_vulkan_backend(), drl_opengl_backend()};
    drl_world *world = drl_world_create();
    drl_assets *assets = drl_assets_create();
    drl_viewport *viewport = drl_viewport_create(&(drl_viewport_desc){
        .world = world,
        .assets = assets,
        .backends = backends,
        .backend_count = DRL_COUNT_OF(backends),
        .backend = argc > 1 ? argv[1] : "auto",
        .window = &callbacks,
    });
    const bool has_failed =
        !viewport || run(world, viewport, &window, argc > 2 ? argv[2] : NULL) != DRL_OK;
    if (has_failed) {
        fprintf(stderr, "%s\n", drl_error_message());
    }
    drl_viewport_destroy(viewport);
    drl_assets_destroy(assets);
    drl_world_destroy(world);
    glfwTerminate();
    return has_failed;
}
